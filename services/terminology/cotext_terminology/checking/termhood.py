"""Whether an Italian word is used as the legal term, or in its everyday meaning."""

import re
from enum import IntEnum, auto
from itertools import takewhile

from cotext.language.italian import ARTICLES, ARTICULATED_PREPOSITIONS, BARE_PREPOSITIONS, PREPOSITIONS
from cotext.language.lexicon import is_word, zipf
from cotext.language.spelling import fold
from cotext_terminology.checking.collocations import has_everyday_complement, is_fixed_expression
from cotext_terminology.matching.abbreviations import is_abbreviation
from cotext_terminology.matching.italian import Italian
from cotext_terminology.matching.matches import Match
from cotext_terminology.matching.tokens import Tokens
from cotext_terminology.termbase import ITALIAN, Term

# On the Zipf scale. Usucapione and sfratto lie below the first, causa and tutela above the second.
TECHNICAL = 3.7
EVERYDAY = 4.5

_DETERMINER = re.compile(
    "(quest|quell|su|propri|nostr|dett|predett|altr|stess|nuov|singol|relativ|medesim|ciascun|nessun|alcun)[oaie]?"
    "|ogni|qualsiasi|qualunque|tal[ei]|eventual[ei]|presente|quel|quei|quegli|suoi|loro"
)
_ADJECTIVE = re.compile(r"\w{4,}(?:al[ei]|il[ei]|(?<!m)[ae]nt[ei]|iv[oaie]|ic[oi]|ari[oa])")
NOUN_SUFFIXES = ("zione", "zioni", "sione", "sioni", "ità", "mento", "menti", "enza", "anza", "aggio")
LINKS = frozenset(
    {".", "e", "ed", "o", "od", "ovvero", "oppure", "come", "quale", "senza", "mediante", "tramite", "contro", "più"}
)
_LEGAL_FORM = re.compile("srls?|spa|snc|sas|sapa", re.IGNORECASE)
_GERMAN_ARTICLES = frozenset({"die", "der", "eine", "einer", "jede", "diese"})
_BOX_OR_ACCOUNT = re.compile(r"\.?[ ]+(?:n\.[ ]*\d|\d+\b(?![/.)])|postale|bancario)")
_WINDOW = 60


class Termhood(IntEnum):
    IDIOM = auto()
    """Part of a fixed expression, such as "a causa di". It is no term at all."""
    DOUBTFUL = auto()
    """Often an everyday word here. It requires no German term, but counts if the text has one."""
    LIKELY = auto()
    CERTAIN = auto()


def neighbours(source: str, match: Match) -> tuple[str, list[str]]:
    """The word directly before a match, and up to four after it. Punctuation before it reads as a full stop."""
    before = Tokens(source[max(match.start - _WINDOW, 0) : match.start])
    after = Tokens(source[match.end : match.end + _WINDOW])
    return before.word_before(len(before.words)) or ".", list(takewhile(bool, map(after.word_after, range(-1, 3))))


def termhood_of(source: str, match: Match) -> Termhood:
    term = match.entries[0].term
    words = Tokens(term.text).words
    if is_abbreviation(term):
        return Termhood.DOUBTFUL if ends_company_name(source, match) or _is_address(source, match) else Termhood.CERTAIN
    if len(words) > 1:
        return Termhood.LIKELY if _may_be_part_of_more(source, match, list(map(fold, words))) else Termhood.CERTAIN
    word = fold(source[match.start : match.end])
    return _termhood_of_word(word, zipf(words[0], ITALIAN), *neighbours(source, match))


def ends_company_name(text: str, match: Match) -> bool:
    """Alfa S.r.l. keeps its name in any language."""
    is_legal_form = _LEGAL_FORM.fullmatch(text[match.start : match.end].replace(".", "").replace(" ", ""))
    earlier = text[max(match.start - _WINDOW, 0) : match.start].split()[-1:]
    return bool(is_legal_form) and any(word[0].isupper() and not _is_article(word) for word in earlier)


def _is_article(word: str) -> bool:
    return _is_determiner(fold(word)) or fold(word) in _GERMAN_ARTICLES


def _is_address(source: str, match: Match) -> bool:
    """A code is cited after its article, as in art. 45 c.p., while C.P. 45 is a post box and c.c. 12 an account."""
    return (
        source[match.start : match.end].replace(".", "").lower() in {"cp", "cc"}
        and _BOX_OR_ACCOUNT.match(source, match.end) is not None
    )


def acronym(term: Term) -> str:
    if is_abbreviation(term):
        return fold(term.text)
    return "".join(word[:1] for word in map(fold, Tokens(term.text).words) if word not in Italian.function_words)


def _may_be_part_of_more(source: str, match: Match, words: list[str]) -> bool:
    if match.elliptic or words[0] in PREPOSITIONS:  # The adverbial d'ufficio also ends difensore d'ufficio.
        return True
    # An adjective may bind the last noun into another phrase: an ipotesi di reato permanente is a reato permanente.
    is_qualified = words[-2] in PREPOSITIONS and any(map(_ADJECTIVE.fullmatch, neighbours(source, match)[1][:1]))
    return is_qualified or _is_in_longer_name(source, match)


def _is_in_longer_name(source: str, match: Match) -> bool:
    """An acronym nearby shows it: RSPP stands for responsabile del servizio di prevenzione e protezione."""
    initials = acronym(match.entries[0].term)
    nearby = Tokens(source[max(match.start - _WINDOW, 0) : match.end + _WINDOW]).words
    names = (fold(word) for word in nearby if word.isupper() and word not in source[match.start : match.end])
    return len(initials) > 2 and any(initials in name and initials != name for name in names)


def _termhood_of_word(word: str, frequency: float, before: str, after: list[str]) -> Termhood:
    preposition = PREPOSITIONS.get(after[0]) if after else None
    if before in ("a", "ad", "in", "per") and preposition in ("di", "a") and frequency >= EVERYDAY:
        return Termhood.IDIOM
    if is_fixed_expression(before, word) or (preposition == "di" and has_everyday_complement(word, after[1:])):
        return Termhood.DOUBTFUL
    if _is_determiner(before) or word.endswith(NOUN_SUFFIXES) or not is_word(word, ITALIAN):
        # A quality, such as inidoneità, can be said of anything, however rare the word.
        return Termhood.CERTAIN if frequency < TECHNICAL and not word.endswith("ità") else Termhood.LIKELY
    # Straight after a noun or a verb, it is mostly an adjective or a verb itself: le parti comuni, è incaricato.
    return Termhood.LIKELY if before in BARE_PREPOSITIONS or before in LINKS else Termhood.DOUBTFUL


def _is_determiner(word: str) -> bool:
    return word in ARTICLES or word in ARTICULATED_PREPOSITIONS or _DETERMINER.fullmatch(word) is not None
