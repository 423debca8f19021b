import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cotext.language.lexicon import frequencies
from cotext_terminology.checking.segments import SegmentCheck
from cotext_terminology.store.starter import read_starter
from cotext_terminology.termbase import GERMAN, ITALIAN, Concept, Status, System, Term, Termbase
from tests.terminology.glossary import termbase_of

# No contexts and no domains, as in a simple glossary.
TERMBASE = termbase_of("""
sostegno | it | amministratore di sostegno
sostegno | de | Sachwalter | ST
sostegno | de | Betreuer | DE
curatore | it | curatore
curatore | de | Beistand | ST
curatore | de | Pfleger | DE
tribunale | de | Landesgericht | ST
tribunale | de | Landgericht | DE
tribunale | de | Bezirksgericht | AT
camera | de | Handelskammer | ST
camera | de | Wirtschaftskammer | AT
camera | de | IHK | DE
codice | it | codice civile
codice | de | Zivilgesetzbuch | ST
codice | de | BGB | DE
contratto | de | Kollektivvertrag | ST
contratto | de | Tarifvertrag | DE
contratto | de | GAV | CH
datore | de | Arbeitgeber | ST
datore | de | Dienstgeber | AT
usufrutto | de | Fruchtgenuss | ST
usufrutto | de | Nießbrauch | DE
usufruttuario | de | Fruchtnießer | ST
usufruttuario | de | Nießbrauchsberechtigter | DE
deputati | de | Abgeordnetenkammer | ST
deputati | de | Bundestag | DE
apprendista | de | Lehrling | ST
apprendista | de | Auszubildender | DE
srl | de | GmbH | ST
srl | de | GesmbH | AT
canone | it | canone di locazione
canone | de | Mietzins | ST
canone | de | Kanon | ST | forbidden
""")


@pytest.fixture
def severities(check):
    async def of(text, termbase=TERMBASE):
        return [each.severity for each in await check(text, termbase=termbase) if each.severity != "ok"]

    return of


@pytest.mark.parametrize(
    "text",
    [
        "Der Tarifvertrag gilt ab Mai.",
        "Der Manteltarifvertrag wird in deutscher Sprache veröffentlicht.",
        "Der Nießbrauch erlischt.",
        "Die nießbrauchsberechtigte Mutter muss zustimmen.",
        "Das Landgericht Bozen ist zuständig.",
        "Das Bezirksgericht von Dorf Tirol ist zuständig.",
        "Die IHK Bozen lädt zum Fest ein.",
        "Der italienische Bundestag hat das Gesetz beschlossen.",
        "Der Dienstgeber zahlt Mitte Mai.",
        "Der Dienstgeber Peter Huber zahlt.",
        "Gemäß § 1456 BGB ist der Vertrag aufgelöst.",
        "Für die Gründung einer GesmbH ist ein Notar nötig.",
        "Der Antrag kann auch vom Vormund oder vom Betreuer unterzeichnet werden.",
        "Der Mieter zahlt dem Vermieter den Kanon monatlich.",
    ],
)
async def test_a_term_that_can_only_be_wrong_is_an_error(severities, text):
    assert await severities(text) == ["error"]


@pytest.mark.parametrize(
    "text",
    [
        "Der Dienstgeber, der in Österreich wohnt, zahlt den Beitrag.",
        "Der Dienstgeber erstattet die Kosten für Kurse in Österreich.",
        "In Österreich ist die Lage anders. Dort zahlt der Dienstgeber.",
        "Der Bundestag empfing eine Delegation aus Südtirol.",
        "Zuständig ist das Bezirksgericht Silz.",
        "Der Dienstgeber Karl Huber zahlt.",
        "Der Begriff „Tarifvertrag“ ist zu vermeiden.",
        "Der Kollektivvertrag (Tarifvertrag) gilt ab Mai.",
        "Betreuer",
        "Frau Kanon unterschreibt.",
    ],
)
async def test_a_doubtful_use_is_a_warning(severities, text):
    assert await severities(text) == ["warning"]


@pytest.mark.parametrize(
    "text",
    [
        "Die Gemeinde arbeitet mit der Wirtschaftskammer Tirol zusammen.",
        "Das Landgericht München I hat die Klage der Bozner Firma abgewiesen.",
        "Zuständig ist das LANDGERICHT MÜNCHEN.",
        "Zuständig ist das Bezirksgericht in St. Pölten.",
        "Das Münchner Landgericht und das Landgericht Berlin-Tegel sind uneins.",
        "Nach § 433 des deutschen BGB schuldet der Verkäufer die Übergabe.",
        "Der Vertrag unterliegt deutschem Recht, sodass das BGB gilt.",
        "In Österreich meldet der Dienstgeber jeden Beschäftigten an.",
        "Was in Deutschland Nießbrauch heißt, heißt in Südtirol Fruchtgenuss.",
    ],
)
async def test_a_foreign_body_or_law_keeps_its_name(severities, text):
    assert await severities(text) == []


@pytest.mark.parametrize(
    "text",
    [
        "Die Gemeinde sucht für das Sommerlager im Juli noch vier Betreuer.",
        "Die Pfleger füttern die Tiere zweimal am Tag.",
        "Das Gericht bestellt Anna Pfleger zur Vormundin.",
        "Den Zuschlag erhält laut Beschluss die Pfleger Bau GmbH.",
        "Die auszubildenden Hunde verbringen eine Woche am Berg.",
        "Der Auftrag geht an die Huber Holzbau GesmbH.",
        "Der Gemeinsame Ausschuss für Verkehr (GAV) schließt den Vertrag. Der GAV haftet nach dem Gesetz.",
    ],
)
async def test_an_everyday_sense_a_name_and_another_abbreviation_are_no_fault(severities, text):
    assert await severities(text) == []


async def test_the_terms_of_other_sentences_do_not_change_a_verdict(severities):
    others = "Der Arbeitgeber zahlt dem Lehrling den Mietzins laut Kollektivvertrag. " * 5
    assert await severities(others + "Die Gemeinde sucht für das Sommerlager im Juli noch vier Betreuer.") == []


async def test_a_termbase_that_faults_very_many_everyday_words_warns_of_every_use(severities):
    words = [word.capitalize() for word in list(frequencies(GERMAN))[9000:9300] if word.isalpha()]
    others = tuple(Concept(word, (Term(word, GERMAN, (System.DE,)),)) for word in words)
    termbase = Termbase("own", 1, (*TERMBASE.concepts, *others))
    assert await severities("Im Juli sucht die Gemeinde noch vier Betreuer.", termbase) == ["warning"]


async def test_a_use_near_the_concept_is_not_passed_over_for_want_of_contexts(severities):
    termbase = termbase_of("""
curatore | it | curatore
curatore | de | Beistand | ST
curatore | de | Kurator | AT
""")
    assert await severities(
        "Der Kurator vertritt das Kind, wenn ein Interessenkonflikt mit den Eltern besteht.", termbase
    )


@pytest.mark.parametrize(
    ("text", "is_flagged"),
    [
        ("Die Lernenden stehen im Mittelpunkt des Unterrichts.", False),
        ("Der Betrieb schließt mit dem Lernenden einen Lehrvertrag ab.", True),
    ],
)
async def test_the_starter_tells_a_pupil_from_an_apprentice(severities, text, is_flagged):
    assert bool(await severities(text, read_starter().termbase("starter"))) == is_flagged


async def test_a_paragraph_on_foreign_law_does_not_excuse_the_next(severities):
    assert await severities("In Österreich zahlt der Dienstgeber.\n\nDer Dienstgeber zahlt.") == ["error"]


async def test_a_concepts_contexts_tell_its_sense_from_another_official_one(severities):
    contexts = ("Der Gläubiger betreibt die Zwangsvollstreckung in das Vermögen des Schuldners.",)
    terms = Term("esecuzione forzata", ITALIAN), Term("Zwangsvollstreckung", GERMAN, (System.ST,), contexts=contexts)
    termbase = Termbase("own", 1, (Concept("esecuzione", (*terms, Term("Exekution", GERMAN, (System.AT,)))),))
    assert await severities("Zahlt der Schuldner nicht, wird die Exekution eingeleitet.", termbase) == ["error"]
    assert await severities("Die Gedenktafel erinnert an die Exekution von 23 Gefangenen.", termbase) == []


async def test_a_forbidden_word_is_flagged_even_in_an_everyday_sense(severities):
    right = Term("Mietzins", GERMAN, (System.ST,), contexts=("Der Mieter zahlt jeden Monat den Mietzins.",))
    termbase = Termbase("own", 1, (Concept("canone", (right, Term("Kanon", GERMAN, (System.ST,), Status.DEPRECATED))),))
    assert await severities("Der Chor singt am Sonntag einen Kanon.", termbase) == ["warning"]


PIECES = [*" \n.,-(„“", "\n\n", " in ", "Wien", "deutschen ", "Landgericht", "Betreuer", "GAV", "Anna ", "St. "]


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=12).map("".join), min_size=2, max_size=2))
async def test_a_texts_findings_do_not_depend_on_the_other_texts_of_the_request(checker, texts):
    index = await checker.index(TERMBASE)
    together, alone = [SegmentCheck(text) for text in texts], SegmentCheck(texts[1])
    await checker.check(index, together)
    await checker.check(index, [alone])
    assert together[1].findings == alone.findings
