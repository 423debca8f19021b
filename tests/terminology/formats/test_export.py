import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st
from lxml import etree

from cotext.api.errors import InvalidInputError
from cotext.files.formulas import write_csv
from cotext.locale import MESSAGE_LANGUAGES, message_language
from cotext_terminology.formats.termbases.export import write_termbase
from cotext_terminology.formats.termbases.reading import read_termbase
from cotext_terminology.store.starter import read_starter

FORMATS = ["tbx", "tbx2", "csv", "tsv", "xlsx"]

texts = st.text(st.sampled_from("=-@'\";,:|\\<&\t\n\x00 aÄ\u0308ß𝔄"), max_size=6)
ROW = {
    "concept": st.sampled_from(["c1", "7", "_1", "a b", "=1"]),
    "language": st.sampled_from(["de", "DE", "de-AT", "it", "it-CH", "en-GB", "eu"]),
    "term": st.sampled_from(["Amt", "=Amt", "a|b", "Amt / Büro", "Amt (AT)", "der Rat", "x", "verboten"]) | texts,
    "system": st.sampled_from(["", "ST", "AT|DE", "Südtirol|CH", "Liechtenstein"]),
    "status": st.sampled_from(
        ["", "", "OLD", "recommended", "new", "legalTerm-admn-sts", "UNOFFICIAL|RARE", "odd", "forbidden"]
    ),
    "term_type": st.sampled_from(["", "abbreviation", "acronym", "fullForm"]),
    "gender": st.sampled_from(["", "f", "n", "mpl"]),
    "term_notes": st.sampled_from(["", "status: deprecated", "termType: acronym", "note:x: y", "conceptIdentifier: 1"]),
    **dict.fromkeys(["context", "domain", "definition", "concept_definition", "pos", "concept_notes", "source"], texts),
}


def assert_round_trips(file, formats=FORMATS):
    for file_format in formats:
        again = read_termbase(write_termbase(file.termbase("t"), file_format))
        assert (again.concepts, again.skipped) == (file.concepts, [])


def imported(rows):
    try:
        return read_termbase(write_csv([list(ROW), *rows]))
    except InvalidInputError as error:
        assert error.code == "no_concepts"  # noqa: PT017
        reject()


@given(st.lists(st.tuples(*ROW.values()), min_size=1, max_size=6))
def test_whatever_imports_round_trips(rows):
    assert_round_trips(imported(rows), FORMATS[:-1])


# Each workbook is read by a process of its own, so these are few and large.
@settings(max_examples=12)
@given(st.lists(st.tuples(*ROW.values()), min_size=25, max_size=25), st.sampled_from(MESSAGE_LANGUAGES))
def test_whatever_imports_round_trips_through_a_workbook_in_any_language(rows, language):
    file = imported(rows)
    token = message_language.set(language)
    try:
        assert_round_trips(file, ["xlsx"])
    finally:
        message_language.reset(token)


def test_the_starter_round_trips():
    assert_round_trips(read_starter())


def test_every_public_sample_round_trips(data):
    folder = data / "terminology"
    for path in [folder / "concepts_dev.tsv", *(folder / "formats").iterdir()]:
        assert_round_trips(read_termbase(path.read_bytes()))


def test_tbx_keeps_the_description():
    starter = read_starter()
    assert read_termbase(write_termbase(starter.termbase("t"), "tbx")).description == starter.description


@pytest.mark.parametrize(
    ("status", "written"),
    [
        ("Südtirol genormt", "standardizedTerm-admn-sts"),
        ("OLD", "supersededTerm-admn-sts"),
        ("regulatedTerm-admn-sts", "regulatedTerm-admn-sts"),
    ],
)
def test_other_tools_find_the_status_where_tbx_puts_it(status, written):
    file = read_termbase(f"concept,language,term,status\n1,de,Amt,{status}".encode())
    root = etree.fromstring(write_termbase(file.termbase("t"), "tbx"))
    path = "text/body/conceptEntry/langSec/termSec/termNote[@type='administrativeStatus']"
    assert root.findtext(path, namespaces={None: "urn:iso:std:iso:30042:ed-2"}) == written


def test_a_table_starts_with_the_documented_columns_and_holds_no_formula():
    file = read_termbase(b"concept,language,term\n1,de,=1+1")
    header, row = write_termbase(file.termbase("t"), "csv").decode("utf-8-sig").replace('"', "").splitlines()
    assert header.startswith("concept,language,term,system,status,context,domain,")
    assert row.startswith("1,de,'=1+1,ST,")


def test_tbx_does_not_claim_a_public_dialect_whose_picklists_it_leaves():
    file = read_termbase(b"concept,language,term,status\n1,de,Amt,standardised")
    assert etree.fromstring(write_termbase(file.termbase("t"), "tbx")).get("type") == "TBX-Cotext"


def test_an_id_that_looks_like_a_missing_value_round_trips():
    ids = ["-", "..", "NULL", "n/a", "#REF!", '"-"', '"']
    groups = (
        f'<conceptGrp><concept>{each}</concept><languageGrp><language lang="it"/><termGrp><term>legge</term>'
        "</termGrp></languageGrp></conceptGrp>"
        for each in ids
    )
    file = read_termbase(f"<mtf>{''.join(groups)}</mtf>".encode())
    assert [concept.id for concept in file.concepts] == ids
    assert_round_trips(file)


def test_a_field_name_of_the_greatest_length_round_trips():
    file = read_termbase(f"it,de,a,{'b' * 100}\nlegge,Gesetz,1,2".encode())
    assert [note.field for note in file.concepts[0].notes] == ["a", "b" * 100]
    assert_round_trips(file, ["xlsx"])


def test_a_column_whose_only_term_looks_like_a_language_tag_round_trips():
    assert_round_trips(read_termbase(b"concept,language,term\n1,it,informatica\n1,en,IT"), ["xlsx"])
