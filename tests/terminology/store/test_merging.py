import pytest

from cotext_terminology.formats.termbases.export import write_termbase
from cotext_terminology.formats.termbases.reading import read_termbase
from cotext_terminology.store.merging import Merge
from cotext_terminology.store.starter import read_starter

STORED = read_termbase(
    b"""concept,language,term,system,status,context,domain,source
1,it,giunta comunale,,,,councils,
1,it,giunta municipale,,,,,
1,de,Gemeindeausschuss,ST,standardised,Der Gemeindeausschuss tagt.,,Art. 53
1,de,Gemeindevorstand,AT|DE,,,,
1,de,Gemeindejunta,ST,deprecated,,,
2,it,causa,,,,procedure,
2,de,Rechtsstreit,ST,,,,
3,it,causa,,,,obligations,
3,de,Rechtsgrund,ST,,,,
atto,it,azione,,,,,
atto,de,Klage,ST,,,,
"""
).concepts
LONG = "concept,language,term,system,status\n"


def merged(table, stored=STORED):
    """The German and Italian terms of each concept that differs, and the remarks. Merging again must change nothing."""
    file = read_termbase(table.encode())
    merge = Merge(stored, file.concepts, file.own_ids)
    assert Merge(merge.concepts, file.concepts, file.own_ids).concepts == merge.concepts
    changed = {each.id: sorted(map(described, each.terms)) for each in merge.concepts if each not in stored}
    return changed, " ".join(f"{remark.where}: {remark.reason}" for remark in merge.remarks)


def described(term):
    return " ".join(filter(None, [term.text, "|".join(term.systems), term.status]))


def test_a_file_that_says_less_takes_nothing_away():
    assert merged("it,ST\nGiunta comunale,Gemeindeausschuss") == ({}, "")


def test_a_files_terms_replace_those_of_their_column_and_the_report_says_so():
    changed, remarks = merged("it,AT\ngiunta municipale,Stadtsenat")
    assert changed["1"] == [
        "Gemeindeausschuss ST standardised",
        "Gemeindejunta ST deprecated",
        "Gemeindevorstand DE",
        "Stadtsenat AT",
        "giunta comunale",
        "giunta municipale",
    ]
    assert remarks == 'concept "1": The file\'s terms replace "Gemeindevorstand" (AT).'


def test_a_restated_term_keeps_its_fields():
    file = read_termbase(b"id,it,ST,definition\n1,giunta comunale,Gemeindeausschuss,Leitet die Gemeinde.")
    concept = Merge(STORED, file.concepts, file.own_ids).concepts[0]
    assert STORED[0].terms[2] in concept.terms
    assert (concept.domains, concept.definitions[0].text) == (("councils",), "Leitet die Gemeinde.")


def test_an_own_id_decides_even_where_the_italian_term_changes():
    changed, remarks = merged("id,it,ST\n2,lite,Rechtsstreit\n7,causa,Ursache")
    assert changed == {"2": ["Rechtsstreit ST", "lite"], "7": ["Ursache ST", "causa"]}
    assert all(part in remarks for part in ['replace "causa" (it)', 'concept "7": It is added as another sense'])


def test_an_own_id_of_an_unrelated_concept_is_pointed_out():
    assert "has none of its terms" in merged("id,it,ST\n2,ufficio,Amt")[1]


def test_a_made_up_id_is_no_id():
    assert merged("it,ST\natto,Akt") == ({"atto-2": ["Akt ST", "atto"]}, "")


@pytest.mark.parametrize(
    ("table", "concept_id"),
    [
        ("it,ST,AT\ncausa,Rechtsgrund,Titel", "3"),
        ("it,ST,domain\ncausa,Rechtssache,Procedure", "2"),
        ("it,ST\ncausa,Ursache", "causa"),
        ("it,ST,domain\ngiunta comunale,Stadtregierung,history", "giunta comunale"),
    ],
)
def test_a_homonym_is_told_by_its_german_term_or_its_domain_and_is_else_a_new_sense(table, concept_id):
    changed, remarks = merged(table)
    assert (list(changed), "another sense" in remarks) == ([concept_id], not concept_id.isdigit())


def test_two_translations_of_one_term_do_not_overwrite_each_other():
    changed, _ = merged("it,ST,st_variants\nazione,Aktie,\nazione,Klage,")
    assert changed == {"azione": ["Aktie ST", "azione"]}


def test_a_status_that_changes_is_taken_over():
    changed, remarks = merged(f"{LONG}1,de,Gemeindejunta,ST,\n1,de,Gemeindeausschuss,ST,obsolete")
    assert {"Gemeindejunta ST", "Gemeindeausschuss ST obsolete"} < set(changed["1"])
    assert '"Gemeindejunta" is no longer deprecated' in remarks


@pytest.mark.parametrize("file_format", ["tbx", "csv"])
def test_merging_an_export_changes_nothing(file_format):
    starter = read_starter().termbase("starter")
    assert merged(write_termbase(starter, file_format).decode(), starter.concepts) == ({}, "")
