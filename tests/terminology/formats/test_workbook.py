from io import BytesIO

from openpyxl import load_workbook

from cotext_terminology.formats.termbases.export import write_termbase
from cotext_terminology.formats.termbases.reading import read_termbase
from cotext_terminology.termbase import System
from tests.workbooks import saved

TERMBASE = read_termbase(
    """concept,language,term,system,status,gender,context,source
007,it,avvocato,,,m,L'avvocato parla.,
007,de,Fürsprecher,CH,,m,Der Fürsprecher spricht.,Art. 3
007,de,Anwalt,ST,admitted,m,,
007,de,Rechtsanwalt,ST|AT,Südtirol genormt,m,Der Rechtsanwalt spricht.,
007,de,Advokat,ST,OLD,,,
007,en,lawyer,,,,,
=2,it,dare/avere,,,,,
=2,de,Soll/Haben,ST,,,=1+1,
=2,de,Dare,ST,forbidden,,,
3,it,dare/avere,,,,,
3,de,Avere,ST,forbidden,,,
""".encode()
).termbase("t")


def exported():
    return load_workbook(BytesIO(write_termbase(TERMBASE, "xlsx")))


def edited(**cells):
    workbook = exported()
    for address, text in cells.items():
        workbook.worksheets[0][address] = text
    return read_termbase(saved(workbook))


def german(concept):
    return [(term.text, "|".join(term.systems), term.status) for term in concept.terms_in("de")]


def test_a_concept_is_one_row_of_text():
    sheet = exported().worksheets[0]
    header, *rows = sheet.values
    assert {name: cell for name, cell in zip(header, rows[0], strict=True) if cell} == {
        "ID": "007",
        "Italian": "avvocato",
        "South Tyrol": "Rechtsanwalt",
        "Status": "standardised",
        "Variants (South Tyrol)": "Anwalt (admitted)",
        "Austria": "Rechtsanwalt",
        "Switzerland": "Fürsprecher",
        "Obsolete (South Tyrol)": "Advokat",
        "en": "lawyer",
        "Context (Italian)": "L'avvocato parla.",
        "Context (German)": "Der Rechtsanwalt spricht.",
    }
    assert len(rows) == len(TERMBASE.concepts)
    assert {cell.data_type for row in sheet for cell in row if cell.value} == {"s"}


def test_a_workbook_that_another_program_saved_is_the_same_termbase_whatever_the_default_system():
    file = read_termbase(saved(exported()), default_system=System.EU)
    assert (file.concepts, file.skipped, file.notices, file.unmapped_fields) == (TERMBASE.concepts, [], [], [])


def test_the_first_sheet_decides_which_terms_there_are_and_the_second_adds_to_them():
    file = edited(C2="Anwalt", E2="Rechtsbeistand / Verteidiger", F2=None, D2="preferred", B5="legge", C5="Gesetz")
    lawyer, *others, law = file.concepts
    assert german(lawyer) == [
        ("Fürsprecher", "CH", None),
        ("Anwalt", "ST", "preferred"),
        ("Advokat", "ST", "obsolete"),
        ("Rechtsbeistand", "ST", None),
        ("Verteidiger", "ST", None),
    ]
    assert [term.gender for term in lawyer.terms_in("de")[:2]] == ["masculine"] * 2
    assert (tuple(others), law.id, file.own_ids) == (TERMBASE.concepts[1:], "legge", {"007", "=2", "3"})
    assert [(item.where, '"Rechtsanwalt"' in item.reason) for item in file.skipped] == [('sheet "Terms", row 5', True)]


def test_a_new_order_of_preference_is_kept():
    [lawyer, *_] = edited(C2="Advokatur", D2=None, E2="Anwalt\nRechtsanwalt").concepts
    assert [text for text, *_ in german(lawyer)[:3]] == ["Advokatur", "Anwalt", "Rechtsanwalt"]


def test_a_status_that_the_second_sheet_has_no_word_for_round_trips():
    file = edited(G2=None, H2="Fürsprecher (veraltet)")
    assert file.concepts[0].terms_in("de")[0].original_status == "veraltet"
    assert read_termbase(write_termbase(file.termbase("t"), "tbx")).concepts == file.concepts
