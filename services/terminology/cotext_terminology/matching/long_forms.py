"""Whether a German abbreviation stands for some words."""

from collections.abc import Sequence

from cotext.language.german.compounds import compound_parts
from cotext.language.spelling import fold
from cotext_terminology.matching.abbreviations import SHORTEST_ACRONYM
from cotext_terminology.matching.german import German


def abbreviates(short: str, words: Sequence[str]) -> bool:
    """Each word, or each part of one, gives its initial and perhaps more letters: DPR, ZGB, MwSt, StrVO."""
    content = [word for word in words if fold(word) not in German.function_words]
    # A long acronym may have one capital that starts no part: DSGVO.
    fewest = max(sum(map(str.isupper, short)) - (len(short) > SHORTEST_ACRONYM), 2)
    readings = (words, content, [part for word in content for part in compound_parts(word)])
    return any(len(parts) >= fewest and _spells(fold(short), list(map(fold, parts))) for parts in readings)


def _spells(short: str, parts: Sequence[str]) -> bool:
    if not short or not parts:
        return not short and not parts
    rest = iter(parts[0])
    for count, letter in enumerate(short, 1):
        if short[0] != parts[0][:1] or letter not in rest:
            return False
        if _spells(short[count:], parts[1:]):
            return True
    return False
