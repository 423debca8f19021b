import pytest

from cotext_terminology.formats.termbases.export import write_termbase
from cotext_terminology.formats.termbases.reading import read_termbase
from cotext_terminology.store.starter import read_starter


def entries(*rows):
    table = "\n".join(["id,it,ST,AT", *(f"{number},{row}" for number, row in enumerate(rows))])
    return write_termbase(read_termbase(table.encode()).termbase("t"), "glossary").decode()


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        pytest.param(["avvocato,Anwalt|Rechtsanwalt (genormt),Advokat"], {"avvocato": "Rechtsanwalt"}, id="the best"),
        pytest.param(["cantone,,Kanton", "patente,Patent (verboten)", "lira,Lira (veraltet)"], {}, id="no valid term"),
        pytest.param(["custode,Hausmeister", "Custode,Verwahrer"], {}, id="homonym"),
        pytest.param(["governo,Regierung", "governo,,Bundesrat"], {}, id="a sense with no local term"),
        pytest.param(["atto,Akt|Urkunde", "atto,Urkunde"], {"atto": "Urkunde"}, id="senses that share a term"),
        pytest.param(
            ["imposta di bollo|I.B.,StSt.|Stempelsteuer", "dispositivo|DPI,Ausrüstung", "legge|L.,Gesetz|G."],
            {"imposta di bollo": "Stempelsteuer", "I.B.": "StSt.", "legge": "Gesetz"}
            | {"dispositivo": "Ausrüstung", "DPI": "Ausrüstung"},
            id="abbreviations",
        ),
        pytest.param(
            ["liquidazione|fallimento (obsoleto),Liquidation|Konkurs (veraltet)"],
            {"liquidazione": "Liquidation", "fallimento": "Konkurs"},
            id="obsolete terms",
        ),
        pytest.param(
            ["assessore/assessora,Landesrat/-rätin", "sindaco/a,Bürgermeister/in", "notaio/notaia,Notar"],
            {"assessore": "Landesrat", "assessora": "Landesrätin", "sindaco": "Bürgermeister", "notaio": "Notar"},
            id="women and men",
        ),
        pytest.param(
            ["custode (scuola),Schulwart", "regolamento (UE),Verordnung (EU)"],
            {"custode": "Schulwart", "regolamento (UE)": "Verordnung (EU)"},
            id="remarks",
        ),
        pytest.param(["somma,=1+1", "a\x90b,Amt", f"lungo,{'語' * 400}"], {}, id="what an engine refuses"),
    ],
)
def test_an_italian_term_has_an_entry_where_one_translation_is_right(rows, expected):
    assert dict(line.split("\t") for line in entries(*rows).splitlines()) == expected


def test_the_file_has_no_header_no_bom_and_no_source_twice():
    starter = read_starter()
    text = write_termbase(starter.termbase("t"), "glossary").decode()
    sources, targets = zip(*(line.split("\t") for line in text.removesuffix("\n").split("\n")), strict=True)
    assert sources[0] == starter.concepts[0].terms[0].text
    assert len(set(map(str.casefold, sources))) == len(sources) > len(starter.concepts)
    assert all(cell == cell.strip() != "" for cell in sources + targets)
