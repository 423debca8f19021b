import csv
import json
from io import StringIO

from cotext.api.review import Conflict, ExportedPassage, SourceDocument
from cotext.files.inputs import InputFile
from cotext.files.records import read_structs
from cotext_boundary.formats.export import export, pairs_of, summarise
from cotext_boundary.formats.labelled import LabelledDocument, LabelledPair
from tests.abandoned import stops
from tests.boundary.review.sample_collection import NAME, add_document


def passage(sentences, split="train"):
    document = SourceDocument(split, "", None, split)
    return ExportedPassage("p", document, "taxes", None, "accepted", list(sentences), [1, len(sentences) - 1], 1, [])


def labels(*passages):
    return [(pair.first + pair.second, pair.label, pair.split) for pair in pairs_of(passages)]


def test_pairs_inside_continue_and_pairs_across_an_edge_do_not():
    assert [label for _, label, _ in labels(passage("abcde"))] == [
        "not_continue",
        "continue",
        "continue",
        "not_continue",
    ]
    assert labels(passage("abc")) == [("ab", "not_continue", "train"), ("bc", "not_continue", "train")]


def test_a_pair_on_which_passages_disagree_is_left_out():
    assert [pair for pair, _, _ in labels(passage("abc"), passage("abcd"))] == ["ab", "cd"]


def test_the_summary_counts_what_is_left_out_and_explains_empty_splits():
    summary = summarise([passage("abc"), passage("abcd")])
    assert (summary.pairs, summary.duplicates) == ({"train": 2, "dev": 0, "test": 0}, 1)
    assert summary.conflicts == [Conflict("b", "c", ["p"])]
    for note, words in zip(summary.notes, ["its edge: 1.", "once: 1.", "no dev or test pairs"], strict=True):
        assert words in note
    assert summarise([passage("abc"), passage("def", "dev"), passage("ghi", "test")]).notes == []


def test_a_pair_that_two_documents_share_is_in_one_split():
    assert [(pair, split) for pair, _, split in labels(passage("abc"), passage("bcd", "test"))] == [
        ("ab", "train"),
        ("bc", "train"),
        ("cd", "test"),
    ]


def test_a_pair_in_other_case_and_quotation_marks_is_in_one_split():
    train, test = passage(["It's late.", "We go on.", "a"]), passage(["IT’S LATE!", "We go on…", "b"], "test")
    assert [pair.second for pair in pairs_of([train, test])] == ["We go on.", "a", "b"]


def test_training_reads_the_export_which_is_split_by_document(database, ada, ben, tmp_path):
    for number in range(5):
        add_document(database, f"Speech {number}", passages=2)
    for action in ["reject", "ignore", *["accept"] * 8]:
        ada.decide(action)
    ben.decide("accept", "check", first=10, last=10)
    ben.decide("reject", "check")
    accepted, file, speeches = database.passages.accepted(NAME), tmp_path / "export.jsonl", {}
    for split in ("train", "dev", "test"):
        file.write_bytes(export(accepted, "pairs", split, "jsonl"))
        pairs = read_structs(InputFile.read(file), LabelledPair)
        speeches[split] = ({pair.first[-2] for pair in pairs}, len(pairs), sum(pair.continues for pair in pairs))
    assert speeches == {"train": ({"1", "3"}, 10, 4), "dev": ({"4"}, 8, 4), "test": ({"2"}, 8, 4)}
    file.write_bytes(export(accepted, "passages", None, "jsonl"))
    assert [document.boundaries for document in read_structs(InputFile.read(file), LabelledDocument)] == [[1, 2]] + [
        [1, 4]
    ] * 6
    first = json.loads(file.read_text().splitlines()[0])
    assert first["sentences"][first["root"]] == "Taxes are point 10 of Speech 1."


def test_no_text_becomes_a_formula_in_csv(database, ada):
    add_document(database, "First")
    ada.decide("accept", note="=1+1")
    [row] = csv.DictReader(
        StringIO(export(database.passages.accepted(NAME), "passages", None, "csv").decode("utf-8-sig"))
    )
    assert (row["reviewer"], row["note"], row["before"]) == ("Ada", "'=1+1", "Taxes are point 8 of First.")
    assert b"'@a" in export([passage(["@a", "b", "c"])], "pairs", None, "csv")


def test_an_abandoned_export_is_neither_read_nor_written_on(database, ada):
    add_document(database)
    ada.decide("accept")
    assert stops(database.passages.accepted, NAME)
    assert stops(export, database.passages.accepted(NAME), "pairs", None, "jsonl")
