"""What a number measures or labels, and the German and Italian words for that."""

import re
from enum import Enum, auto
from fractions import Fraction
from functools import lru_cache


class Unit(Enum):
    MINUTE = auto()
    HOUR = auto()
    DAY = auto()
    WORKING_DAY = auto()
    WEEK = auto()
    MONTH = auto()
    YEAR = auto()
    CENT = auto()
    EURO = auto()
    LIRA = auto()
    FRANC = auto()
    DOLLAR = auto()
    PERCENT = auto()
    PER_MILLE = auto()
    CENTIMETRE = auto()
    METRE = auto()
    KILOMETRE = auto()
    SQUARE_METRE = auto()
    HECTARE = auto()
    CUBIC_METRE = auto()
    KILOGRAM = auto()
    QUINTAL = auto()
    TONNE = auto()
    DAY_OF_DATE = auto()
    MONTH_OF_DATE = auto()
    YEAR_OF_DATE = auto()
    WEEKDAY = auto()
    ARTICLE = auto()
    PARAGRAPH = auto()
    SERIAL = auto()
    DIVISION = auto()
    LETTER = auto()
    INSERTION = auto()
    """The bis, ter or quater of a provision that was put in later."""


# The Italian words, and then the German ones, in folded spelling. A German compound has the unit of its last part.
_MEASURES = {
    Unit.MINUTE: ("minut[oi]|min", r"minuten?|minütig\w*|min"),
    Unit.HOUR: ("or[ae]", r"\w*stunden?|stündig\w*|std|uhr"),
    Unit.DAY: ("giorn[oi]|giornat[ae]|gg", r"(?:kalender|urlaubs|ferien)?tag(?:e[ns]?)?|t[aä]gig\w*|tage\w+"),
    Unit.WORKING_DAY: (r"giorn\w+ (?:lavorativ|ferial)\w", "(?:werk|arbeits)tag(?:e[ns]?)?"),
    Unit.WEEK: ("settiman[ae]", r"\w*wochen?|wöchig\w*|wochenfrist"),
    Unit.MONTH: ("mes[ei]|mensilità", r"\w*monat(?:e[ns]?|s)?|monatig\w*|monats\w+"),
    Unit.YEAR: ("ann[oi]|annualità", r"\w*jahr(?:e[ns]?|s)?|jährig\w*|jahres\w+"),
    Unit.CENT: ("centesim[oi]|cent", "cents?"),
    Unit.EURO: ("euro?|€", "euro?|€"),
    Unit.LIRA: ("lir[ae]", "lir[ae]"),
    Unit.FRANC: ("franchi|chf", "franken|chf"),
    Unit.DOLLAR: (r"dollar[oi]|usd|\$", r"dollar|usd|\$"),
    Unit.PERCENT: ("%|percento|per cento|punt[oi] percentual[ei]", r"%|prozent\w*|vom hundert|v h"),
    Unit.PER_MILLE: ("‰|per mille", "‰|promille|vom tausend"),
    Unit.CENTIMETRE: ("centimetr[oi]|cm", "zentimetern?|cm"),
    Unit.METRE: ("metr[oi]|m", "metern?|m"),
    Unit.KILOMETRE: ("chilometr[oi]|km", "kilometern?|km"),
    Unit.SQUARE_METRE: ("metr[oi] quadr(?:at)?[oi]|mq|m[2²]", "quadratmetern?|qm|m[2²]"),
    Unit.HECTARE: ("ettar[oi]", "hektar(?:en?)?|ha"),
    Unit.CUBIC_METRE: ("metr[oi] cub[oi]|mc|m[3³]", "kubikmetern?|m[3³]"),
    Unit.KILOGRAM: ("chil[oi]|chilogramm[oi]|kg", "kilo(?:gramm)?|kg"),
    Unit.QUINTAL: ("quintal[ei]", "doppelzentnern?"),
    Unit.TONNE: ("tonnellat[ae]", "tonnen?"),
}
_LABELS = {
    Unit.ARTICLE: ("artt?|articol[oi]", "artt?|artikel[ns]?|§"),
    Unit.PARAGRAPH: ("comm[ai]|co", "abs|absatz(?:es)?|absätzen?"),
    Unit.SERIAL: ("nn?|nr|numer[oi]|punt[oi]", "nrn?|nummern?|ziffern?|punkt(?:en?|e?s)?"),
    Unit.DIVISION: (
        "allegat[oi]|titol[oi]|cap[oi]|capitol[oi]|sezion[ei]|sez|libro|tabell[ae]",
        "anlagen?|anhangs?|titels?|abschnitt(?:e?s)?|kapitels?|sektion|buch(?:e?s)?|tabellen?",
    ),
    Unit.LETTER: ("letter[ae]|lett", "buchstaben?|buchst|lit"),
}
MEASURES = frozenset(_MEASURES)
LABELS = frozenset(_LABELS)
DATE = frozenset({Unit.DAY_OF_DATE, Unit.MONTH_OF_DATE, Unit.YEAR_OF_DATE, Unit.WEEKDAY})

# A month is no fixed number of days, and a deadline of 30 days is not one of a month.
_MULTIPLES: dict[Unit | None, tuple[Fraction | int, Unit | None]] = {
    Unit.HOUR: (60, Unit.MINUTE),
    Unit.DAY: (24 * 60, Unit.MINUTE),
    Unit.WEEK: (7 * 24 * 60, Unit.MINUTE),
    Unit.YEAR: (12, Unit.MONTH),
    Unit.EURO: (100, Unit.CENT),
    Unit.PERCENT: (Fraction(1, 100), None),
    Unit.PER_MILLE: (Fraction(1, 1000), None),
    Unit.METRE: (100, Unit.CENTIMETRE),
    Unit.KILOMETRE: (100_000, Unit.CENTIMETRE),
    Unit.HECTARE: (10_000, Unit.SQUARE_METRE),
    Unit.QUINTAL: (100, Unit.KILOGRAM),
    Unit.TONNE: (1000, Unit.KILOGRAM),
}
_WORDS = {
    language: re.compile("|".join(f"(?P<{unit.name}>{words[at]})" for unit, words in (_MEASURES | _LABELS).items()))
    for at, language in enumerate(("it", "de"))
}


@lru_cache(maxsize=2**14)
def unit_named(words: str, language: str) -> Unit | None:
    """`words` are one or two, in lower case."""
    match = _WORDS[language].fullmatch(words)
    return Unit[match.lastgroup] if match and match.lastgroup else None


def in_base_unit(value: Fraction, unit: Unit | None) -> tuple[Fraction, Unit | None]:
    """The same for one year as for twelve months, and for 50% as for a half."""
    factor, base = _MULTIPLES.get(unit, (1, unit))
    return value * factor, base
