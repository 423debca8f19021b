import csv
import json
from dataclasses import replace

import pytest
from msgspec import structs
from openpyxl import load_workbook

from cotext import Client
from cotext_concreteness.rating.head import Head
from cotext_concreteness.service import SHIPPED_HEAD
from tests.servers import cotext, free_port, started

TABLE = """TARGET\tPOS\tINDEX\tTEXT\tAVG
bridge\tN\t3\tTrucks crossed the bridge .\t6.8
bridge\tN\t3\tMusic is a bridge between cultures .\t2.5
bake\tV\t0\tBake the bread .\t6
"""
# Model-labelled.
GERMAN = {"Hammer": 7, "Tisch": 7, "Apfel": 7, "Hund": 7, "Stein": 7, "Löffel": 7}
GERMAN |= {"Glaube": 2, "Zweifel": 2, "Sinn": 1, "Mut": 2, "Zufall": 1, "Stolz": 2}


@pytest.fixture(scope="module")
def server():
    with started("serve", "concreteness") as running:
        yield running


def post(server, endpoint, **body):
    return server.http.post(f"/v1/concreteness/{endpoint}", json={"language": "en", **body})


def test_a_target_is_named_by_offsets_or_by_its_lemma(server):
    text = "🌾 The wheat fields are yellow."
    answer = post(server, "targets", items=[{"text": text, "start": 12, "end": 18}, {"text": text, "target": "field"}])
    by_offsets, by_lemma = answer.json()["results"]
    assert by_lemma == pytest.approx(by_offsets, abs=1e-4)
    assert (by_lemma["start"], by_lemma["end"], by_lemma["score"] > 5.5) == (12, 18, True)
    assert len(answer.json()["model"]["revisions"]) == 2


def test_a_bad_item_fails_the_request_or_only_itself_and_is_not_logged(server):
    items = [{"text": "A stone.", "target": "stone"}, {"text": "Confidential fields, fields.", "target": "field"}]
    refusal = post(server, "targets", items=items)
    assert (refusal.status_code, refusal.json()["code"]) == (400, "ambiguous_target")
    assert refusal.json()["detail"].startswith("items[1]")
    good, bad = post(server, "targets", items=items, on_error="item").json()["results"]
    assert ("score" in good, bad["error"]["code"]) == (True, "ambiguous_target")
    assert "Confidential" not in server.log()


def test_texts_are_answered_in_order(server):
    texts = ["Il gatto dorme sul divano.", "", "La speranza è una virtù."]
    cat, empty, hope = post(server, "texts", language="it", texts=texts).json()["results"]
    assert cat["mean"] > 5 > 3 > hope["mean"]
    assert (empty["mean"], empty["words"]) == (None, [])


def test_another_language_is_refused_by_name(server):
    refusal = post(server, "texts", language="fr", texts=["Le chat dort."])
    assert (refusal.status_code, refusal.json()["code"]) == (400, "unsupported_language")
    assert '"fr"' in refusal.json()["detail"]


def test_the_command_reads_plain_text_and_the_task_s_table(server, tmp_path):
    (tmp_path / "items.tsv").write_text(TABLE)
    (tmp_path / "note.txt").write_text("\n  La città è antica.\r\nE la libertà?", "cp1252")
    done = cotext("concreteness", tmp_path / "items.tsv", tmp_path / "note.txt", "--json", url=server.url)
    table, text = map(json.loads, done.stdout.splitlines())
    assert [result["word"] for result in table["results"]] == ["bridge", "bridge", "Bake"]
    assert table["results"][0]["score"] > table["results"][1]["score"]
    assert text["language"] == "it"
    assert [(word["word"], word["start"]) for word in text["words"]] == [("città", 6), ("antica", 14), ("libertà", 28)]


def test_the_command_names_faulty_rows_and_rates_the_others(server):
    table = "TARGET\tINDEX\tTEXT\ncat\t\tA dog.\ndog\tx\tA dog.\ndog\t\t=A dog.\n"
    done = cotext("concreteness", "-l", "en", "--csv", stdin=table, url=server.url)
    assert done.returncode == 2
    assert 'line 2: the word "cat" does not occur' in done.stderr
    assert "line 3: INDEX is 'x'" in done.stderr
    missing, faulty, row = csv.DictReader(done.stdout.removeprefix("\ufeff").splitlines())
    assert [(each["TARGET"], each["score"], bool(each["error"])) for each in (missing, faulty)] == [
        ("cat", "", True),
        ("dog", "", True),
    ]
    assert (row["place"], row["word"], row["TEXT"], float(row["score"]) > 5) == ("line 4", "dog", "'=A dog.", True)


def test_each_text_has_its_own_language_unless_one_is_named(server):
    texts = ["The cat sleeps on the sofa.", "Il gatto dorme.", "Le chat dort sur le canapé.", "Il cane abbaia."]
    answer = post(server, "texts", language=None, texts=texts, on_error="item").json()
    assert [each.get("language") or each["error"]["code"] for each in answer["results"]] == [
        "en",
        "it",
        "unsupported_language",
        "it",
    ]
    assert answer["language"] == "it"
    refusal = post(server, "targets", items=[{"text": texts[1], "target": "gatto"}])
    assert (refusal.status_code, refusal.json()["code"]) == (400, "wrong_language")
    assert "Italian" in refusal.json()["detail"]


def test_a_list_that_goes_in_parts_is_answered_as_a_whole(server):
    with Client(server.url) as client:
        listed = client.concreteness.words(words=["gatto", "libertà"] * 250 + ["cane"])
        texts = client.concreteness.texts(texts=["Il gatto."] * 500 + ["The cat sleeps."])
    assert (listed.language, listed.results[-1].known, listed.results[-1].score > 5) == ("it", True, True)
    assert (texts.language, texts.results[-1].language) == ("it", "en")


@pytest.mark.parametrize(("endpoint", "items"), [("targets", "items"), ("texts", "texts"), ("words", "words")])
def test_only_the_list_is_required_and_its_sample_runs(server, endpoint, items):
    document = server.http.get("/openapi.json").json()
    schema = document["components"]["schemas"][f"concreteness.{endpoint.title()}Request"]
    assert schema["required"] == [items]
    assert f"required field `{items}`" in post(server, endpoint).json()["detail"]
    sample = schema["properties"][items].get("examples", [[{"text": "Wheat fields.", "target": "field"}]])[0]
    assert {each["status"] for each in post(server, endpoint, **{items: sample}).json()["results"]} == {"ok"}


def test_a_bad_word_fails_only_itself(server):
    results = post(server, "words", language=None, words=["apple", 3, "", "flirp"], on_error="item").json()["results"]
    assert [each.get("known", each["status"]) for each in results] == [True, "error", "error", False]


def test_tables_come_back_with_their_columns_as_a_workbook(server, tmp_path):
    (tmp_path / "a.csv").write_text("id;score;word;note\n007;-1,5;apple;=A1\n008;2;;\n009;3;flirp;")
    (tmp_path / "b.txt").write_text("Parole:\n- gatto\n- libertà")
    done = cotext("concreteness", tmp_path / "a.csv", tmp_path / "b.txt", "-o", tmp_path / "out.xlsx", url=server.url)
    assert (done.returncode, "line 3: the row has no word" in done.stderr) == (2, True)
    (header, apple, empty, flirp), (_, gatto, _) = (sheet.values for sheet in load_workbook(tmp_path / "out.xlsx"))
    assert header[:6] == ("id", "score", "word", "note", "cotext_score", "known")
    assert (apple[:4], apple[4] > 5, empty[4], flirp[5]) == (("007", -1.5, "apple", "=A1"), True, None, "false")
    assert (gatto[0], gatto[3]) == ("gatto", "it")


def test_the_command_names_another_language(server):
    done = cotext("concreteness", "-l", "en", stdin="Il gatto dorme.", url=server.url)
    assert (done.returncode, done.stdout) == (2, "")
    assert "the text is in Italian. Give --language it" in done.stderr


def test_eval_gives_four_measures_beside_baselines():
    report = json.loads(cotext("eval", "concreteness", "-", "-l", "en", "--json", stdin=TABLE).stdout)
    assert list(report["systems"]) == ["cotext", "word alone", "mean rating"]
    assert {"spearman", "pearson", "euclidean", "rmse"} <= report["systems"]["cotext"]["subsets"]["all"].keys()
    # The ratings lie 1.7, 2.6 and 0.9 from their mean.
    assert report["systems"]["mean rating"]["subsets"]["all"]["euclidean"]["value"] == pytest.approx(10.46**0.5)


def test_a_head_fitted_on_own_ratings_serves_their_language(tmp_path):
    rows = "".join(f"{word}\tDas ist der {word}.\t{rating}\n" for word, rating in GERMAN.items())
    head = tmp_path / "own.safetensors"
    done = cotext("train", "concreteness", "-", "-l", "de", "-o", head, stdin=f"TARGET\tTEXT\tMEAN\n{rows}")
    assert "cross-validated by lemma (de)" in done.stdout, done.stderr
    assert "de, en, it" in (tmp_path / "own.card.md").read_text()

    items = [
        {"text": "Die Stühle stehen im Garten.", "target": "Stuhl"},
        {"text": "Es gibt Hoffnung.", "target": "Hoffnung"},
    ]
    with started("run", "concreteness", concreteness_head=head) as own:
        chair, hope = post(own, "targets", language="de", items=items).json()["results"]
        assert post(own, "texts", language="de", texts=["Der Stuhl."]).status_code == 400
        assert post(own, "targets", language=None, items=items).json()["language"] == "de"
        listed = post(own, "words", language=None, words=["Stuhl", "Hoffnung", "Schlorp"]).json()
    assert (listed["language"], [each["known"] for each in listed["results"]]) == ("de", [True, True, False])
    assert chair["score"] > 5 > 3 > hope["score"]


def test_a_head_of_another_encoder_stops_the_start(tmp_path):
    head = Head.load(SHIPPED_HEAD)
    replace(head, provenance=structs.replace(head.provenance, fingerprint="0" * 64)).save(
        tmp_path / "other.safetensors"
    )
    done = cotext("run", "concreteness", "--port", free_port(), concreteness_head=tmp_path / "other.safetensors")
    assert done.returncode != 0
    assert "was fitted on" in done.stdout + done.stderr
