import json
import signal
from contextlib import ExitStack, closing, contextmanager

import pytest

from cotext import Client
from cotext_boundary.review.store import ReviewDatabase
from cotext_boundary.service import BoundarySettings
from tests.boundary.review.sample_collection import NAME, Reviewer, add_document
from tests.postgres import postgres  # noqa: F401
from tests.servers import cotext, started, wait_for

PATH = "/v1/boundary/collections"
INTERVIEW = (
    "HOST: Good evening.\n\nGUEST: Nurses keep our hospital going. They need help.\n\nHOST: What else?\n\n"
    "GUEST: Taxes are far too high.\n\nHOST: Thank you for coming."
)
USE, ADMIN = "use-0123456789abcdef", "admin-0123456789abcdef"


@pytest.fixture(scope="module")
def url_of_database(tmp_path_factory):
    return f"sqlite:///{tmp_path_factory.mktemp('reviews')}/cotext.db"


@pytest.fixture(scope="module")
def server(url_of_database):
    with started("serve", "boundary", database_url=url_of_database, api_keys=USE, admin_keys=ADMIN) as running:
        running.http.headers["authorization"] = f"Bearer {USE}"
        wait_for(lambda: running.http.get(PATH).is_success, 300)
        yield running


@pytest.fixture
def review(server):
    def run(*arguments, status=0, key=USE, stdin=""):
        finished = cotext("review", *arguments, stdin=stdin, url=server.url, api_key=key)
        assert finished.returncode == status, finished.stderr
        return finished.stderr if status else finished.stdout

    return run


def decide(http, name, action, **edits):
    passage = http.post(f"{PATH}/{name}/next", json={"reviewer": "Ada"}).json()["passage"]
    body = {"reviewer": "Ada", "revision": passage["revision"], "action": action, **edits}
    return http.post(f"{PATH}/{name}/passages/{passage['id']}", json=body).raise_for_status().json()


def test_a_collection_from_files_to_its_deletion(server, review, tmp_path):
    (talk := tmp_path / "talk.txt").write_text(INTERVIEW, encoding="utf-16")
    (topics := tmp_path / "topics.csv").write_text("Topic;Aliases;Wikidata\nhealth care;hospital;Q31207\n")
    (scan := tmp_path / "scan.pdf").write_bytes(b"%PDF-1.7")
    assert "scan.pdf is a PDF" in review("add", "talks", scan, talk, "--topics", topics, status=2)
    again = json.loads(review("add", "talks", talk, "--topic", "taxes, Q8161", "--json"))
    assert (again["documents"][0]["new"], again["passages"], again["topics"]) == (False, 1, 2)

    rejected = decide(server.http, "talks", "reject", note="hasty")
    with Client(server.url, key=USE) as client:
        [last] = client.review.passages("talks", reviewer="Ada", limit=1).passages
        assert client.review.act("talks", last, "Ada", "undo") == client.review.act("talks", last, "Ada", "undo")
        assert client.review.collection("talks", reviewer="Ada").queues["review"].waiting == 2
        assert client.review.export_summary("talks", confirmed=True).passages == 0
    assert "Ada rejected (undone): hasty" in review("passages", "talks", "--undone", "--csv")
    renaming = ["rename", "talks", "--document", rejected["document"]["id"], "--title", "Interview"]
    assert "now 'Interview'" in review(*renaming, key=ADMIN)
    assert server.http.put(f"{PATH}/talks/documents/{rejected['document']['id']}", json={}).status_code == 403

    decide(server.http, "talks", "accept", first=1, last=2, note="=clean")
    assert '"talks",1,1,1,0,0' in review("list", "--csv")
    assert "Ada accepted: =clean" in review("passages", "talks", "--status", "accepted")
    exported = cotext("review", "export", "talks", "-o", tmp_path / "out", url=server.url, api_key=USE)
    assert "There are no dev or test pairs" in exported.stderr
    assert (tmp_path / "out/passages.jsonl").read_bytes() == server.http.get(f"{PATH}/talks/export").content
    pairs = map(json.loads, (tmp_path / "out/pairs_train.jsonl").read_text().splitlines())
    assert [(pair["second"], pair["label"]) for pair in pairs] == [
        ("Nurses keep our hospital going.", "not_continue"),
        ("They need help.", "continue"),
        ("What else?", "not_continue"),
    ]

    review("delete", "talks", key=ADMIN, stdin="n\n", status=1)
    assert server.http.delete(f"{PATH}/talks").status_code == 403
    review("delete", "talks", "--yes", key=ADMIN)
    assert server.http.get(f"{PATH}/talks").json()["code"] == "no_such_collection"
    assert not any(word in server.log() for word in ("Nurses", "Ada", "=clean", "talks"))


def test_the_trainer_fits_on_an_export(server, url_of_database, tmp_path):
    with closing(ReviewDatabase(BoundarySettings(database_url=url_of_database))) as database:
        add_document(database, passages=10)
        for _ in range(10):
            Reviewer(database, "Ada").decide("accept")
    exported = server.http.get(f"{PATH}/{NAME}/export", params={"content": "pairs", "split": "train"})
    assert exported.headers["content-disposition"] == 'attachment; filename="speeches_pairs_train.jsonl"'
    (tmp_path / "pairs.jsonl").write_bytes(exported.content)
    trained = cotext("train", "boundary", "--pairs", tmp_path / "pairs.jsonl", "--output", tmp_path / "weights")
    assert trained.returncode == 0, trained.stderr
    assert "| 40 |" in (tmp_path / "weights/model_card.md").read_text()


def test_the_links_point_into_each_sentence(server):
    server.http.post(f"{PATH}/linked/add", json={"documents": [{"text": INTERVIEW}]}).raise_for_status()
    passage = decide(server.http, "linked", "adjust")
    links = server.http.get(f"{PATH}/linked/passages/{passage['id']}/links").json()
    assert (links["first"], len(links["links"])) == (0, 5)
    evidence = links["links"][1]["rules"]["coreference"]["evidence"]
    assert [(each["text"], each["start"]) for each in evidence] == [("Nurses", 0), ("They", 0)]


@pytest.mark.parametrize(
    ("method", "path", "body", "status", "detail"),
    [
        ("GET", "/faults/export?content=pairs&splitt=train", None, 400, "splitt"),
        ("GET", "/faults/export?split=valid", None, 400, "train, dev, test"),
        ("GET", "/faults/passages?offset=99999999999999999999", None, 400, "offset"),
        ("GET", "/faults/passages/%00", None, 404, "no passage"),
        ("GET", "/nul%00/documents", None, 404, "no collection"),
        ("POST", "/faults/next", {"reviewer": " "}, 400, "reviewer"),
        ("POST", "/faults/passages/0123456789abcdef", {"reviewer": "A", "action": "accept"}, 400, "revision"),
        ("POST", "/faults/add", {"documents": [{"text": "Hi.", "source": "javascript:x"}]}, 400, "https://"),
    ],
)
def test_bad_requests_are_refused_in_words(server, method, path, body, status, detail):
    server.http.post(f"{PATH}/faults/add", json={"topics": [{"name": "taxes"}]}).raise_for_status()
    response = server.http.request(method, PATH + path, json=body)
    assert response.status_code == status
    assert detail in response.json()["detail"]


@contextmanager
def unwritable(folder):
    """A file in the folder's place stops root too, which permissions would not."""
    folder.touch()
    yield
    folder.unlink()


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_a_replica_starts_without_its_database_and_what_it_acknowledged_survives_kill_9(kind, request, tmp_path):
    if kind == "sqlite":
        url, outage = f"sqlite:///{tmp_path}/data/cotext.db", unwritable(tmp_path / "data")
    else:
        cluster = request.getfixturevalue("postgres")
        url, outage = cluster.new_database(), cluster.down()
    with ExitStack() as running:
        with outage:
            replica = running.enter_context(started("run", "boundary", database_url=url))
            refused = replica.http.get(PATH)
            assert (refused.status_code, refused.json()["code"]) == (503, "database_unavailable")
            assert "retry-after" in refused.headers
            assert replica.http.post("/v1/boundary/passages", json={"text": INTERVIEW}).json()["passages"]
            assert replica.is_ready()
        replica.http.post(f"{PATH}/{NAME}/add", json={"documents": [{"text": INTERVIEW}]}).raise_for_status()
        accepted = decide(replica.http, NAME, "accept", first=1, last=3, note="kept")
        stale = {"reviewer": "Ada", "revision": accepted["revision"] - 1, "action": "reject"}
        assert replica.http.post(f"{PATH}/{NAME}/passages/{accepted['id']}", json=stale).status_code == 409
        draft = decide(replica.http, NAME, "adjust", first=2, note="half done")
        replica.process.send_signal(signal.SIGKILL)
        replica.process.wait()
    with closing(ReviewDatabase(BoundarySettings(database_url=url))) as database:
        stored = database.passages.get(NAME, accepted["id"])
        assert (stored.status, stored.last, stored.reviews[0].note) == ("accepted", 3, "kept")
        assert Reviewer(database, "Ben").take() is None
        resumed = Reviewer(database, "Ada").take()
        assert (resumed.id, resumed.first, resumed.reviews[0].note) == (draft["id"], 2, "half done")
