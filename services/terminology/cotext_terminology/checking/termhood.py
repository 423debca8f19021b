"""Whether grammar says that Italian words are the legal term, or have their everyday meaning."""

import re
from collections.abc import Iterable
from enum import IntEnum, auto
from itertools import takewhile

from cotext.language.italian import (
    ARTICLES,
    ARTICULATED_PREPOSITIONS,
    BARE_PREPOSITIONS,
    NOUN_SUFFIXES,
    PREPOSITIONS,
    has_adjective_suffix,
    is_verb,
)
from cotext.language.lexicon import is_word, lemma, zipf
from cotext.language.spelling import fold
from cotext_terminology.matching.abbreviations import is_abbreviation
from cotext_terminology.matching.italian import Italian
from cotext_terminology.matching.matches import Match
from cotext_terminology.matching.tokens import Tokens
from cotext_terminology.termbase import ITALIAN, Concept, Term

# On the Zipf scale. Usucapione and sfratto lie below the first, causa and tutela above the second.
TECHNICAL = 3.7
EVERYDAY = 4.5
SHORTEST_ACRONYM = 3
"""Two letters are the initials of too many things."""

_DETERMINER = re.compile(
    "(quest|quell|su|propri|nostr|dett|predett|suddett|altr|stess|nuov|singol|relativ|rispettiv|medesim|ciascun|nessun"
    "|alcun|prim|ultim|successiv)[oaie]?|ogni|qualsiasi|qualunque|tal[ei]|eventual[ei]|presente|quel|quei|quegli|suoi"
    "|loro|cui|due|tre"
)
_PARTICIPLE = re.compile(r"\w{3,}[aiu]t[aeio]")
LINKS = frozenset(
    {"", "e", "ed", "o", "od", "ovvero", "oppure", "come", "quale", "senza", "mediante", "tramite", "contro", "più"}
    | {"né", "nonché", "salvo", "previo", "previa", "dietro", "sotto", "verso", "presso", "dopo", "entro"}
)
_AUXILIARIES = frozenset({"essere", "avere", "venire", "andare", "stare"})
# What places a body outside Italy, as an adjective or after "di".
_ABROAD = re.compile(
    r"(?:federal|cantonal|tedesc|germanic|austriac|svizzer|elvetic|bavares|tiroles|frances|europe|ester|stranier)h?[aeio]"
    r"|germania|austria|svizzera|baviera|tirolo|francia|europa|unione|ue|canton[ei]?|land"
)
_LEGAL_FORM = re.compile("srls?|spa|snc|sas|sapa", re.IGNORECASE)
_GERMAN_ARTICLES = frozenset({"die", "der", "eine", "einer", "jede", "diese"})
_PROVISION = re.compile(r"\b(?:artt?|articol[oi]|comm[ai]|libro|titolo|capo|disp|sensi|norma)\b", re.IGNORECASE)
_QUANTITY = re.compile(r"\d\s?$")
_WINDOW = 60


class Termhood(IntEnum):
    IDIOM = auto()
    """Part of a fixed expression, such as "a causa di". It is no term at all."""
    DOUBTFUL = auto()
    """A verb, an adjective or part of a name here. It requires no German term, but counts if the text has one."""
    LIKELY = auto()
    """Only its meaning can tell."""
    CERTAIN = auto()


def neighbours(source: str, match: Match) -> tuple[str, list[str]]:
    """The word directly before a match, and up to four after it. Punctuation before it reads as a full stop."""
    return (_words_before(source, match)[0] or "."), _words_after(source, match)


def termhood_of(source: str, match: Match) -> Termhood:
    term = match.entries[0].term
    words = list(map(fold, Tokens(term.text).words))
    if is_abbreviation(term):
        is_other = ends_company_name(source, match) or _is_no_code(source, match) or _has_other_reading(source, match)
        return Termhood.DOUBTFUL if is_other else Termhood.CERTAIN
    if _names_foreign_body(source, match):
        return Termhood.DOUBTFUL
    before = _words_before(source, match)
    if len(words) == 1:
        word = fold(source[match.start : match.end])
        return _termhood_of_word(word, zipf(words[0], ITALIAN), before, _words_after(source, match))
    if words[0] in PREPOSITIONS:  # The adverbial d'ufficio also ends materiale d'ufficio.
        return Termhood.DOUBTFUL if _is_noun(before) and not before[0].endswith(NOUN_SUFFIXES) else Termhood.LIKELY
    return Termhood.LIKELY if _may_be_part_of_more(source, match, words) else Termhood.CERTAIN


def is_complement(sentence: Tokens, words: range) -> bool:
    """Whether a preposition governs these words, as in gli obblighi del datore di lavoro."""
    before = sentence.word_before(words.start)
    return (sentence.word_before(words.start - 1) if before in ARTICLES else before) in PREPOSITIONS


def has_modifier(sentence: Tokens, words: range) -> bool:
    """Whether an adjective or a prepositional phrase may follow these words."""
    after = sentence.word_after(words.stop - 1)
    is_predicate = is_verb(after) and not has_adjective_suffix(after) and not _PARTICIPLE.fullmatch(after)
    return bool(words) and (after in PREPOSITIONS or not (is_predicate or after in LINKS or len(after) <= 3))


def _words_before(source: str, match: Match) -> tuple[str, str]:
    """The nearest first. They are empty beyond punctuation."""
    before = Tokens(source[max(match.start - _WINDOW, 0) : match.start])
    last = before.word_before(len(before.words))
    return last, last and before.word_before(len(before.words) - 1)


def _words_after(source: str, match: Match) -> list[str]:
    after = Tokens(source[match.end : match.end + _WINDOW])
    return list(takewhile(bool, map(after.word_after, range(-1, 3))))


def ends_company_name(text: str, match: Match) -> bool:
    """Alfa S.r.l. keeps its name in any language."""
    is_legal_form = _LEGAL_FORM.fullmatch(text[match.start : match.end].replace(".", "").replace(" ", ""))
    earlier = text[max(match.start - _WINDOW, 0) : match.start].split()[-1:]
    return bool(is_legal_form) and any(word[0].isupper() and not _is_article(word) for word in earlier)


def _is_article(word: str) -> bool:
    return is_determiner(fold(word)) or fold(word) in _GERMAN_ARTICLES


def _is_no_code(source: str, match: Match) -> bool:
    """A code is cited after its article, as in art. 45 c.p., while C.P. 45 is a post box and c.c. 12 an account."""
    if fold(source[match.start : match.end]) not in ("cp", "cc"):
        return False
    following = Tokens(source[match.end : match.end + _WINDOW])
    word = "".join(following.words[:1]) if following.word_after(-1) else ""
    is_qualified = word[:1].isdigit() or word.istitle() or word == "n" or has_adjective_suffix(word)
    return is_qualified and not _PROVISION.search(source, max(match.start - _WINDOW, 0), match.start)


def _has_other_reading(source: str, match: Match) -> bool:
    """It is a unit, as in 300 dpi, or the text defines it by words that are none of the concept's long forms."""
    start, written = max(match.start - _WINDOW, 0), source[match.start : match.end]
    if written.isalpha() and written.islower() and _QUANTITY.search(source, start, match.start):
        return not _PROVISION.search(source, start, match.start)
    if not source.endswith("(", 0, match.start) or not source.startswith(")", match.end):
        return False
    terms = (term for entry in match.entries for term in entry.concept.terms_in(ITALIAN))
    heads = {fold(term.text.split()[0])[:-1] for term in terms if not is_abbreviation(term)}
    words = [fold(word) for word in Tokens(source[start : match.start]).words]
    is_defined = _initials(words).endswith(fold(written))
    return is_defined and bool(heads) and heads.isdisjoint(word[:-1] for word in words)


def _names_foreign_body(source: str, match: Match) -> bool:
    """The Presidente della Repubblica federale has a name of his own in German."""
    after = [word for word in _words_after(source, match)[:2] if PREPOSITIONS.get(word) != "di"]
    is_name = source[match.start].isupper() and not source[match.start : match.end].isupper()
    return is_name and any(map(_ABROAD.fullmatch, after[:1]))


def are_namesakes(one: Term, other: Term) -> bool:
    """Termbases often keep DPI and dispositivo di protezione individuale apart, and a translator may swap them."""
    short = acronym(one)
    return len(short) >= SHORTEST_ACRONYM and is_abbreviation(one) != is_abbreviation(other) and short == acronym(other)


def is_namesake(term: Term, concept: Concept) -> bool:
    """Whether a term may name another concept. D.L. may be the direttore dei lavori, who has no abbreviation."""
    names = concept.terms_in(ITALIAN)
    if is_abbreviation(term) and not any(map(is_abbreviation, names)):
        return acronym(term) in map(acronym, names)
    return any(are_namesakes(term, name) for name in names)


def acronym(term: Term) -> str:
    if is_abbreviation(term):
        return fold(term.text)
    return _initials(map(fold, Tokens(term.text).words))


def _initials(words: Iterable[str]) -> str:
    return "".join(word[:1] for word in words if word not in Italian.function_words)


def _may_be_part_of_more(source: str, match: Match, words: list[str]) -> bool:
    if match.elliptic:
        return True
    # An adjective may bind the last noun into another phrase: an ipotesi di reato permanente is a reato permanente.
    is_qualified = words[-2] in PREPOSITIONS and any(map(has_adjective_suffix, _words_after(source, match)[:1]))
    return is_qualified or _is_in_longer_name(source, match)


def _is_in_longer_name(source: str, match: Match) -> bool:
    """An acronym nearby shows it: RSPP stands for responsabile del servizio di prevenzione e protezione."""
    initials = acronym(match.entries[0].term)
    nearby = Tokens(source[max(match.start - _WINDOW, 0) : match.end + _WINDOW]).words
    names = (fold(word) for word in nearby if word.isupper() and word not in source[match.start : match.end])
    return len(initials) > 2 and any(initials in name and initials != name for name in names)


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
    is_object = is_verb(before[0]) and not _is_noun(before) and lemma(before[0], ITALIAN) not in _AUXILIARIES
    return Termhood.LIKELY if following not in ARTICLES and (is_object or before[0] in LINKS) else Termhood.DOUBTFUL


def _is_noun(before: tuple[str, str]) -> bool:
    """Whether the word directly before a match is one, or else an adjective."""
    word, earlier = before
    is_governed = is_determiner(earlier) or (earlier in BARE_PREPOSITIONS and not word.endswith("re"))
    return word not in LINKS and (is_governed or not is_verb(word))


def is_determiner(word: str) -> bool:
    return word in ARTICLES or word in ARTICULATED_PREPOSITIONS or _DETERMINER.fullmatch(word) is not None
