import pytest
from lxml import etree

from cotext.api.errors import InvalidInputError
from cotext_terminology.formats.termbases.reading import read_termbase
from cotext_terminology.termbase import Definition, Note


def described(fields):
    return "".join(f'<descripGrp><descrip type="{name}">{text}</descrip></descripGrp>' for name, text in fields.items())


def term(text, fields=None):
    return f"<termGrp><term>{text}</term>{described(fields or {})}</termGrp>"


def language(tag, *terms, name=""):
    return f'<languageGrp><language type="{name}" lang="{tag}"/>{"".join(terms)}</languageGrp>'


def multiterm(*languages, fields=None, **options):
    group = f"<conceptGrp><concept>12</concept>{described(fields or {})}{''.join(languages)}</conceptGrp>"
    return read_termbase(f"<mtf>{group}</mtf>".encode(), **options)


def tbx(*entries):
    return read_termbase(f'<martif type="TBX"><text><body>{"".join(entries)}</body></text></martif>'.encode())


def ratings(file):
    return [(term.status, term.original_status) for term in file.concepts[0].terms]


def test_bistros_fields_are_understood_by_default():
    file = multiterm(
        language(
            "DE",
            term("Sachwalter", {"Sprachgebrauch": "Südtirol|AT", "Termstatus": "Südtirol genormt"}),
            term("Beistand", {"Sprachgebrauch": "Südtirol", "Termstatus": "in Südtirol empfohlen"}),
            term("Helfer", {"Termstatus": "Übersetzungsvorschlag"}),
            term("Pfleger", {"Termstatus": "Südtirol genormt", "Status bistro DEU": "OLD"}),
            term("Betreuer", {"Sprachgebrauch": "DE|CH"}),
        ),
        language("IT", term("amministratore di sostegno", {"Status termine": "normato Alto Adige"})),
    )
    assert [(t.text, t.systems, t.status, t.original_status) for t in file.concepts[0].terms] == [
        ("amministratore di sostegno", (), "standardised", "normato Alto Adige"),
        ("Sachwalter", ("ST", "AT"), "standardised", "Südtirol genormt"),
        ("Beistand", ("ST",), "recommended", "in Südtirol empfohlen"),
        ("Helfer", ("ST",), "proposed", "Übersetzungsvorschlag"),
        ("Pfleger", ("ST",), "obsolete", "Südtirol genormt|OLD"),
        ("Betreuer", ("DE", "CH"), None, None),
    ]
    assert (file.format, file.concepts[0].id, file.skipped, file.unmapped_fields) == ("multiterm", "12", [], [])


def test_bistros_old_on_a_concept_marks_one_language_and_outranks_the_term():
    german = language("DE", term("Pfleger", {"Termstatus": "Südtirol genormt"}))
    file = multiterm(language("IT", term("curatore")), german, fields={"Status bistro DEU": "OLD"})
    assert ratings(file) == [(None, None), ("obsolete", "Südtirol genormt|OLD")]


@pytest.mark.parametrize("field", ["Status", "StatusTerm"])
def test_a_concepts_status_holds_for_terms_without_their_own(field):
    file = multiterm(language("DE", term("a"), term("b", {field: "PREFERRED"})), fields={field: "superseded"})
    assert ratings(file) == [("obsolete", "superseded"), ("preferred", "PREFERRED")]


def test_an_unknown_status_is_kept_and_reported():
    file = multiterm(language("DE", term("a", {"Status": "lieber nicht"}), term("b", {"StatusTerm": "SCIENTIFIC"})))
    assert ratings(file) == [(None, "lieber nicht"), (None, "SCIENTIFIC")]
    assert [item.where for item in file.skipped] == ['concept "12", de term 1']


def test_a_definitions_status_is_not_the_terms():
    nested = (
        f'<descripGrp><descrip type="Definition">Ein Amt.</descrip>{described({"Status": "deprecated"})}</descripGrp>'
    )
    file = multiterm(language("DE", f"<termGrp><term>a</term>{nested}</termGrp>"))
    assert (ratings(file), file.concepts[0].definitions) == ([(None, None)], (Definition("Ein Amt.", "de"),))


def test_a_mapping_names_fields_values_and_languages():
    file = multiterm(
        language("ZU", term("Amt", {"Geltung": "Wien", "Satz": "Das Amt.", "Status": "new"}), name="Zielsprache"),
        mapping={"Zielsprache": "de", "Geltung": "system", "Wien": "AT", "Satz": "context", "Status": "note"},
    )
    [amt] = file.concepts[0].terms
    assert (amt.language, amt.systems, amt.contexts, amt.status) == ("de", ("AT",), ("Das Amt.",), None)
    assert amt.notes == (Note("Status", "new"),)


def test_a_mapping_the_wrong_way_round_is_explained():
    with pytest.raises(InvalidInputError, match="Put the file's word first"):
        multiterm(language("DE", term("Amt")), mapping={"system": "Geltung"})


def test_de_means_germany_beside_another_systems_tag():
    file = multiterm(language("DE", term("Behörde")), language("DE", term("Amt"), name="Deutsch (Südtirol)"))
    assert [term.systems for term in file.concepts[0].terms] == [("DE",), ("ST",)]


@pytest.mark.parametrize(
    ("value", "meaning"),
    [
        ("preferredTerm-admn-sts", "preferred"),
        ("admittedTerm-admn-sts", "admitted"),
        ("deprecatedTerm-admn-sts", "deprecated"),
        ("supersededTerm-admn-sts", "obsolete"),
        ("standardizedTerm-admn-sts", "standardised"),
        ("legalTerm-admn-sts", "admitted"),
        ("preferredTerm", "preferred"),
        ("preferred", "preferred"),
        ("notRecommended", "deprecated"),
        ("obsolete", "obsolete"),
    ],
)
@pytest.mark.parametrize(
    "shape",
    [
        '<tig><term>Amt</term><termNote type="administrativeStatus">{}</termNote></tig>',
        '<ntig><termGrp><term>Amt</term><termNote type="normativeAuthorization">{}</termNote></termGrp></ntig>',
        '<termSec><term>Amt</term><m:administrativeStatus xmlns:m="urn:min">{}</m:administrativeStatus></termSec>',
    ],
    ids=["tig", "ntig", "dct"],
)
def test_tbx_statuses_keep_their_meaning_and_their_value(shape, value, meaning):
    assert ratings(tbx(f'<termEntry><langSet xml:lang="de">{shape.format(value)}</langSet></termEntry>')) == [
        (meaning, value)
    ]


def test_tbx_entries_with_faults_are_reported_by_place():
    section = '<langSet xml:lang="de"><tig><term>Amt</term></tig></langSet>'
    file = tbx(
        f'<termEntry id="a">{section}</termEntry>\n<termEntry id="a">{section}</termEntry>\n',
        '<termEntry id="b"><langSet><tig><term>Amt</term></tig></langSet></termEntry>',
    )
    assert [concept.id for concept in file.concepts] == ["a", "a-2"]
    assert {item.where for item in file.skipped} == {'concept "a", line 2', 'concept "b", line 3'}


@pytest.mark.parametrize(
    ("content", "declared", "cause"),
    [
        (b"<mtf/>", None, "holds no concept"),
        (b"<mtf/>", "tbx", "the file is multiterm, not tbx"),
        (b"<?xml version='1.0'?><tbx/>", "csv", "the file is tbx, not csv"),
        (b"<tmx/>", None, 'XML with the root "tmx"'),
        (b"concept,language,term", "tbx", "not well-formed"),
        (b"<mtf><conceptGrp>" + language("DE", term("Amt")).encode() + b"</conceptGrp><conc", None, "not well-formed"),
    ],
)
def test_the_wrong_file_is_refused_with_its_cause(content, declared, cause):
    with pytest.raises(InvalidInputError, match=cause):
        read_termbase(content, declared)


def test_the_editing_history_is_reported_as_left_out_and_not_as_kept():
    history = '<transacGrp><transac type="origination">anna</transac></transacGrp>'
    file = multiterm(history, language("DE", f"<termGrp><term>Amt</term>{history}</termGrp>"))
    assert file.unmapped_fields == []
    assert [(item.where, "not imported" in item.reason) for item in file.skipped] == [("transacGrp", True)]


def test_every_public_sample_imports_whole(data):
    for path in sorted((data / "terminology" / "formats").iterdir()):
        tree = etree.parse(path)
        entries = list(tree.iter("{*}conceptGrp", "{*}termEntry", "{*}conceptEntry"))
        written = [" ".join("".join(element.itertext()).split()) for element in tree.iter("{*}term")]
        file = read_termbase(path.read_bytes())
        assert len(file.concepts) == len(entries)
        assert sorted(term.text for c in file.concepts for term in c.terms) == sorted(filter(None, written))
        dropped = {etree.QName(each).localname for each in tree.iter("{*}transacGrp", "{*}termCompList", "{*}system")}
        assert len([item for item in file.skipped if item.where not in dropped]) == written.count("")
