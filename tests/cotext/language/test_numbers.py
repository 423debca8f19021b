from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cotext.language.numbers import Certainty, Unit, in_base_unit, numbers_in


def read(text, language):
    return [(each.value, each.unit) for each in numbers_in(text, language) if each.certainty > Certainty.POSSIBLE]


@pytest.mark.parametrize(
    ("italian", "german", "value", "unit"),
    [
        ("euro 1.500,00", "1 500,- €", 1500, Unit.EURO),
        ("millecinquecento euro", "EUR 1'500.–", 1500, Unit.EURO),
        ("1,5 milioni di euro", "1,5 Mio. Euro", 1_500_000, Unit.EURO),
        ("30 mila lire", "dreißigtausend Lire", 30_000, Unit.LIRA),
        ("giorni trenta", "dreißigtägige", 30, Unit.DAY),
        ("dieci giorni lavorativi", "10 Werktage", 10, Unit.WORKING_DAY),
        ("triennale", "Dreijahresplan", 3, Unit.YEAR),
        ("vent'anni", "20 aufeinanderfolgende Jahre", 20, Unit.YEAR),
        ("ultrasessantacinquenne", "65-Jährige", 65, Unit.YEAR),
        ("due anni e mezzo", "zweieinhalb Jahre", Fraction(5, 2), Unit.YEAR),
        ("semestre", "sechsmonatig", 6, Unit.MONTH),
        ("lo 0,76 per cento", "0,76 v. H.", Fraction(76, 100), Unit.PERCENT),
        ("due terzi", "Zweidrittelmehrheit", Fraction(2, 3), None),
        ("ore 9.30", "9:30 Uhr", Fraction(93, 10), Unit.HOUR),
        ("110 metri quadrati", "110 m2", 110, Unit.SQUARE_METRE),
        ("il secondo comma", "Abs. 2", 2, Unit.PARAGRAPH),
        ("Titolo V", "5. Titel", 5, Unit.DIVISION),
        ("lettera c)", "Buchstabe c", 3, Unit.LETTER),
    ],
)
def test_each_language_writes_the_same_number_in_its_own_way(italian, german, value, unit):
    assert read(italian, "it") == read(german, "de") == [(value, unit)]


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("1° febbraio 2024", "it"),
        ("primo febbraio 2024", "it"),
        ("01/02/2024", "it"),
        ("1. Feber 2024", "de"),
        ("1. Feb. 2024", "de"),
        ("1. 2. 2024", "de"),
        ("2024-02-01", "de"),
    ],
)
def test_a_date_is_a_day_a_month_and_a_year(text, language):
    assert set(read(text, language)) == {(1, Unit.DAY_OF_DATE), (2, Unit.MONTH_OF_DATE), (2024, Unit.YEAR_OF_DATE)}


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Secondo i terzi, prima della firma sei tu a scrivere una lettera a mano.", "it"),
        ("Ein Dritter lässt im Zweifel die Eintragung eines Einkommens außer Acht.", "de"),
    ],
)
def test_words_that_only_look_like_numbers_are_at_most_possible_ones(text, language):
    assert read(text, language) == []


def test_bis_is_an_inserted_article_or_the_middle_of_a_range():
    assert read("Artikel 14-bis", "de") == [(14, Unit.ARTICLE), (2, Unit.INSERTION)]
    assert read("von 14 bis 16 Jahren", "de") == read("da 14 a 16 anni", "it") == [(14, Unit.YEAR), (16, Unit.YEAR)]


def test_a_short_year_may_be_of_either_century():
    assert numbers_in("81/08", "it")[1].values == (8, 1908, 2008)


def test_a_year_is_twelve_months_but_a_month_is_not_thirty_days():
    assert in_base_unit(Fraction(1), Unit.YEAR) == in_base_unit(Fraction(12), Unit.MONTH)
    assert in_base_unit(Fraction(1), Unit.MONTH) != in_base_unit(Fraction(30), Unit.DAY)


@given(st.integers(0, 10**12), st.integers(0, 99), st.sampled_from([".", " ", "\u00a0", "'", ""]))
def test_an_amount_is_read_with_any_thousands_separator(euros, cents, separator):
    written = f"{euros:,}".replace(",", separator) + f",{cents:02} Euro"
    assert read(written, "de") == [(euros + Fraction(cents, 100), Unit.EURO)]


PIECES = [
    "0",
    "1",
    "31",
    "٣",
    "²",
    ".",
    ",",
    "/",
    "-",
    " ",
    "e mezzo",
    "terzo",
    "zero",
    "null",
    "tel",
    "halb",
    "bis",
    "İ",
]


@given(st.text() | st.lists(st.sampled_from(PIECES)).map("".join), st.sampled_from(["it", "de"]))
def test_numbers_come_in_order_and_never_overlap(text, language):
    edges = [edge for number in numbers_in(text, language) for edge in (number.start, number.end)]
    assert edges == sorted(edges)
    assert all(0 <= edge <= len(text) for edge in edges)


def test_a_run_of_digits_may_have_any_length():
    assert numbers_in("7" * 10_000, "de")[-1].end == 10_000
