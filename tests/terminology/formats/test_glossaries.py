"""Glossaries as people write them. All are model-written."""

import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cotext_gateway
from cotext.api.errors import InvalidInputError
from cotext.files.formulas import write_csv
from cotext_terminology.formats.termbases.reading import read_termbase
from cotext_terminology.formats.termbases.term_cells import written
from cotext_terminology.termbase import Definition, Note, Status, System
from tests.workbooks import workbook_of


def read(text, **options):
    return read_termbase(text.encode(), **options)


def labelled(term):
    systems = "" if term.systems in ((), ("ST",)) else "+".join(term.systems)
    return "=".join(filter(None, [term.text, systems, term.status, term.gender, term.abbreviation and "short"]))


def concepts(file):
    """Each concept as `Italian > German`."""
    return [" > ".join(" | ".join(map(labelled, c.terms_in(code))) for code in ("it", "de")) for c in file.concepts]


def cell(text, language):
    return read_termbase(write_csv([["id", language], ["1", text]]))


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("de", "Amtstafel / Anschlagtafel", "Amtstafel | Anschlagtafel"),
        ("de", "Antrag/Gesuch/ Ansuchen", "Antrag | Gesuch | Ansuchen"),
        ("de", "Ermächtigung, Genehmigung, usw.", "Ermächtigung | Genehmigung"),
        ("de", "Kläger, klagende Partei", "Kläger | klagende Partei"),
        ("de", "erlassen, verabschieden", "erlassen | verabschieden"),
        ("de", "Schulwart bzw. Hausmeister", "Schulwart | Hausmeister"),
        ("de", "Antrag auf Zulassung, Zulassungsantrag", "Antrag auf Zulassung | Zulassungsantrag"),
        ("de", "Amt für Jagd, Fischerei und Forst / Jagdamt", "Amt für Jagd, Fischerei und Forst | Jagdamt"),
        ("de", "Stadtrat/Stadträtin", "Stadtrat | Stadträtin"),
        ("de", "Stadtrat/-rätin für Kultur", "Stadtrat für Kultur | Stadträtin für Kultur"),
        ("de", "leitender Amtsarzt/-ärztin", "leitender Amtsarzt | leitende Amtsärztin"),
        ("de", "Obmann/-frau", "Obmann | Obfrau"),
        ("de", "Hausarzt/-ärztin, Mediziner/in", "Hausarzt | Hausärztin | Mediziner/in"),
        ("de", "Gemeinde-/Stadtausschuss", "Gemeindeausschuss | Stadtausschuss"),
        ("de", "Baukonzession/-genehmigung", "Baukonzession | Baugenehmigung"),
        ("de", "Umsatzsteuer (USt.)", "Umsatzsteuer | USt.=short"),
        ("de", "ZGB (Zivilgesetzbuch)", "Zivilgesetzbuch | ZGB=short"),
        ("de", "Allgemeiner Teil (AT)", "Allgemeiner Teil | AT=short"),
        ("de", "Amt (AT), Behörde (D; veraltet)", "Amt=AT | Behörde=DE=obsolete"),
        ("de", "Führerschein (nicht: Patent)", "Führerschein | Patent=deprecated"),
        ("de", "Konkursordnung (KO) (veraltet)", "Konkursordnung=obsolete | KO=obsolete=short"),
        ("de", "die Vergabe, der Auftrag", "Vergabe | Auftrag=masculine"),
        ("it", "attore, parte attrice", "attore | parte attrice"),
        ("it", "medico di base / medico di famiglia", "medico di base | medico di famiglia"),
        ("it", "consigliere/consigliera comunale", "consigliere comunale | consigliera comunale"),
        ("it", "conto corrente (c/c)", "conto corrente | c/c=short"),
    ],
)
def test_alternatives_in_a_cell_are_terms_and_the_report_says_so(language, text, expected):
    file = cell(text, language)
    terms = file.concepts[0].terms
    assert " | ".join(map(labelled, terms)) == expected
    assert all(f'"{term.text}"' in file.notices[0].reason for term in terms)
    assert file.notices[0].where == f'line 2, column "{language}"'


@pytest.mark.parametrize(
    ("language", "text"),
    [
        *(
            ("de", text)
            for text in [
                *["Amt für Jagd, Fischerei und Forst", "Abteilung Natur, Landschaft", "Hals-, Nasen-, Ohrenheilkunde"],
                *["Person, gegen die ermittelt wird", "Vertrag, befristeter", "Art. 5, Absatz 2", "1,5 Prozent"],
                *["km/h", "Stunden/Woche", "und/oder", "und / oder", "HIV/AIDS", "K/K", "Kosten/Nutzen-Analyse"],
                *["Beauftragte/r", "Lehrer/-in", "Lehrer(in)", "Antrag auf Erteilung/Verlängerung", "Betreuung 24/7"],
                *["ordentliche / außerordentliche Instandhaltung", "Verordnung (EU) 2016/679", "Verordnung (EU)"],
                *["Rücktritt (ZGB)", "Unternehmergesellschaft (haftungsbeschränkt)", "Vertrag (nicht befristet)"],
                *["das Wort ergreifen", "Die Grünen", "Trentino-Südtirol/Alto Adige"],
            ]
        ),
        *(
            ("it", text)
            for text in [
                *["Ufficio caccia, pesca", "letto, confermato e sottoscritto", "in dubio, pro reo", "assessore/a"],
                *["rapporto costi/benefici", "contratto a tempo determinato / indeterminato", "e/o", "La Valle"],
            ]
        ),
    ],
)
def test_a_term_that_holds_a_comma_a_slash_or_brackets_stays_whole(language, text):
    assert [labelled(term) for term in cell(text, language).concepts[0].terms] == [text]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Amt, das", "Amt=neuter"),
        ("Gemeinde, -n (f.)", "Gemeinde=feminine"),
        ("Konkurs - veraltet", "Konkurs=obsolete"),
        ("Jänner [österr.]", "Jänner=AT"),
        ('"Soll/Haben"', "Soll/Haben"),
        ("„Soll/Haben“", "Soll/Haben"),
        ("“Soll/Haben”", "Soll/Haben"),
        ("«Kost; Logis» (veraltet)", "Kost; Logis=obsolete"),
        ('"siehe Anlage"', "siehe Anlage"),
        ('"Kost; Logis" (veraltet)', "Kost; Logis=obsolete"),
    ],
)
def test_labels_and_quotation_marks_are_no_part_of_a_term(text, expected):
    assert [labelled(term) for term in cell(text, "de").concepts[0].terms] == [expected]


@given(st.lists(st.sampled_from([*'/,;-()[]" .:', " / ", "Amt", "rätin", "la ", "der ", "AT", "auch"]), max_size=9))
def test_any_cell_gives_terms_or_a_reason(pieces):
    for language in ("de", "it"):
        file = read_termbase(write_csv([["en", language], ["office", "".join(pieces)]]))
        assert all(term.text == term.text.strip() != "" for term in file.concepts[0].terms)


def test_german_keeps_an_italian_abbreviation_that_the_row_explains():
    file = read("it;de\ntrattamento di fine rapporto (TFR);Abfertigung (TFR)")
    assert concepts(file) == ["trattamento di fine rapporto | TFR=short > Abfertigung | TFR=short"]


@pytest.mark.parametrize(
    "text",
    [
        "it,de,Verboten\npatente,Patent,x\npatente,Führerschein,nein",
        "it,de,Forbidden\npatente,Führerschein,FALSE\nPatente,Patent,TRUE",
        "it,de,da evitare\npatente,Führerschein,\npatente,Patent,✓",
        "id,it,de,stato\n1,patente,Führerschein,\n2,patente,Patent,non ammesso",
        "Italiano,Tedesco,Termini da evitare\npatente,Führerschein,Patent",
        "Italienisch;richtig;falsch\npatente;Führerschein;Patent",
        'source,target,flags\npatente,Führerschein,terminology\npatente,Patent,"terminology, forbidden"',
        "Italian,Term_Info,German,Term_Info,German,Term_Info\npatente,,Führerschein,,Patent,HalfPrefix;NonTerm",
        "ID;Sprache;Benennung;Verboten\n1;it;patente;\n1;de;Führerschein;FALSCH\n1;de;Patent;WAHR",
        "patente\tFührerschein\npatente\tPatent\tnicht verwenden",
        '<martif><termEntry id="a"><langSet xml:lang="it"><tig><term>patente</term></tig></langSet>'
        '<langSet xml:lang="de"><tig><term>Führerschein</term></tig></langSet></termEntry>'
        '<termEntry id="b" weblate-flags="forbidden"><langSet xml:lang="it"><tig><term>patente</term></tig></langSet>'
        '<langSet xml:lang="de"><tig><term>Patent</term></tig></langSet></termEntry></martif>',
    ],
    ids=lambda text: text[:25],
)
def test_a_forbidden_term_is_kept_as_such_and_is_no_second_sense(text):
    file = read(text)
    [concept] = file.concepts
    assert list(map(labelled, concept.terms_in("de"))) == ["Führerschein", "Patent=deprecated"]
    assert (concept.terms[0].text, concept.terms[0].status, file.skipped) == ("patente", None, [])


def test_a_value_among_marks_is_reported_and_is_no_term():
    file = read("it,de,Verboten\npatente,Patent,x\ntarga,Kennzeichen,vielleicht")
    assert concepts(file) == ["patente > Patent=deprecated", "targa > Kennzeichen"]
    assert "neither yes nor no" in file.skipped[0].reason


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("it,de\ndomanda,Antrag\nlegge,Gesetz\ndomanda,Gesuch", ["domanda > Antrag | Gesuch", "legge > Gesetz"]),
        ("it,de,system\nsfratto,Delogierung,AUT\nsfratto,Räumung,", ["sfratto > Räumung | Delogierung=AT"]),
        ("it,de\nStato,Staat\nstato,Zustand", ["Stato > Staat", "stato > Zustand"]),
        ("it,de,context\ncausa,Streit,Una causa.\ncausa,Grund,A causa.", ["causa > Streit", "causa > Grund"]),
        ("id,it,de\n1,causa,Streit\n2,causa,Grund", ["causa > Streit", "causa > Grund"]),
        (
            "it,de,preferred\ncausa,Streit,x\ncausa,Grund,x",
            ["causa > Streit=preferred", "causa > Grund=preferred"],
        ),
        (
            "it,de,domain,status\ncustode,Wart,school,\ncustode,Verwahrer,court,\ncustode,Pedell,school,admitted",
            ["custode > Wart | Pedell=admitted", "custode > Verwahrer"],
        ),
    ],
)
def test_rows_of_one_italian_term_are_synonyms_unless_something_tells_them_apart(text, expected):
    assert concepts(read(text)) == expected


@pytest.mark.parametrize(
    "content",
    [
        "# Glossary -*- coding: utf-8 -*-\nusucapione\tErsitzung\tZGB, Art. 1158\n# more\nipoteca\tHypothek",
        "Ersitzung\tusucapione\nHypothek\tipoteca\tSachenrecht",
        "1;usucapione;Ersitzung\n2;ipoteca;Hypothek",
        "usucapione,Ersitzung,IT,DE\nHypothek,ipoteca,DE,IT,0.9",
        "Source,Target,Source language,Target language\nErsitzung,usucapione,de,it\nHypothek,ipoteca,de,it",
        "source,target\nErsitzung,usucapione\nHypothek,ipoteca",
        "Nr.;Ausgangssprache;Zielsprache;Quelle\n1;usucapione;Ersitzung;Gesetzbuch\n2;ipoteca;Hypothek;",
        "Deutscher Begriff;Termine italiano\nErsitzung;usucapione\nHypothek;ipoteca",
        "Lingua italiana;Südtiroler Terminus\nusucapione;Ersitzung\nipoteca;Hypothek",
        "Ital.;Dt.\nusucapione;Ersitzung\nipoteca;Hypothek",
        "E_ID|L_CODE|T_TERM\n1|it|usucapione\n1|de|Ersitzung\n2|de|Hypothek\n2|it|ipoteca",
        workbook_of([["usucapione", "Ersitzung"], ["ipoteca", "Hypothek"]]),
    ],
    ids=lambda content: repr(content[:20]),
)
def test_flat_lists_are_read_in_either_direction(content):
    file = read_termbase(content if isinstance(content, bytes) else content.encode())
    assert (concepts(file), file.skipped) == (["usucapione > Ersitzung", "ipoteca > Hypothek"], [])


@pytest.mark.parametrize("tags", ["", ",IT,DE"])
def test_no_row_of_a_list_is_taken_for_its_header(tags):
    pairs = [("ufficio", "Amt"), ("Provincia di Bolzano", "Südtirol"), ("Austria", "Österreich"), ("legge", "Gesetz")]
    assert concepts(read("\n".join(",".join(pair) + tags for pair in pairs))) == list(map(" > ".join, pairs))


@pytest.mark.parametrize("text", ["mayor,Bürgermeister\ncontract,Vertrag", "maire,Bürgermeister\ncontrat,Vertrag"])
def test_a_list_in_other_languages_is_refused(text):
    with pytest.raises(InvalidInputError, match="no list of Italian and German"):
        read(text)


def test_iates_fields_are_understood():
    file = read(
        "E_ID|E_DOMAINS|L_CODE|T_TERM|T_TYPE|T_RELIABILITY|T_EVALUATION\n"
        "7|LAW;taxation|it|IVA|Abbrev|Reliable|\n7|LAW;taxation|de|Steuer, indirekte|Term|Reliable|Deprecated",
        default_system=System.EU,
    )
    assert concepts(file) == ["IVA=short > Steuer, indirekte=EU=deprecated"]
    assert (file.concepts[0].domains, file.own_ids) == (("LAW", "taxation"), {"7"})


def test_columns_of_abbreviations_and_synonyms_find_their_language():
    file = read("Deutsch;Italiano;Abkürzung;Sigla;Synonyme\nLandesgesetz;legge provinciale;LG;L.P.;Provinzgesetz")
    assert concepts(file) == ["legge provinciale | L.P.=short > Landesgesetz | LG=short | Provinzgesetz"]


@pytest.mark.parametrize(
    "text",
    [
        "ITA;Südtirol;AUT;DEU;CHE\nx;Amt;Büro;Behörde;Stelle",
        "it,de-ITA,de-AUT,deu-DEU,de_CHE\nx,Amt,Büro,Behörde,Stelle",
        "it,de,system\nx,Amt,ITA\nx,Büro,AUT\nx,Behörde,deu\nx,Stelle,CHE",
        "it;Südtiroler Begriff;Österreichischer Begriff;bundesdeutsch;Tedesco (Svizzera)\nx;Amt;Büro;Behörde;Stelle",
    ],
)
def test_legal_systems_go_by_codes_and_adjectives(text):
    assert concepts(read(text)) == ["x > Amt | Büro=AT | Behörde=DE | Stelle=CH"]


def test_details_of_an_empty_column_stay_with_their_language():
    [concept] = read("it,ST,AT,context_de,Definition de\nsfratto,,Delogierung,Die Delogierung.,Eine Räumung.").concepts
    assert concept.terms[1].contexts == ("Die Delogierung.",)
    assert concept.definitions == (Definition("Eine Räumung.", "de"),)


@pytest.mark.parametrize(
    ("text", "advice", "mapping"),
    [
        ("IT,DE,AT\nsfratto,Räumung,Delogierung", "DE=ST", {"DE": "ST"}),
        ("it,Unser Wort,AT\nsfratto,Räumung,Delogierung", '"Unser Wort"', {"Unser Wort": "Alto Adige"}),
        ("Dal testo,de,AT\nsfratto,Räumung,Delogierung", '"Dal testo"', {"Dal testo": "Italienisch"}),
    ],
)
def test_an_import_that_could_accept_no_term_says_what_to_map(text, advice, mapping):
    assert advice in read(text).skipped[0].reason
    mapped = read(text, mapping=mapping)
    assert (concepts(mapped), mapped.skipped) == (["sfratto > Räumung | Delogierung=AT"], [])


def test_a_field_that_is_mapped_to_a_language_is_said_to_stay_a_note():
    file = read("concept,language,term,Wien\n1,de,Amt,Büro", mapping={"Wien": "AT"})
    assert (file.concepts[0].terms[0].notes, file.skipped[0].where) == ((Note("Wien", "Büro"),), "mapping")


@pytest.mark.parametrize("language", ["en", "de", "it"])
def test_the_consoles_own_words_are_understood_in_files_and_mappings(language):
    source = (Path(cotext_gateway.__file__).parent / f"console/pages/terminology/words-{language}.js").read_text()
    systems, statuses = (
        dict(re.findall(r'(\w+): "([^"]+)"', re.search(rf"\n  {name}: {{(.*?)}}", source, re.DOTALL)[1]))
        for name in ("systems", "statuses")
    )
    assert (set(systems), set(statuses)) == (set(System), {*Status, "none"})
    for system, word in systems.items():
        files = [
            read(f"it,de,system\nx,Amt,{word}"),
            read("it,de,system\nx,Amt,dort", mapping={"dort": word}),
            read("it,Spalte\nx,Amt", mapping={"Spalte": word}),
        ]
        assert [file.concepts[0].terms[1].systems for file in files] == [(system,)] * 3
    for status, word in statuses.items():
        for file in (read(f"it,de,status\nx,Amt,{word}"), read("it,de,status\nx,Amt,so", mapping={"so": word})):
            assert (file.concepts[0].terms[1].status or "none", file.skipped) == (status, [])


@pytest.mark.parametrize("remark", ['"', "〃", "idem", "dto.", "s. o.", "TODO", "k.A.", "→ Müllgebühr", "vedi tassa"])
def test_a_remark_in_place_of_a_term_is_reported_and_never_suggested(remark):
    file = read_termbase(write_csv([["it", "de"], ["tassa", "Gebühr"], ["TARI", remark]]))
    assert concepts(file) == ["tassa > Gebühr", "TARI > "]
    assert [(each.where, "is a remark" in each.reason) for each in file.skipped] == [('line 3, column "de"', True)]


@pytest.mark.parametrize("text", ["Recyclinghof oder Wertstoffhof", "Alm od. Alpe", "1. Bauplan 2. Zonenplan"])
def test_what_may_be_several_terms_stays_one_and_the_report_says_so(text):
    file = cell(text, "de")
    assert concepts(file) == [f" > {text}"]
    assert "is read as one term" in file.notices[0].reason


@pytest.mark.parametrize("term", ["idem", "siehe Anlage", "„Pro Loco“", "«a» oder «b»", "Vorsatz oder Fahrlässigkeit"])
def test_a_term_that_looks_like_something_else_is_written_so_that_it_reads_back(term):
    file = cell(written(term), "de")
    assert (concepts(file), file.notices) == ([f" > {term}"], [])
