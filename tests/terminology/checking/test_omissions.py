import pytest

from cotext_terminology.checking.checker import check_by_words
from cotext_terminology.checking.segments import SegmentCheck
from cotext_terminology.matching.index import Matcher, TermIndex
from tests.terminology.glossary import brief, termbase_of

TERMS = {
    "risarcimento del danno": "Schadenersatz",
    "revoca": "Widerruf",
    "risoluzione": "Aufhebung",
    "affidamento diretto": "Direktvergabe",
    "responsabile del procedimento": "Verfahrensverantwortlicher",
    "fideiussione": "Bürgschaft",
    "IVA": "Mehrwertsteuer",
    "aliquota": "Steuersatz",
    "comune": "Gemeinde",
    "richiedente": "Antragsteller",
    "insegnante": "Lehrer",
    "difensore civico": "Volksanwalt",
    "legge provinciale": "Landesgesetz",
    "decreto-legge": "Gesetzesdekret",
    "decreto legislativo": "gesetzesvertretendes Dekret",
    "datore di lavoro": "Arbeitgeber",
    "acquirente": "Käufer",
    "medico competente": "Betriebsarzt",
    "spese processuali": "Verfahrenskosten",
    "vincolo sociale": "Sozialbindung",
    "sanzione pecuniaria": "Geldbuße",
    "notaio": "Notar",
    "d'ufficio": "von Amts wegen",
    "Presidente della Repubblica": "Staatspräsident",
    "c.c.": "ZGB",
    "DPI": "PSA",
}
OWN = termbase_of(
    "\n".join(f"c{n} | it | {italian}\nc{n} | de | {german} | ST" for n, (italian, german) in enumerate(TERMS.items()))
)


def missing(findings):
    return [each.severity for each in findings if each.verdict == "missing" and each.concept]


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("È tenuto al risarcimento del danno.", "Er muss den Schaden ersetzen."),
        ("È disposta la revoca del contributo.", "Der Beitrag wird widerrufen."),
        ("Il giudice pronuncia la risoluzione del contratto.", "Das Gericht hebt den Vertrag auf."),
        ("L'ente procede mediante affidamento diretto.", "Die Körperschaft vergibt den Auftrag direkt."),
        ("Il responsabile del procedimento è il segretario.", "Für das Verfahren verantwortlich ist der Sekretär."),
        ("Occorre l'autentica del notaio.", "Die notarielle Beglaubigung ist nötig."),
        ("Serve una fideiussione bancaria.", "Eine Bankbürgschaft ist nötig."),
        ("La fideiussione scade.", "Die Bankbürgschaft läuft ab."),
        ("L'aliquota IVA aumenta.", "Der Mehrwertsteuersatz steigt."),
        ("Il Comune di Brunico paga.", "Die Stadtgemeinde Bruneck zahlt."),
        ("Gli obblighi del datore di lavoro", "Die Arbeitgeberpflichten"),
        ("Il richiedente firma.", "Die antragstellende Person unterschreibt."),
        ("I richiedenti firmano.", "Die Antragstellenden unterschreiben."),
        ("Il richiedente allega la ricevuta.", "Wer den Antrag stellt, legt die Quittung bei."),
        ("L'insegnante corregge i compiti.", "Die Lehrkraft korrigiert die Aufgaben."),
        ("Il difensore civico riceve una copia.", "Die Volksanwaltschaft erhält eine Kopie."),
        ("Lo prevede una legge provinciale.", "Das sieht ein Gesetz des Landes vor."),
        ("Si applica la legge provinciale n. 5.", "Es gilt das LG Nr. 5."),
        ("Si applica l'art. 5 c.c.", "Es gilt Art. 5 des Zivilgesetzbuches."),
    ],
)
async def test_a_term_may_be_rendered_in_another_shape(check, source, text):
    assert missing(await check(text, source, termbase=OWN)) == []
    assert missing(check_by_words(Matcher(TermIndex(OWN)), SegmentCheck(text, source)).findings) == []


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("Il datore di lavoro paga.", "Der Arbeitgeberverband zahlt."),
        ("L'acquirente acquista la casa.", "Der Kunde kauft das Haus."),
        ("Il Comune cura le strade comunali.", "Die Ortschaft pflegt die Gemeindestraßen."),
        ("Il decreto-legge perde efficacia.", "Das gesetzesvertretende Dekret wird unwirksam."),
        ("La sanzione pecuniaria è notificata.", "Der Bußgeldbescheid wird zugestellt."),
        ("La legge provinciale vale in tutto il paese.", "Das Provinzgesetz gilt, und zwar im ganzen Land."),
        ("Il vincolo sociale dura dieci anni.", "Die soziale Bindung dauert zehn Jahre."),
    ],
)
async def test_the_stems_of_a_term_in_another_word_do_not_render_it(check, source, text):
    assert any(each.severity != "ok" for each in await check(text, source, termbase=OWN))


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("Sono escluse le spese per materiale d'ufficio.", "Ausgaben für Büromaterial sind ausgeschlossen."),
        ("Arriva il Presidente della Repubblica federale.", "Das deutsche Staatsoberhaupt kommt."),
        ("Il terreno si trova in C.C. Gries.", "Das Grundstück liegt in der KG Gries."),
        ("Si paga sul c.c. postale.", "Man zahlt auf das Postkonto."),
        ("Le foto hanno 300 dpi.", "Die Fotos haben 300 Punkte je Zoll."),
    ],
)
async def test_part_of_a_longer_name_and_another_reading_require_no_term(check, source, text):
    assert missing(await check(text, source, termbase=OWN)) == []


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("La seduta è rinviata a causa del maltempo.", "Die Sitzung wird wegen des Unwetters vertagt."),
        ("I due hanno un giardino in comune.", "Die beiden teilen sich einen Garten."),
        ("Le parti comuni vanno pulite.", "Die gemeinschaftlichen Teile sind zu reinigen."),
        ("La tutela della salute è un dovere.", "Der Schutz der Gesundheit ist eine Pflicht."),
        ("Norme per la tutela dell’ambiente", "Bestimmungen zum Umweltschutz"),
        ("La causa dell'incendio è ignota.", "Die Ursache des Brandes ist unbekannt."),
        ("Scrivere alla C.P. 45 di Trento", "An das Postfach 45 in Trient schreiben"),
    ],
)
async def test_an_everyday_use_requires_no_term(check, source, text):
    assert await check(text, source) == []


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("Serve il decreto del Presidente della Repubblica.", "Es gilt das DPR."),
        ("I DPI servono.", "Die persönliche Schutzausrüstung hilft."),
        ("I DPI servono.", "Persönliche Schutzausrüstung (DPI) hilft."),
        ("La responsabilità genitoriale", "Die elterliche volle Verantwortung"),
        ("Detrarre l'IVA.", "Der MwSt.-Abzug"),
    ],
)
async def test_a_term_may_be_abbreviated_spelled_out_or_interrupted(check, source, text):
    assert missing(await check(text, source)) == []


@pytest.mark.parametrize(
    ("source", "text", "expected"),
    [
        ("Il datore di lavoro paga.", "Der Chef zahlt.", ["None datore missing error"]),
        ("Il comune paga.", "Die Stadt zahlt.", ["None comune missing warning"]),
        ("Lo sfratto è eseguito.", "Der Rauswurf erfolgt.", ["None sfratto missing error"]),
        ("La giunta comunale vota.", "Der Gemeindenausschuss stimmt ab.", ["None giunta missing warning"]),
        ("Il datore di lavoro committente paga.", "Der Auftraggeber zahlt.", ["None datore missing warning"]),
    ],
)
async def test_a_missing_term_is_as_grave_as_it_is_sure(check, source, text, expected):
    assert brief(await check(text, source)) == expected


async def test_the_head_of_a_term_alone_is_only_a_warning(check):
    findings = await check("Der Verlierer trägt die Kosten.", "Chi perde paga le spese processuali.", termbase=OWN)
    assert missing(findings) == ["warning"]


async def test_a_domain_or_a_named_concept_makes_a_common_word_sure(check):
    text, source = "Die Obhut endet.", "La tutela del minore cessa."
    assert brief(await check(text, source)) == ["None tutela missing warning"]
    assert brief(await check(text, source, domain="Family Law")) == ["None tutela missing error"]
    assert brief(await check(text, source, concepts=["tutela"])) == ["None tutela missing error"]


async def test_a_missing_term_has_no_place_but_names_its_source_and_remedy(check):
    [finding] = await check("Der Chef zahlt.", "Paga il datore di lavoro.")
    assert (finding.start, finding.end, finding.text) == (None, None, None)
    assert (finding.source_span.start, finding.source_span.end) == (8, 24)
    assert finding.replacements == ["Arbeitgeber"]


async def test_the_message_names_the_words_in_the_place_of_the_term(check):
    text, source = "Der zuständige Arzt untersucht das Personal.", "Il medico competente visita il personale."
    [finding] = await check(text, source, termbase=OWN)
    assert '"zuständige Arzt"' in finding.message
