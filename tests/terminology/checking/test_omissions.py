import pytest

from tests.terminology.glossary import brief


@pytest.mark.parametrize(
    ("source", "text", "expected"),
    [
        ("Scrivere alla C.P. 45 di Trento", "An das Postfach 45 in Trient schreiben", []),
        ("Serve il decreto del Presidente della Repubblica.", "Es gilt das DPR.", ["None dpr missing warning"]),
        ("Il datore di lavoro paga.", "Der Chef zahlt.", ["None datore missing error"]),
        ("Il datore di lavoro paga.", "Der Arbeitgeberverband zahlt.", ["None datore missing error"]),
        ("Gli obblighi del datore di lavoro", "Die Arbeitgeberpflichten", ["None datore missing warning"]),
        ("Il comune paga.", "Die Stadt zahlt.", ["None comune missing warning"]),
        ("Lo sfratto è eseguito.", "Der Rauswurf erfolgt.", ["None sfratto missing error"]),
        ("I DPI servono.", "Die persönliche Schutzausrüstung hilft.", ["None dpi missing warning"]),
        ("La responsabilità genitoriale", "Die elterliche volle Verantwortung", ["None potesta missing warning"]),
        ("Detrarre l'IVA.", "Der MwSt.-Abzug", ["None iva missing warning"]),
        ("La giunta comunale vota.", "Der Gemeindenausschuss stimmt ab.", ["None giunta missing warning"]),
        ("I DPI servono.", "Persönliche Schutzausrüstung (DPI) hilft.", ["None dpi missing warning"]),
        (
            "Chi deve scontare una pena detentiva per qualsiasi motivo va in una casa di reclusione.",
            "Wer eine Freiheitsstrafe verbüßen muss, aus welchem Grund auch immer, kommt in eine Strafanstalt.",
            ["None reclusione missing warning"],
        ),
        ("Il datore di lavoro committente paga.", "Der Auftraggeber zahlt.", ["None datore missing warning"]),
        ("L'arresto avviene.", "Die Anhaltung auf frischer Tat erfolgt.", ["None arresto missing warning"]),
    ],
)
async def test_a_missing_term_is_as_grave_as_it_is_sure(check, source, text, expected):
    assert brief(await check(text, source)) == expected


@pytest.mark.parametrize(
    "source",
    [
        "La seduta è rinviata a causa del maltempo.",
        "I due hanno un giardino in comune.",
        "Le parti comuni vanno pulite.",
        "La tutela della salute è un dovere.",
        "Norme per la tutela dell’ambiente",
        "Il rilascio del certificato è gratuito.",
        "Serve il rilascio di una nuova patente.",
        "La causa dell'incendio è ignota.",
    ],
)
async def test_an_everyday_use_requires_no_term(check, source):
    assert await check("So steht es geschrieben.", source) == []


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
