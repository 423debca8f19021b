import json
from itertools import pairwise

import pytest
from click.testing import CliRunner

from cotext.api.errors import InvalidInputError
from cotext.cli.main import main
from cotext.files.inputs import InputFile
from cotext.files.records import read_structs
from cotext_boundary.formats.labelled import LabelledPair
from cotext_boundary.training.weak_labels import neighbours
from tests.boundary.texts import BREAD, PLANETS, SENTENCES, TAXES, TEXT


def test_the_rules_label_a_document_and_the_file_is_then_spared(tmp_path):
    (tmp_path / "speech.txt").write_text(TEXT)
    command = ["train", "boundary", "--bootstrap", str(tmp_path / "speech.txt"), "--output", str(tmp_path)]
    done = CliRunner().invoke(main, command)
    assert done.exit_code == 0, done.output
    pairs = read_structs(InputFile.read(tmp_path / "pairs.jsonl"), LabelledPair)
    labels = {(pair.first, pair.second): pair.label for pair in pairs}
    assert labels[BREAD[-1], PLANETS[0]] == labels[PLANETS[-1], TAXES[0]] == "not_continue"
    assert labels[BREAD[1], BREAD[2]] == labels[PLANETS[1], PLANETS[2]] == "continue"
    assert {pair.labelled_by for pair in pairs} == {"rules"}
    assert "may hold corrections" in CliRunner().invoke(main, command).stderr


@pytest.mark.parametrize(
    "content",
    [
        TEXT.encode("utf-16"),
        TEXT.replace(" the ", " the\r\n").encode(),
        json.dumps({"text": TEXT, "title": "Three topics"}).encode(),
        b"\n".join([json.dumps({"sentences": SENTENCES}).encode()] * 2),
    ],
    ids=["utf-16", "wrapped", "text record", "sentences twice"],
)
def test_every_form_of_a_document_gives_the_same_pairs(tmp_path, content):
    (tmp_path / "document").write_bytes(content)
    assert neighbours([InputFile.read(tmp_path / "document")], 100) == list(pairwise(SENTENCES))


def test_a_pair_has_one_speaker_and_no_notes(tmp_path):
    lines = ["THE PRESIDENT: We cut taxes. [Applause]", "Jobs came back.", "REPORTER: Did wages rise?", "By how much?"]
    (tmp_path / "a.txt").write_text("\n".join(lines))
    (tmp_path / "b.jsonl").write_text(json.dumps({"sentences": lines}))
    for name in ("a.txt", "b.jsonl"):
        pairs = neighbours([InputFile.read(tmp_path / name)], 100)
        assert pairs == [("We cut taxes.", "Jobs came back."), ("Did wages rise?", "By how much?")]


@pytest.mark.parametrize(
    ("content", "message"),
    [("One sentence.", "no pairs to label"), ('{"body": "A. B."}', "line 1: a document needs `text` or `sentences`")],
)
def test_a_file_without_pairs_is_named(tmp_path, content, message):
    (tmp_path / "document").write_text(content)
    with pytest.raises(InvalidInputError, match=message):
        neighbours([InputFile.read(tmp_path / "document")], 100)
