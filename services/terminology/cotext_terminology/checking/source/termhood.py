"""Whether grammar says that Italian words are the legal term, or have their everyday meaning."""

from enum import IntEnum, auto

from cotext.language.italian import (
    ARTICLES,
    AUXILIARIES,
    BARE_PREPOSITIONS,
    NOUN_SUFFIXES,
    PREPOSITIONS,
    WORDS_BEFORE_BARE_NOUN,
    has_adjective_suffix,
    is_determiner,
    is_verb,
)
from cotext.language.lexicon import is_word, lemma, zipf
from cotext.language.spelling import fold
from cotext_terminology.checking.source.acronyms import has_other_reading, is_in_longer_acronym
from cotext_terminology.checking.source.foreign_law import names_foreign_body
from cotext_terminology.checking.source.neighbours import words_after, words_before
from cotext_terminology.matching.abbreviations import is_abbreviation
from cotext_terminology.matching.matches import Match
from cotext_terminology.matching.tokens import Tokens
from cotext_terminology.termbase import ITALIAN

# On the Zipf scale. Usucapione and sfratto lie below the first, causa and tutela above the second.
TECHNICAL = 3.7
EVERYDAY = 4.5


class Termhood(IntEnum):
    IDIOM = auto()
    """Part of a fixed expression, such as "a causa di". It is no term at all."""
    DOUBTFUL = auto()
    """A verb, an adjective or part of a name here. It requires no German term, but counts if the text has one."""
    LIKELY = auto()
    """Only its meaning can tell."""
    CERTAIN = auto()


def termhood_of(source: str, match: Match) -> Termhood:
    term = match.entries[0].term
    words = list(map(fold, Tokens(term.text).words))
    if is_abbreviation(term):
        return Termhood.DOUBTFUL if has_other_reading(source, match) else Termhood.CERTAIN
    if names_foreign_body(source, match):
        return Termhood.DOUBTFUL
    before = words_before(source, match)
    if len(words) == 1:
        word = fold(source[match.start : match.end])
        return _termhood_of_word(word, zipf(words[0], ITALIAN), before, words_after(source, match))
    if words[0] in PREPOSITIONS:  # The adverbial d'ufficio also ends materiale d'ufficio.
        return Termhood.DOUBTFUL if _is_noun(before) and not before[0].endswith(NOUN_SUFFIXES) else Termhood.LIKELY
    return Termhood.LIKELY if _may_be_part_of_more(source, match, words) else Termhood.CERTAIN


def _may_be_part_of_more(source: str, match: Match, words: list[str]) -> bool:
    if match.elliptic:
        return True
    # An adjective may bind the last noun into another phrase: an ipotesi di reato permanente is a reato permanente.
    is_qualified = words[-2] in PREPOSITIONS and any(map(has_adjective_suffix, words_after(source, match)[:1]))
    return is_qualified or is_in_longer_acronym(source, match)


def _termhood_of_word(word: str, frequency: float, before: tuple[str, str], after: list[str]) -> Termhood:
    following = "".join(after[:1])
    if before[0] in ("a", "ad", "in", "per") and PREPOSITIONS.get(following) in ("di", "a") and frequency >= EVERYDAY:
        return Termhood.IDIOM
    if is_determiner(before[0]) or word.endswith(NOUN_SUFFIXES) or not is_word(word, ITALIAN):
        # A quality, such as inidoneità, can be said of anything, however rare the word.
        return Termhood.CERTAIN if frequency < TECHNICAL and not word.endswith("ità") else Termhood.LIKELY
    if before[0] in BARE_PREPOSITIONS:
        return Termhood.LIKELY
    # Before an article it is a verb, and after a noun or an auxiliary an adjective: le parti comuni, è incaricato.
    is_object = is_verb(before[0]) and not _is_noun(before) and lemma(before[0], ITALIAN) not in AUXILIARIES
    is_bare_noun = following not in ARTICLES and (is_object or before[0] in WORDS_BEFORE_BARE_NOUN)
    return Termhood.LIKELY if is_bare_noun else Termhood.DOUBTFUL


def _is_noun(before: tuple[str, str]) -> bool:
    """Whether the word directly before a match is one, or else an adjective."""
    word, earlier = before
    is_governed = is_determiner(earlier) or (earlier in BARE_PREPOSITIONS and not word.endswith("re"))
    return word not in WORDS_BEFORE_BARE_NOUN and (is_governed or not is_verb(word))
