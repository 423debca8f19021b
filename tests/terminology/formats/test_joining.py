import pytest

from cotext_terminology.formats.termbases.joining import joined
from cotext_terminology.formats.termbases.reading import read_termbase


def terms(file):
    return {concept.id: [term.text for term in concept.terms] for concept in file.concepts}


def test_concepts_of_two_files_stay_apart_though_they_share_an_id():
    tables = {"a": "id,it,de\n1,ufficio,Amt\n2,legge,Gesetz", "b": "id,it,de\n1,comune,Gemeinde\n2,legge,Gesetz"}
    whole = joined({name: read_termbase(table.encode()) for name, table in tables.items()})
    assert terms(whole) == {"1": ["ufficio", "Amt"], "2": ["legge", "Gesetz"], "1-2": ["comune", "Gemeinde"]}
    assert [(item.where, '"1-2"' in item.reason) for item in whole.skipped] == [("b", True)]


def test_a_mapping_is_unused_only_if_no_file_uses_it():
    mapping = {"Ziel": "de", "Wien": "AT"}
    tables = {"a": b"it,de\nufficio,Amt", "b": b"it,Ziel\nlegge,Gesetz"}
    whole = joined({name: read_termbase(table, mapping=mapping) for name, table in tables.items()})
    assert [item.reason for item in whole.skipped] == ['The file has no "Wien".']


@pytest.mark.parametrize("mark", ["#REF!", "#N/A", "n/a", "NaN", "-"])
def test_rows_are_not_joined_by_a_mark_for_a_missing_id(mark):
    file = read_termbase(f"id,it,de\n{mark},ufficio,Amt\n{mark},legge,Gesetz".encode())
    assert terms(file) == {"ufficio": ["ufficio", "Amt"], "legge": ["legge", "Gesetz"]}


def test_only_ids_that_a_file_gives_are_its_own():
    tables = {"a": b"id,it,de\n1,ufficio,Amt\n,legge,Gesetz", "b": b"id,it,de\n1,comune,Gemeinde\n2,bando,Aufruf"}
    files = {name: read_termbase(table) for name, table in tables.items()}
    assert (files["a"].own_ids, joined(files).own_ids) == ({"1"}, {"1", "2"})
