"""Hyphen ellipsis: the words that "Landes- und Gemeindesteuern" and "Gemeindesteuern und -abgaben" stand for."""

from collections.abc import Iterator

from cotext.language.german.phrases import ARTICLES
from cotext.language.spelling import HYPHENS, letters
from cotext_terminology.matching.tokens import GERMAN_CONJUNCTIONS, Tokens

SHORTEST_PART = 3
LONGEST_COMPOUND = 60
LONGEST_SERIES = 12

_HYPHENS = tuple(HYPHENS)


def completions(tokens: Tokens) -> Iterator[tuple[int, list[str]]]:
    """The index of each fragment, with the words that it may stand for. Only a termbase can tell which is meant."""
    for index, gap in tokens.hyphenated_gaps:
        if gap.startswith(_HYPHENS) and (whole := _word_ending_series(tokens, index)):
            fragment = tokens.words[index - 1]
            yield index - 1, [fragment + whole[cut:].lower() for cut in _cuts(whole, fragment)]
        elif gap.endswith(_HYPHENS) and (whole := _word_starting_series(tokens, index)):
            fragment = tokens.words[index]
            yield index, [whole[:cut] + fragment for cut in _cuts(whole, fragment)]


def cut_modifiers(tokens: Tokens) -> list[int]:
    """The index of each fragment that lacks its head, as Landes- does."""
    gaps = tokens.hyphenated_gaps
    return [index - 1 for index, gap in gaps if gap.startswith(_HYPHENS) and _word_ending_series(tokens, index)]


def _cuts(whole: str, fragment: str) -> range:
    return range(2, len(whole) - SHORTEST_PART + 1) if max(len(whole), len(fragment)) <= LONGEST_COMPOUND else range(0)


def _word_ending_series(tokens: Tokens, after: int) -> str | None:
    if tokens.mark_before(after) not in ("-,", "-/") and tokens.word(after) not in GERMAN_CONJUNCTIONS:
        return None
    for index in range(after, min(after + LONGEST_SERIES, len(tokens.words))):
        is_noun = tokens.words[index][0].isupper() and not _is_link(tokens, index)
        if is_noun and not tokens.gaps[index + 1].startswith(_HYPHENS):
            return letters(tokens.words[index])
    return None


def _word_starting_series(tokens: Tokens, fragment: int) -> str | None:
    if tokens.mark_before(fragment) not in (",-", "/-") and tokens.word(fragment - 1) not in GERMAN_CONJUNCTIONS:
        return None
    for index in range(fragment - 1, max(fragment - LONGEST_SERIES, -1), -1):
        if not _is_link(tokens, index) and not tokens.gaps[index].endswith(_HYPHENS):
            return letters(tokens.words[index])
    return None


def _is_link(tokens: Tokens, index: int) -> bool:
    word = tokens.word(index)
    return word in GERMAN_CONJUNCTIONS or word in ARTICLES or word == "auch"
