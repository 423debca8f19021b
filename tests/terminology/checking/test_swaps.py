"""Two right terms that have changed places. The sentences are model-written."""

import pytest

from tests.terminology.glossary import termbase_of

NAMES = {
    "giunta comunale": "Gemeindeausschuss",
    "consiglio comunale": "Gemeinderat",
    "giunta provinciale": "Landesregierung",
    "sindaco": "Bürgermeister",
    "segretario comunale": "Gemeindesekretär",
    "locatore": "Vermieter",
    "conduttore": "Mieter",
    "lavoratore": "Arbeitnehmer",
    "trattamento di fine rapporto": "Abfertigung",
    "legge provinciale": "Landesgesetz",
    "legge regionale": "Regionalgesetz",
    "regolamento di esecuzione": "Durchführungsverordnung",
}
TERMBASE = termbase_of("\n".join(f"{de} | it | {it}\n{de} | de | {de} | ST" for it, de in NAMES.items()))

# A source, a translation in which two terms have changed places, and that translation corrected.
SWAPPED = [
    (
        "Il locatore consegna le chiavi e il conduttore paga il canone.",
        "Der Vermieter zahlt den Mietzins und der Mieter übergibt die Schlüssel.",
        "Der Mieter zahlt den Mietzins und der Vermieter übergibt die Schlüssel.",
    ),
    (
        "La giunta comunale propone e il consiglio comunale approva.",
        "Der Gemeinderat schlägt vor und der Gemeindeausschuss genehmigt.",
        "Der Gemeindeausschuss schlägt vor und der Gemeinderat genehmigt.",
    ),
    (
        "Il sindaco nomina il segretario comunale.",
        "Der Gemeindesekretär ernennt den Bürgermeister.",
        "Der Bürgermeister ernennt den Gemeindesekretär.",
    ),
    (
        "Il segretario comunale è nominato dal sindaco.",
        "Der Gemeindesekretär ernennt den Bürgermeister.",
        "Der Bürgermeister ernennt den Gemeindesekretär.",
    ),
    (
        "Il segretario comunale è nominato dal sindaco.",
        "Der Bürgermeister wird vom Gemeindesekretär ernannt.",
        "Der Gemeindesekretär wird vom Bürgermeister ernannt.",
    ),
    (
        "Alla fine del contratto il conduttore restituisce le chiavi al locatore.",
        "Am Ende des Vertrages gibt der Vermieter dem Mieter die Schlüssel zurück.",
        "Am Ende des Vertrages gibt der Mieter dem Vermieter die Schlüssel zurück.",
    ),
    (
        "Su richiesta del conduttore il giudice dispone l'audizione del locatore.",
        "Auf Antrag des Vermieters ordnet der Richter die Anhörung des Mieters an.",
        "Auf Antrag des Mieters ordnet der Richter die Anhörung des Vermieters an.",
    ),
    (
        "Si applicano la legge provinciale n. 9/2018 e la legge regionale n. 2/1997.",
        "Es gelten das Regionalgesetz Nr. 9/2018 und das Landesgesetz Nr. 2/1997.",
        "Es gelten das Landesgesetz Nr. 9/2018 und das Regionalgesetz Nr. 2/1997.",
    ),
    (
        "La giunta provinciale informa il consiglio comunale.",
        "Der Gemeinderat informiert die Landesregierung.",
        "Die Landesregierung informiert den Gemeinderat.",
    ),
    (
        "Il locatore consegna le chiavi al conduttore e il conduttore paga il canone al locatore.",
        "Der Vermieter übergibt dem Mieter die Schlüssel und der Vermieter zahlt dem Mieter den Zins.",
        "Der Vermieter übergibt dem Mieter die Schlüssel und der Mieter zahlt dem Vermieter den Zins.",
    ),
]


@pytest.mark.parametrize(("source", "wrong", "right"), SWAPPED)
async def test_swapped_terms_are_errors_whose_edits_put_them_back(check, source, wrong, right):
    faults = [finding for finding in await check(wrong, source, termbase=TERMBASE) if finding.severity != "ok"]
    assert [(finding.verdict, finding.severity) for finding in faults] == [("swapped", "error")] * 2
    for edit in reversed([edit for finding in faults for edit in finding.edits]):
        wrong = wrong[: edit.start] + edit.text + wrong[edit.end :]
    assert wrong == right


@pytest.mark.parametrize(
    ("source", "text"),
    [
        *((source, right) for source, _, right in SWAPPED),
        ("Il sindaco nomina il segretario comunale.", "Der Gemeindesekretär wird vom Bürgermeister ernannt."),
        ("Il sindaco nomina il segretario comunale.", "Den Gemeindesekretär ernennt der Bürgermeister."),
        (
            "La giunta provinciale approva il regolamento di esecuzione.",
            "Die Durchführungsverordnung genehmigt die Landesregierung.",
        ),
        ("Spetta al sindaco nominare il segretario comunale.", "Der Bürgermeister ernennt den Gemeindesekretär."),
        ("Presiede il consiglio comunale il sindaco.", "Der Bürgermeister leitet den Gemeinderat."),
        ("Se il conduttore non paga, il locatore recede.", "Der Vermieter tritt zurück, wenn der Mieter nicht zahlt."),
        ("Il conduttore riceve le chiavi dal locatore.", "Der Vermieter übergibt dem Mieter die Schlüssel."),
        ("Il conduttore concorda la data con il locatore.", "Der Vermieter vereinbart das Datum mit dem Mieter."),
        ("Il trattamento di fine rapporto spetta al lavoratore.", "Der Arbeitnehmer erhält die Abfertigung."),
        (
            "Il sindaco vigila sui lavoratori aventi domicilio presso il locatore.",
            "Der Bürgermeister überwacht die beim Vermieter ansässigen Arbeitnehmer.",
        ),
        ("Sia il locatore sia il conduttore firmano.", "Sowohl der Mieter als auch der Vermieter unterschreiben."),
        (
            "Alla seduta partecipano il sindaco e il segretario comunale.",
            "An der Sitzung nehmen der Gemeindesekretär und der Bürgermeister teil.",
        ),
        (
            "Su richiesta del conduttore il giudice dispone l'audizione del locatore.",
            "Der Richter ordnet die Anhörung des Vermieters auf Antrag des Mieters an.",
        ),
        (
            "Se il conduttore non paga il locatore, il locatore può citare il conduttore.",
            "Der Vermieter kann den Mieter verklagen, wenn der Mieter den Vermieter nicht bezahlt.",
        ),
    ],
)
async def test_another_order_with_the_same_meaning_is_right(check, source, text):
    findings = await check(text, source, termbase=TERMBASE)
    assert {finding.severity for finding in findings if finding.concept} == {"ok"}


@pytest.mark.parametrize(
    ("source", "wrong", "right"),
    [
        (
            "Il medico informa il paziente sui rischi.",
            "Der Patient informiert den Arzt über die Risiken.",
            "Der Patient wird vom Arzt über die Risiken informiert.",
        ),
        (
            "La banca comunica al locatore ogni modifica.",
            "Der Vermieter teilt der Bank jede Änderung mit.",
            "Dem Vermieter teilt die Bank jede Änderung mit.",
        ),
        (
            "Il credito del locatore verso il conduttore è garantito.",
            "Die Forderung des Mieters gegen den Vermieter ist gesichert.",
            "Die Forderung des Vermieters gegen den Mieter ist gesichert.",
        ),
    ],
)
async def test_a_swap_of_unlisted_parties_or_of_complements_is_found(check, source, wrong, right):
    for text, verdicts in ((wrong, ["swapped"] * 2), (right, [])):
        findings = await check(text, source, termbase=TERMBASE)
        assert [finding.verdict for finding in findings if finding.severity != "ok"] == verdicts


async def test_a_swap_of_unlisted_parties_is_a_warning_that_names_no_concept_and_is_not_scored(check):
    findings = await check("Der Patient informiert den Arzt.", "Il medico informa il paziente.", termbase=TERMBASE)
    assert [(each.severity, each.concept, each.scored) for each in findings] == [("warning", None, False)] * 2
