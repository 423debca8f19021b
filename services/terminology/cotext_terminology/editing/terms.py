"""A term as a noun phrase, even if it is an abbreviation or Italian."""

import re
from functools import lru_cache

from msgspec.structs import replace

from cotext.language import italian
from cotext.language.german.nouns import ANY_GENDER, FEMININE, Gender, Noun, Pattern
from cotext.language.german.phrases import TermPhrase, phrase
from cotext.language.spelling import letters
from cotext_terminology.matching.abbreviations import is_abbreviation
from cotext_terminology.matching.long_forms import abbreviates
from cotext_terminology.matching.tokens import Tokens
from cotext_terminology.termbase import GERMAN, Term


@lru_cache(maxsize=2**16)
def phrase_of(term: Term) -> TermPhrase | None:
    """None for a term that is no noun phrase."""
    if is_abbreviation(term):
        if " " in term.text and term.text[0].islower() and term.language == GERMAN:  # v. A. w.
            return None
        genders = frozenset({Gender(term.gender[0])}) if term.gender and term.language == GERMAN else ANY_GENDER
        return _invariant(term.text, genders, None if term.text.endswith(".") else term.text + "s")
    if term.language == GERMAN:
        return phrase(term.text, term.gender)
    if re.split("[ '’]", term.text.lower())[0] in (*italian.PREPOSITIONS, "d", "ex"):
        return None
    # German writers mostly keep a feminine noun's gender.
    is_feminine = term.text.split()[0].endswith(("a", "à", "ione"))
    return _invariant(term.text, FEMININE if is_feminine else ANY_GENDER - FEMININE, None)


@lru_cache(maxsize=2**16)
def is_invariant(term: Term) -> bool:
    """Whether it is an abbreviation or Italian, and so takes no German endings."""
    return (found := phrase_of(term)) is not None and found.head.pattern is Pattern.INVARIANT


@lru_cache(maxsize=2**12)
def with_synonyms(term: Term, synonyms: tuple[Term, ...]) -> Term:
    """An abbreviation has the gender of the synonym that it shortens."""
    german = (each for each in synonyms if each.language == term.language == GERMAN and not is_abbreviation(each))
    full = (phrase_of(each) for each in german if abbreviates(letters(term.text), Tokens(each.text).words))
    genders = {gender for each in full if each for gender in each.head.genders}
    if term.gender or len(genders) != 1:
        return term
    return replace(term, gender=genders.pop().name.lower())


def _invariant(text: str, genders: frozenset[Gender], plural: str | None) -> TermPhrase:
    return TermPhrase((), Noun(text, Pattern.INVARIANT, genders, text, plural), ())
