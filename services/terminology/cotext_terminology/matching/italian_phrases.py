"""Italian terms whose words are cut short, or don't stand in a row. The text is reworded, and scanned again."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple

from cotext.language.italian import ARTICLES, PREPOSITIONS, may_be_adjective, stem
from cotext.language.spelling import fold
from cotext_terminology.matching.abbreviations import initials_of_code, spelled_out
from cotext_terminology.matching.italian import Italian
from cotext_terminology.matching.matches import Match
from cotext_terminology.matching.scanner import Scanner
from cotext_terminology.matching.tokens import Tokens

REACH = 8
"""How many words of a term are sought on each side of an interruption."""
LONGEST_SERIES = 4

_GENDER_ENDING = re.compile("[aeio]|(?:t?r)?ic[ei]|ess[ae]")


class _Reported(Enum):
    """The words that stand for an interrupted term. In a coordination, the others belong to another term too."""

    ALL = auto()
    BEFORE = auto()
    AFTER = auto()


class _Interruption(NamedTuple):
    words: range
    reported: _Reported


def scan_source(scanner: Scanner, tokens: Tokens, offset: int) -> list[Match]:
    """Every match. Of two that are as long, the one that was harder to find is the more specific, and comes first."""
    plain = scanner.scan(tokens)
    found = [match for reworded in _rewordings(tokens) for match in _scan_changed(scanner, tokens, reworded)]
    in_terms = {position for match in (*plain, *found) for position in range(match.start, match.end)}
    for interruption in _interruptions(tokens):
        # A contratto collettivo di lavoro is no contratto di lavoro.
        if interruption.reported is not _Reported.ALL or tokens.start(interruption.words.start) not in in_terms:
            found += _scan_around(scanner, tokens, interruption)
    for match in found + plain:
        match.start += offset
        match.end += offset
    return found + plain


def _scan(
    scanner: Scanner, tokens: Tokens, kept: Sequence[int], reworded: Mapping[int, str]
) -> Iterator[tuple[Match, int, int]]:
    """The matches among the `kept` words, each with the first and the last of them."""
    text, starts = "", []
    for before, index in zip([-1, *kept], kept, strict=False):
        is_whole = before == index - 1 and before not in reworded
        text += tokens.gaps[index] if is_whole else " "
        starts.append(len(text))
        text += reworded.get(index, tokens.words[index])
    for match in scanner.scan(Tokens(text)):
        yield match, kept[bisect_right(starts, match.start) - 1], kept[bisect_right(starts, match.end - 1) - 1]


def _scan_changed(scanner: Scanner, tokens: Tokens, reworded: Mapping[int, str]) -> Iterator[Match]:
    """The matches that the rewording has made possible. A word that is reworded as nothing is left out."""
    kept = [index for index in range(len(tokens.words)) if reworded.get(index) != ""]
    for match, first, last in _scan(scanner, tokens, kept, reworded) if reworded else ():
        if any(index in reworded for index in range(first, last + 1)):
            has_dot = last in reworded and tokens.gaps[last + 1].startswith(".") and "/" not in tokens.words[last]
            yield Match(tokens.start(first), tokens.end(last) + has_dot, match.entries)


def _scan_around(scanner: Scanner, tokens: Tokens, interruption: _Interruption) -> Iterator[Match]:
    words, reported = interruption
    kept = [*range(max(words.start - REACH, 0), words.start), *range(words.stop, len(tokens.words))[:REACH]]
    for match, first, last in _scan(scanner, tokens, kept, {}):
        if first < words.start and last >= words.stop:
            start = tokens.start(last if reported is _Reported.AFTER else first)
            end = tokens.end(words.start - 1 if reported is _Reported.BEFORE else last)
            yield Match(start, end, match.entries, elliptic=True)


def _rewordings(tokens: Tokens) -> Iterator[dict[int, str]]:
    yield dict(spelled_out(tokens)) | dict(_one_gender(tokens))
    yield dict(initials_of_code(tokens))


def _one_gender(tokens: Tokens) -> Iterator[tuple[int, str]]:
    """Drop the second half of del/della, direttore/trice and direttore o della direttrice."""
    for index, word in enumerate(tokens.words):
        if "/" in word:
            yield index, word.partition("/")[0]
        elif index and (tokens.mark_before(index) in ("/", "/-") or tokens.word_before(index) in Italian.conjunctions):
            first = index - 1 if tokens.mark_before(index) else index - 2
            yield from ((each, "") for each in _second_half(tokens, first, index))


def _second_half(tokens: Tokens, first: int, start: int) -> range:
    one, other = tokens.word(first), tokens.word(start)
    both_function_words = one in Italian.function_words and other in Italian.function_words
    if start == first + 1 and (both_function_words or _GENDER_ENDING.fullmatch(other)):
        return range(start, start + 1)
    last = start + (other in Italian.function_words)
    is_pair = one != tokens.word(last) and stem(fold(one)) == stem(fold(tokens.word(last)))
    return range(first + 1, last + 1) if is_pair and len(one) > 3 else range(0)


def _interruptions(tokens: Tokens) -> Iterator[_Interruption]:
    for index in range(1, len(tokens.words) - 1):
        word = tokens.word(index)
        if not _is_content(tokens.word_before(index)):
            continue
        if word in Italian.conjunctions:
            yield from _earlier_conjuncts(tokens, index)
            yield from _later_head(tokens, index)
        elif tokens.word_after(index) in PREPOSITIONS and _is_content(word) and may_be_adjective(tokens.words[index]):
            yield _Interruption(range(index, index + 1), _Reported.ALL)


def _earlier_conjuncts(tokens: Tokens, conjunction: int) -> Iterator[_Interruption]:
    """What lies between the head and each later member: imposte di bollo e di registro, leggi statali e provinciali."""
    members, start = [conjunction + 1], conjunction - 1
    while len(members) < LONGEST_SERIES:
        start -= tokens.word_before(start) in PREPOSITIONS
        if tokens.mark_before(start) != "," or not _is_content(tokens.word(start - 1)):
            break
        members.append(start)
        start -= 1
    for member in members if _is_content(tokens.word_before(start)) else ():
        shares_preposition = tokens.word(start) in PREPOSITIONS and tokens.word(member) not in PREPOSITIONS
        yield _Interruption(range(start + shares_preposition, member), _Reported.AFTER)


def _later_head(tokens: Tokens, conjunction: int) -> Iterator[_Interruption]:
    """Two names, or two singulars before a plural, share an adjective: il Consiglio e la Giunta comunale."""
    head = conjunction + 1 + (tokens.word(conjunction + 1) in (*ARTICLES, *PREPOSITIONS))
    if head + 1 >= len(tokens.words) or not _is_content(tokens.word_after(head)):
        return
    are_names = tokens.words[conjunction - 1].istitle() and tokens.words[head].istitle()
    if are_names or (tokens.word(head + 1).endswith("i") and tokens.word(head).endswith(("a", "o"))):
        yield _Interruption(range(conjunction, head + 1), _Reported.BEFORE)


def _is_content(word: str) -> bool:
    return word.isalpha() and word not in Italian.function_words
