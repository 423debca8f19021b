import unicodedata

import pytest

from cotext.api.errors import InvalidInputError, TooLargeError
from cotext_terminology.formats.termbases.reading import read_termbase
from cotext_terminology.termbase import Note, System
from tests.workbooks import workbook_of

TERMS = """concept,language,term,system,status,context,domain
7,it,giunta comunale,,,La giunta decide.,local government
7,de,Gemeindeausschuß,ST,standardised,,
8,de,Bürgermeister,ST|AT|DE,,,
7,de,Gemeinderat,CH,,,
"""


def read(text, **options):
    return read_termbase(text.encode(), **options)


def terms(file):
    return [(term.text, "|".join(term.systems) or term.language) for c in file.concepts for term in c.terms]


def test_rows_with_one_id_make_one_concept():
    file = read(TERMS)
    board, mayor = file.concepts
    assert (board.id, board.domains, mayor.id) == ("7", ("local government",), "8")
    assert [(term.text, term.systems, term.status, term.contexts) for term in board.terms] == [
        ("giunta comunale", (), None, ("La giunta decide.",)),
        ("Gemeindeausschuß", ("ST",), "standardised", ()),
        ("Gemeinderat", ("CH",), None, ()),
    ]
    assert (file.skipped, file.unmapped_fields) == ([], [])


@pytest.mark.parametrize(
    "content",
    [
        pytest.param(TERMS.replace(",", ";").replace("\n", "\r\n").encode("cp1252"), id="German Excel"),
        pytest.param(f"Deutsch,,\n,,\n{TERMS},,\n\n".encode("utf-8-sig"), id="title that names a language"),
        pytest.param(TERMS.replace(",", "\t").encode("utf-16"), id="Unicode text"),
        pytest.param(unicodedata.normalize("NFD", TERMS).encode(), id="decomposed umlauts"),
        pytest.param(TERMS.replace("giunta c", " giunta\xa0 c").replace("ndera", "nde\xadra").encode(), id="spaces"),
        pytest.param(TERMS.replace("concept,language,term", "ID,Sprache,Benennung").encode(), id="German header"),
        pytest.param((TERMS + TERMS).encode(), id="pasted twice"),
        pytest.param(workbook_of([["Glossar"], [], *(row.split(",") for row in TERMS.splitlines())]), id="xlsx"),
    ],
)
def test_a_table_as_users_save_it_gives_the_same_termbase(content):
    file = read_termbase(content)
    assert (file.concepts, file.skipped) == (read(TERMS).concepts, [])


@pytest.mark.parametrize(
    ("tag", "expected"),
    [
        *((tag, "EU") for tag in ["de", "DE", "de-DE", "de_de", "German", "Deutsch", "deu"]),
        *[("de-AT", "AT"), ("DE-CH", "CH"), ("de-IT", "ST"), ("de-LU", "OTHER"), ("German (Austria)", "AT")],
        *[("it-CH", "it"), ("IT", "it"), ("Italiano", "it"), ("EN-gb", "en-GB"), ("Ladin", "lld")],
    ],
)
def test_a_language_tag_means_the_same_in_both_layouts(tag, expected):
    for table in (f"concept,language,term\n1,{tag},Wort", f"id,{tag}\n1,Wort"):
        assert terms(read(table, default_system=System.EU)) == [("Wort", expected)]


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        ("DE,AT", ["DE", "AT"]),
        ("de-DE,de-IT", ["DE", "ST"]),
        ("de,AT", ["ST", "AT"]),
        ("Deutsch,de-CH", ["ST", "CH"]),
        ("de,st", ["DE", "ST"]),
        ("DE,IT", ["ST", "it"]),
        ("Deutschland,Südtirol", ["DE", "ST"]),
    ],
)
def test_de_means_germany_only_beside_another_system(header, expected):
    assert dict(terms(read(f"{header}\nErstes,Zweites"))) == dict(zip(["Erstes", "Zweites"], expected, strict=True))


def test_a_system_column_does_not_turn_the_tag_de_into_germany():
    assert terms(read("concept,language,term,system\n1,DE,Amt,\n1,DE,Behörde,AT")) == [("Amt", "ST"), ("Behörde", "AT")]


def test_a_glossary_keeps_senses_apart_and_rates_only_the_main_term():
    file = read(
        "foreign_unspecified\tst_variants\tit_terms\tst_terms\tAT\tDE\tstandardised\n"
        "Leitung\tLenkung|Führung\tdirezione\tDirektion\tLeitung\tDirektion\tyes\n"
        "\t-\tdirezione\tRichtung\t\t\tno\n"
    )
    office, way = file.concepts
    assert (office.id, way.id) == ("direzione", "direzione-2")
    assert [(term.text, term.systems, term.status) for term in office.terms_in("de")] == [
        ("Direktion", ("ST", "DE"), "standardised"),
        ("Lenkung", ("ST",), None),
        ("Führung", ("ST",), None),
        ("Leitung", ("AT", "OTHER"), None),
    ]
    assert [(term.text, term.status) for term in way.terms_in("de")] == [("Richtung", None)]


@pytest.mark.parametrize(
    "header", ["it,context,status,de,context,status", "it,Kontext IT,Status IT,de,de_context,status"]
)
def test_a_glossary_gives_details_to_their_language(header):
    [concept] = read(f"{header}\nmulta,Una multa.,admitted,Buße,Eine Buße.,obsolete").concepts
    assert [(t.contexts, t.status) for t in concept.terms] == [
        (("Una multa.",), "admitted"),
        (("Eine Buße.",), "obsolete"),
    ]


def test_terms_that_look_like_headings_stay_terms():
    file = read("it,de,Kürzel\nUE,EU,\nAustria,Österreich,AT\nlingua,Sprache,")
    assert [text for text, _ in terms(file)] == ["UE", "EU", "Austria", "Österreich", "lingua", "Sprache"]


def test_a_term_obsolete_in_one_system_stays_in_force_in_another():
    [concept] = read("concept,language,term,system,status\n1,de,Konkurs,DE,obsolete\n1,de,Konkurs,ST,").concepts
    assert [(term.systems, term.status) for term in concept.terms] == [(("DE",), "obsolete"), (("ST",), None)]


def test_an_unknown_column_is_reported_and_kept():
    file = read("concept,language,term,Quelle\n1,de,Amt,Art. 3")
    assert (file.unmapped_fields, file.concepts[0].terms[0].notes) == (["Quelle"], (Note("Quelle", "Art. 3"),))


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        (",de,Amt,,", "names no concept"),
        ("1,,Amt,,", "names no language"),
        ("1,Klingonisch,Amt,,", '"Klingonisch" is unknown'),
        ("1,de,,,", "term is empty"),
        ("1,de,#NAME?,,", "spreadsheet's error"),
        (f"1,de,{'a' * 501},,", "limit is 500"),
        ("1,de,Amt, das,ST,admitted", "6 cells and the header 5"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_row_is_skipped_with_its_line_and_reason(row, reason):
    file = read(f"concept,language,term,system,status\n\n1,it,ufficio,,\n{row}")
    assert terms(file) == [("ufficio", "it")]
    assert [(item.where, reason in item.reason) for item in file.skipped] == [("line 4", True)]


def test_an_unknown_system_is_never_taken_for_south_tyrol():
    file = read("concept,language,term,system\n1,de,Amt,Liechtenstein")
    assert terms(file) == [("Amt", "OTHER")]
    assert "Liechtenstein" in file.skipped[0].reason


def test_every_sheet_is_read_or_reported():
    file = read_termbase(workbook_of([["Read me"]], [["it", "de"], ["a", "Amt"]], [["it", "AT"], ["b", "Büro"]]))
    assert terms(file) == [("a", "it"), ("Amt", "ST"), ("b", "it"), ("Büro", "AT")]
    assert [item.where for item in file.skipped] == ['sheet "Sheet"']


def test_a_mapping_names_columns_and_values():
    mapping = {"Quelle": "it", "Ziel": "de-IT", "Wertung": "status", "pfui": "deprecated", "Tippfehler": "domain"}
    file = read("Quelle,Ziel,Wertung\nufficio,Büro,pfui", mapping=mapping)
    assert terms(file) == [("ufficio", "it"), ("Büro", "ST")]
    assert (file.concepts[0].terms[1].status, file.concepts[0].terms[1].original_status) == ("deprecated", "pfui")
    assert [(item.where, item.reason) for item in file.skipped] == [("mapping", 'The file has no "Tippfehler".')]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is empty"),
        ("concept,language,term\n", "holds no concept"),
        ("concept,language,term\n1,de,", "line 2: The term is empty"),
        ("concept,language,word\n1,de,Amt", "no column term"),
        ("language,term,system\nde,Amt,ST", "no column concept"),
        ("ufficio\ncomune", "no known header"),
        (TERMS.partition("\n")[2], "Add a header row"),
    ],
)
def test_a_table_without_concepts_is_refused_with_its_cause(text, cause):
    with pytest.raises(InvalidInputError, match=cause):
        read(text)


def test_too_many_terms_are_refused():
    with pytest.raises(TooLargeError, match="500,000 terms"):
        read("it,de\n" + f"a,{'b|' * 260_000}\n" * 2)


@pytest.mark.parametrize("header", ["it,de,DE,note", "it,Deutsch,DE,AT"])
def test_de_beside_another_column_of_german_is_germany(header):
    file = read(f"{header}\ncontratto collettivo,Kollektivvertrag,Tarifvertrag,\n")
    assert terms(file)[1:] == [("Kollektivvertrag", "ST"), ("Tarifvertrag", "DE")]
