"""`cotext check --source` and `cotext rank`, on documents whose paragraphs differ."""

import csv
import json

import pytest

from tests.servers import cotext, started

SOURCE = """Avviso al personale

La giunta comunale ha approvato ieri il nuovo piano delle assunzioni. Il datore di lavoro versa lo stipendio entro il 27
di ogni mese.

Il contratto collettivo stabilisce l'orario settimanale degli uffici. Le domande si presentano allo sportello del
municipio, che resta aperto anche il sabato mattina.
"""
RIGHT = """Mitteilung an das Personal

Der Gemeindeausschuss hat gestern den neuen Plan der Aufnahmen genehmigt.

Der Arbeitgeber zahlt das Gehalt bis zum 27. jedes Monats. Der Kollektivvertrag legt die Wochenarbeitszeit der Ämter
fest. Die Anträge werden am Schalter des Rathauses eingereicht, der auch am Samstagvormittag geöffnet bleibt.
"""
FOREIGN = RIGHT.replace("Kollektivvertrag", "Tarifvertrag").replace("27.", "28.")


@pytest.fixture(scope="module")
def server():
    with started("serve", "terminology") as running:
        yield running


@pytest.fixture
def run(server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shortened = RIGHT.replace("Der Gemeindeausschuss hat gestern den neuen Plan der Aufnahmen genehmigt.", "")
    for name, text in {"it": SOURCE, "right": RIGHT, "foreign": FOREIGN, "short": shortened}.items():
        (tmp_path / f"{name}.txt").write_text(text)
    return lambda line: cotext(*line.split(), url=server.url)


def test_a_translation_is_checked_against_its_source_file(run):
    assert run("check right.txt --source it.txt").returncode == 0
    result = run("check foreign.txt short.txt --source it.txt --csv")
    errors = [row for row in csv.DictReader(result.stdout.splitlines()) if row["severity"] == "error"]
    assert result.returncode == 1
    assert [(row["place"], row["verdict"]) for row in errors] == [
        ("line 5, column 42", "number"),
        ("line 5, column 64", "foreign"),
        ("source line 3, column 1", "untranslated"),
    ]


def test_a_german_file_is_refused_as_the_source(run):
    result = run("check it.txt --source right.txt")
    assert (result.returncode, "right.txt is in German" in result.stderr) == (2, True)


def test_translations_are_ranked_with_the_terms_that_part_them(run):
    ranking = json.loads(run("rank --source it.txt foreign.txt right.txt --json").stdout)
    first, second = ranking["translations"]
    assert (first["name"], first["term_accuracy"]["estimate"]["value"]) == ("right.txt", 1)
    assert second["adequacy"]["difference"]["value"] < 0
    assert ranking["other_errors"] == {"foreign.txt": 1, "right.txt": 0}
    assert ranking["terms"][0]["translations"]["foreign.txt"]["terms"] == {"Tarifvertrag": 1}
    assert "contratto collettivo" in run("rank --source it.txt foreign.txt right.txt").stdout


def test_a_file_that_cannot_be_ranked_fails_the_command_and_the_others_are_still_ranked(run):
    result = run("rank --source it.txt missing.txt right.txt --csv")
    assert (result.returncode, "missing.txt" in result.stderr) == (2, True)
    assert [row["file"] for row in csv.DictReader(result.stdout.splitlines())] == ["right.txt"]
