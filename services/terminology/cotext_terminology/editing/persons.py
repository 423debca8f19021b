"""Nouns for persons, whose replacement has to name the same sex, or both."""

import re
from dataclasses import replace
from functools import lru_cache

from cotext.language.german import nouns
from cotext.language.german.nouns import FEMININE, MASCULINE, Noun, Pattern
from cotext.language.german.phrases import TermPhrase, adjective_stem, phrase
from cotext_terminology.matching.tokens import GENDER_ENDING

FEMININE_ENDING = re.compile(r"(?:in|innen|frau|frauen)$", re.IGNORECASE)
INCLUSIVE_ENDING = re.compile(rf"(?:(?:[:*_·]|/-?){GENDER_ENDING}|\(-?{GENDER_ENDING}\)|(?<=[a-zß])In(?:nen)?)$")
_AGENT_SUFFIXES = ("er", "or", "är", "ent", "ant", "ist", "eur", "ar")
# The last parts of nouns for bodies, and for persons that no feminine form gives away.
_ACTORS = (
    "amt behörde gericht gerichtshof rat ausschuss kommission konferenz versammlung kammer regierung verwaltung "
    "ministerium landtag gemeinde provinz staat land agentur stelle polizei anwaltschaft gesellschaft unternehmen "
    "betrieb verein bank kasse schule partei person kind mutter vater eltern"
)
_ACTOR = re.compile(f"(?:{_ACTORS.replace(' ', '|')})$", re.IGNORECASE)


@lru_cache(maxsize=2**12)
def names_person(written: str) -> bool:
    lemma = nouns.singular(written) or written
    return nouns.is_adjectival(lemma) or nouns.feminine(lemma) is not None or names_woman(nouns.noun(lemma))


@lru_cache(maxsize=2**12)
def names_actor(written: str) -> bool:
    """Whether a noun, or a term of several words, names a person or a body, which can act and receive things."""
    head = term.head.lemma if " " in written and (term := phrase(written)) else written
    return head[0].isupper() and (names_person(head) or _ACTOR.search(nouns.singular(head) or head) is not None)


def names_woman(noun: Noun) -> bool:
    return noun.genders == FEMININE and (noun.plural == noun.lemma + "nen" or noun.lemma.endswith("frau"))


def woman(lemma: str) -> Noun:
    return Noun(lemma, Pattern.STRONG, FEMININE, lemma, lemma + ("nen" if lemma.endswith("in") else "en"))


def for_woman(term: TermPhrase) -> TermPhrase | None:
    """A term that is known to name a person. None if it has no such form, as Lehrling has none."""
    head = term.head
    if head.genders == FEMININE:
        return term
    if feminine := nouns.feminine(head.lemma):
        return replace(term, head=woman(feminine))
    if head.pattern is Pattern.ADJECTIVAL:
        return replace(term, head=replace(head, genders=FEMININE))
    is_agent = head.genders >= MASCULINE and head.lemma.endswith(_AGENT_SUFFIXES)
    return replace(term, head=woman(head.lemma + "in")) if is_agent else None


def has_two_forms(term: TermPhrase) -> bool:
    """Whether a pair can be made of it: not of Lehrling, nor of Beauftragte."""
    feminine = for_woman(term)
    return feminine is not None and feminine.head.lemma != term.head.lemma


def inclusive(ending: str, term: TermPhrase) -> str | None:
    """Fürsprecher:innen becomes Rechtsanwält:innen, and Beauftragte/r becomes Verantwortliche/r."""
    feminine = for_woman(term)
    if term.attributes or feminine is None:
        return None
    if "in" in ending.lower():
        stem = feminine.head.lemma.removesuffix("in") if feminine.head.lemma.endswith("in") else None
    else:
        stem = (
            adjective_stem(term.head.lemma) + "e" * ("e" not in ending)
            if term.head.pattern is Pattern.ADJECTIVAL
            else None
        )
    return stem and " ".join([stem + ending, *term.complement])
