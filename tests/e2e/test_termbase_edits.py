"""Editing a termbase through the gateway, with the client and with plain HTTP."""

from urllib.parse import quote

import pytest

from cotext.api.errors import ConflictError, InvalidInputError, NotFoundError, PreconditionFailedError
from cotext.api.termbases import TERMBASES_PATH, Changes, TermEntry
from cotext.client import Client
from tests.servers import started

TABLE = b"id,it,ST,AT\n1,giunta comunale,Gemeindeausschuss,Gemeindevorstand\n2,ufficio,Amt,\n3,sindaco,Vorsteher,\n"
OFFICE = {"terms": [{"text": "ufficio", "language": "it"}, {"text": "Dienststelle", "language": "de"}]}


@pytest.fixture(scope="module")
def server():
    with started("serve", "terminology") as running:
        yield running


@pytest.fixture
def client(server):
    with Client(server.url) as opened:
        yield opened


@pytest.fixture
def name(client, request):
    name = "".join(filter(str.isalnum, request.node.name.encode("ascii", "ignore").decode()))[-60:]
    client.termbases.upload(name, TABLE)
    return name


def verdicts(client, name, text):
    [result] = client.terminology.check([{"text": text}], termbase=name).results
    return [finding.verdict for finding in result.findings]


def test_each_edit_is_in_use_at_once_and_can_be_undone(client, name):
    text = "Die Sitzung des Gemeindevorstandes beginnt."
    assert verdicts(client, name, text) == ["foreign"]
    for edit, expected in [
        (lambda: client.termbases.accept(name, "1", "Gemeindevorstandes"), ["accepted"]),
        (lambda: client.termbases.change_ignored(name, add="gemeindevorstand"), []),
        (lambda: client.termbases.delete_concept(name, "1"), []),
    ]:
        version = edit().version
        assert verdicts(client, name, text) == expected
        assert client.termbases.undo(name, version).changes.undoes == version
        assert verdicts(client, name, text) == ["foreign"]


def test_a_new_concept_is_called_after_its_italian_term_and_is_added_once(server, client, name):
    response = server.http.post(f"{TERMBASES_PATH}/{name}/concepts", json=OFFICE)
    added = response.json()
    assert (response.status_code, added["concept"]["id"], added["version"]) == (201, "ufficio", 2)
    assert client.termbases.get_concept(name, "ufficio").etag == added["etag"] == response.headers["etag"]
    with pytest.raises(ConflictError, match="has these terms already"):
        client.termbases.add_concept(name, OFFICE)
    assert client.termbases.add_concept(name, OFFICE | {"domains": ["tax"]}).concept.id == "ufficio-2"
    assert client.termbases.versions(name, limit=1).versions[0].changes.concept_ids == ["ufficio-2"]


def test_a_stale_edit_of_a_concept_is_refused_and_one_of_another_is_not(client, name):
    (concept, etag), (other, other_etag) = (client.termbases.get_concept(name, each) for each in "12")
    version = client.termbases.accept(name, "1", "Gemeindekabinett").version
    for tag in [etag, version - 1, "", "ätag"]:
        with pytest.raises(PreconditionFailedError, match='changed the concept "1"'):
            client.termbases.put_concept(name, concept, if_match=tag)
        with pytest.raises(PreconditionFailedError):
            client.termbases.delete_concept(name, "1", if_match=tag)
    assert not client.termbases.put_concept(name, other, if_match=f"W/{other_etag}").changed
    other.terms.append(TermEntry("Dienststelle", "de"))
    assert client.termbases.put_concept(name, other, if_match=version - 1).changed
    client.termbases.delete_concept(name, "2")
    with pytest.raises(PreconditionFailedError, match="deleted the concept"):
        client.termbases.put_concept(name, other, if_match=other_etag)


def test_if_none_match_only_creates(server, client, name):
    def put(concept_id):
        path = f"{TERMBASES_PATH}/{name}/concepts/{concept_id}"
        return server.http.put(path, json=OFFICE, headers={"if-none-match": "*"}).status_code

    assert [put("2"), put("4"), put("4")] == [412, 200, 412]
    with pytest.raises(PreconditionFailedError, match="exists already, with 4 concepts"):
        client.termbases.upload(name, TABLE, only_new=True)


def test_any_id_that_a_file_gives_can_be_edited(server, client, name):
    ids = ["a/b", "a//b/", "..", "a/../b", "Amt für 100%", "a%2Fb", "x/accept", "https://example.org/c?d#e", "a\u200eb"]
    entries = "".join(
        f'<termEntry id="{each}"><langSet xml:lang="it"><tig><term>atto</term></tig></langSet></termEntry>'
        for each in ids
    )
    client.termbases.upload(name, f"<martif><text><body>{entries}</body></text></martif>".encode())
    for each in ["a/b", "Amt für 100%"]:
        path = f"{TERMBASES_PATH}/{name}/concepts/{quote(each, safe='')}"
        assert server.http.get(path).json()["id"] == each
        assert server.http.post(f"{path}/accept", json={"term": "Urkunde"}).json()["concept"]["id"] == each
    for each in ids:
        assert client.termbases.accept(name, each, "Akt").concept.id == each
        concept, etag = client.termbases.get_concept(name, each)
        concept.domains = ["law"]
        assert client.termbases.put_concept(name, concept, if_match=etag).changed
        client.termbases.delete_concept(name, each)
    assert client.termbases.get(name).concepts == 0


def test_an_import_says_what_goes_and_changes_only_what_it_showed(server, client, name):
    table = b"id,it,ST\n2,ufficio,Dienststelle\n9,atto,Akt\n"
    shown = client.termbases.upload(name, table, dry_run=True)
    assert shown.changes == Changes(before=3, after=2, added=1, updated=1, removed=2)
    assert server.http.get(f"{TERMBASES_PATH}/{name}").headers["etag"] == f'"{shown.previous_version}"'
    client.termbases.change_ignored(name, add=["Amt"])
    with pytest.raises(PreconditionFailedError, match="Nothing was imported"):
        client.termbases.upload(name, table, if_match=shown.previous_version)
    merged = client.termbases.upload(name, table, mode="merge")
    assert merged.changes == Changes(before=3, after=4, added=1, updated=1, removed=0)
    client.termbases.upload(name, table)
    assert client.termbases.ignored(name).ignored == ["Amt"]


def test_replacing_the_ignored_list_overwrites_no_one(client, name):
    read = client.termbases.ignored(name).version
    client.termbases.accept(name, "2", "Dienststelle")
    assert client.termbases.put_ignored(name, ["b", " A ", "a"], if_match=read).ignored == ["A", "b"]
    with pytest.raises(PreconditionFailedError):
        client.termbases.put_ignored(name, ["c"], if_match=read)
    assert client.termbases.change_ignored(name, add=["c"], remove=["B"]).ignored == ["A", "c"]


def test_bad_input_is_named_and_makes_no_version(server, client, name):
    for body, cause in [
        ({"terms": []}, "no term"),
        ({"terms": [{"text": "Amt", "language": "de", "state": "old"}]}, "unknown field `state`"),
        ({"terms": [{"text": "Amt", "language": "de", "systems": ["XX"]}]}, "terms[0].systems[0]"),
        (OFFICE | {"id": "3"}, "the path names"),
    ]:
        response = server.http.put(f"{TERMBASES_PATH}/{name}/concepts/2", json=body)
        assert (response.status_code, cause in response.json()["detail"]) == (400, True), response.text
    for attempt in [
        lambda: client.termbases.accept(name, "1", "\0"),
        lambda: client.termbases.change_ignored(name, add=["Amt", "?"]),
        lambda: client.termbases.put_concept(name, OFFICE | {"id": "a\0b"}, if_match=None),
    ]:
        with pytest.raises(InvalidInputError):
            attempt()
    for attempt in [
        lambda: client.termbases.accept(name, "9", "Amt"),
        lambda: client.termbases.add_concept("nowhere", OFFICE),
        lambda: client.termbases.undo(name, 10**18),
    ]:
        with pytest.raises(NotFoundError):
            attempt()
    assert client.termbases.get(name).version == 1
