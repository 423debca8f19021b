"""What an Italian abbreviation stands for."""

import re
from collections.abc import Iterable

from cotext.language.italian import has_adjective_suffix, is_determiner
from cotext.language.spelling import fold
from cotext_terminology.checking.source.neighbours import WINDOW, words_before
from cotext_terminology.checking.uses.proper_names import abbreviates_other_words, is_legal_form
from cotext_terminology.matching.abbreviations import SHORTEST_ACRONYM, is_abbreviation
from cotext_terminology.matching.italian import Italian
from cotext_terminology.matching.matches import Match
from cotext_terminology.matching.tokens import Tokens
from cotext_terminology.termbase import ITALIAN, Concept, Term

"""Two letters are the initials of too many things."""

_PROVISION = re.compile(r"\b(?:artt?|articol[oi]|comm[ai]|libro|titolo|capo|disp|sensi|norma)\b", re.IGNORECASE)
_QUANTITY = re.compile(r"\d\s?$")


def acronym(term: Term) -> str:
    return fold(term.text) if is_abbreviation(term) else _initials(Tokens(term.text).words)


def share_acronym(one: Term, other: Term) -> bool:
    """Termbases often keep DPI and dispositivo di protezione individuale apart, and a translator may swap them."""
    short = acronym(one)
    return len(short) >= SHORTEST_ACRONYM and is_abbreviation(one) != is_abbreviation(other) and short == acronym(other)


def may_stand_for(term: Term, concept: Concept) -> bool:
    """Whether a term may name another concept. D.L. may be the direttore dei lavori, who has no abbreviation."""
    names = concept.terms_in(ITALIAN)
    if is_abbreviation(term) and not any(map(is_abbreviation, names)):
        return acronym(term) in map(acronym, names)
    return any(share_acronym(term, name) for name in names)


def has_other_reading(source: str, match: Match) -> bool:
    """Whether the words around an abbreviation show that it is not the termbase's."""
    cites_provision = _PROVISION.search(source, max(match.start - WINDOW, 0), match.start) is not None
    is_no_citation = not cites_provision and (_is_unit(source, match) or _is_qualified_code(source, match))
    ends_firm = is_legal_form(source, match) and not is_determiner(words_before(source, match)[0])
    return is_no_citation or ends_firm or _is_defined_otherwise(source, match)


def is_in_longer_acronym(source: str, match: Match) -> bool:
    """Beside RSPP, the servizio di prevenzione e protezione may be the end of a longer name."""
    initials = acronym(match.entries[0].term)
    nearby = Tokens(source[max(match.start - WINDOW, 0) : match.end + WINDOW]).words
    names = (fold(word) for word in nearby if word.isupper() and word not in source[match.start : match.end])
    return len(initials) >= SHORTEST_ACRONYM and any(initials in name and initials != name for name in names)


def _is_unit(source: str, match: Match) -> bool:
    """As in 300 dpi."""
    written = source[match.start : match.end]
    follows_number = _QUANTITY.search(source, max(match.start - 2, 0), match.start) is not None
    return follows_number and written.isalpha() and written.islower()


def _is_qualified_code(source: str, match: Match) -> bool:
    """Unlike a law, a code has no number, place or attribute: C.P. 45 is a post box, and c.c. postale an account."""
    short = acronym(match.entries[0].term)
    following = Tokens(source[match.end : match.end + WINDOW])
    word = "".join(following.words[:1]) if following.word_after(-1) else ""
    is_qualified = word[:1].isdigit() or word.istitle() or word == "n" or has_adjective_suffix(word)
    return is_qualified and len(short) < SHORTEST_ACRONYM and short.startswith("c")


def _is_defined_otherwise(source: str, match: Match) -> bool:
    """As in cassa integrazione guadagni (CIG), where the termbase spells CIG out in other words."""
    before = Tokens(source[max(match.start - WINDOW, 0) : match.start]).words
    is_spelled_out = any(
        not is_abbreviation(term) for concept, _ in match.entries for term in concept.terms_in(ITALIAN)
    )
    is_defined = _initials(before).endswith(acronym(match.entries[0].term))
    return is_spelled_out and is_defined and abbreviates_other_words(source, match)


def _initials(words: Iterable[str]) -> str:
    return "".join(word[:1] for word in map(fold, words) if word not in Italian.function_words)
