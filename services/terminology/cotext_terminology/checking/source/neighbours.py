"""The Italian words on either side of a term."""

import re
from itertools import takewhile

from cotext.language.italian import ARTICLES, PREPOSITIONS, WORDS_BEFORE_BARE_NOUN, has_adjective_suffix, is_verb
from cotext_terminology.matching.matches import Match
from cotext_terminology.matching.tokens import Tokens

WINDOW = 60
"""How many characters are read on each side."""
_PARTICIPLE = re.compile(r"\w{3,}[aiu]t[aeio]")


def words_before(source: str, match: Match) -> tuple[str, str]:
    """Two words in lower case, the nearer first. They are empty beyond punctuation."""
    before = Tokens(source[max(match.start - WINDOW, 0) : match.start])
    last = before.word_before(len(before.words))
    return last, last and before.word_before(len(before.words) - 1)


def words_after(source: str, match: Match) -> list[str]:
    """Up to four words in lower case, as far as the next punctuation."""
    after = Tokens(source[match.end : match.end + WINDOW])
    return list(takewhile(bool, map(after.word_after, range(-1, 3))))


def is_complement(sentence: Tokens, words: range) -> bool:
    """Whether a preposition governs these words, as in gli obblighi del datore di lavoro."""
    before = sentence.word_before(words.start)
    return (sentence.word_before(words.start - 1) if before in ARTICLES else before) in PREPOSITIONS


def has_modifier(sentence: Tokens, words: range) -> bool:
    """Whether an adjective, an acronym or a prepositional phrase may follow these words."""
    after = sentence.word_after(words.stop - 1)
    is_predicate = is_verb(after) and not has_adjective_suffix(after) and not _PARTICIPLE.fullmatch(after)
    is_content = len(after) > 3 or (bool(after) and sentence.words[words.stop].isupper())
    may_be_adjective = is_content and not is_predicate and after not in WORDS_BEFORE_BARE_NOUN
    return bool(words) and (after in PREPOSITIONS or may_be_adjective)
