import pytest

from tests.terminology.glossary import brief


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Der Gemeinderat tagt.", ["Gemeinderat consiglio standardised ok"]),
        ("Der Gemeindevorstand tagt.", ["Gemeindevorstand giunta foreign error"]),
        ("Die elterliche Gewalt endet.", ["elterliche Gewalt potesta obsolete error"]),
        ("Die DPI sind zu tragen.", ["DPI dpi untranslated warning"]),
        ("Die Firma zahlt.", []),
        ("Gemeinderat Lana – Consiglio comunale di Lana", ["Gemeinderat consiglio standardised ok"]),
        ("Consiglio comunale/Gemeinderat", ["Gemeinderat consiglio standardised ok"]),
        ("Gemeinderat – DPI", ["Gemeinderat consiglio standardised ok", "DPI dpi untranslated warning"]),
        ("Il datore di lavoro consegna i DPI al personale.", []),
    ],
)
@pytest.mark.parametrize("source", [None, " "])
async def test_without_a_source_a_term_that_can_only_be_wrong_is_an_error(check, text, source, expected):
    assert brief(await check(text, source)) == expected


async def test_a_named_concept_is_looked_for_without_a_source(check):
    assert brief(await check("Der Chef zahlt.", concepts=["datore"])) == ["None datore missing warning"]
    assert brief(await check("Der Gemeinderat tagt.", concepts=["giunta"])) == ["Gemeinderat giunta foreign warning"]
