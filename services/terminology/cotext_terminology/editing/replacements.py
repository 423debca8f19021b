"""Replacements that fit their sentence, and the edits that put the first of them in."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

from cotext.api.terminology import Edit
from cotext.language.german.nouns import Pattern
from cotext.language.german.phrases import TermPhrase, adjective_stem
from cotext.language.spelling import fold, tidy
from cotext_terminology.editing.agreement import agreement_edits
from cotext_terminology.editing.compounds import other_fragment, with_modifier, with_other_modifier
from cotext_terminology.editing.neighbours import Neighbours, is_in_code, is_in_idiom
from cotext_terminology.editing.spelling import spelled
from cotext_terminology.editing.substitutions import Substitution, substitution
from cotext_terminology.editing.syntax.slots import AFTER_DETERMINER, ANY_SLOT, BARE, PLURAL
from cotext_terminology.editing.syntax.term_syntax import TermSyntax
from cotext_terminology.editing.terms import is_invariant, phrase_of, with_synonyms
from cotext_terminology.editing.unanimity import UnsureError, unanimous
from cotext_terminology.editing.word_edits import merged, word_edits, words_in
from cotext_terminology.matching.abbreviations import is_abbreviation
from cotext_terminology.matching.matches import Match
from cotext_terminology.termbase import GERMAN, Term

_WINDOW = 20
_SHOWING_GENDER = ANY_SLOT - BARE - PLURAL


class Replacements(NamedTuple):
    """`terms` as the termbase has them, their `forms` here, and the `edits` that apply the first, if sure."""

    terms: list[str]
    forms: list[str]
    changes_gender: bool
    edits: list[Edit]


def replacements_for(text: str, match: Match, found: Term, wanted: Sequence[Term]) -> Replacements:
    """What a finding offers in place of the term `found` at `match`."""
    if not wanted:
        return Replacements([], [], changes_gender=False, edits=[])
    replacer = TermReplacer(text, match, found, wanted)
    offered = list(map(replacer.replacement, _most_alike_first(found, wanted)))
    terms = list(dict.fromkeys([each.term.text for each in offered]))
    # Further terms seldom make real words with the rest of a compound.
    forms = list(dict.fromkeys([each.form for each in (offered[:1] if match.part else offered)]))
    return Replacements(terms, forms, replacer.changes_gender(offered[0]), replacer.edits(offered[0]))


def _most_alike_first(found: Term, wanted: Sequence[Term]) -> Sequence[Term]:
    """An abbreviation is best replaced by another, and a full form too."""
    if len(wanted) == 1:
        return wanted
    return sorted(wanted, key=is_invariant, reverse=is_invariant(found) and found.language == GERMAN)


def syntax_of(text: str, match: Match, term: Term) -> TermSyntax | None:
    """None for a term that is not the head of a noun phrase here."""
    replacer = TermReplacer(text, match, term)
    same = replacer.replacement(term).change
    return replacer.syntax(same) if same else None


class Replacement(Struct, gc=False):
    """A `term` in the `form` that a place needs, or as the termbase has it if that is not sure."""

    term: Term
    phrase: TermPhrase | None
    form: str
    is_sure: bool = False
    change: Substitution | None = None
    """Only where a noun takes a noun's place."""
    may_affect_others: bool = False
    """Whether other words may have to agree with it, so that the sentence has to be read."""


class TermReplacer:
    """A term in a text, which any of its `synonyms` can replace."""

    def __init__(self, text: str, match: Match, found: Term, synonyms: Sequence[Term] = ()) -> None:
        self._text, self._match, self._found, self._synonyms = text, match, found, synonyms
        self._written = text[match.start : match.end]
        self._words = (tidy(self._written),) if self._written.isalpha() else _tidy_words(text, match)
        self._old = self._phrase(found)
        before = text[max(match.start - _WINDOW, 0) : match.start].rstrip().rpartition(" ")[2]
        self._after_article = AFTER_DETERMINER.get(before.lower(), ANY_SLOT)
        self._syntax: TermSyntax | None = None

    def replacement(self, term: Term) -> Replacement:
        new, match = Replacement(term, self._phrase(term), term.text), self._match
        try:
            if change := self._change(new.phrase):
                # An article may show that the old term has another gender than the dictionary says.
                fits_article = not change.slots.isdisjoint(self._after_article)
                new.change, new.may_affect_others = change, not (fits_article and change.keeps_gender)
                new.form = (fits_article and change.only_form) or self._declined(change)
            else:
                new.form = self._other_form(term)
            new.is_sure = True
        except UnsureError:
            pass
        new.form = spelled(new.form, self._text, match.start, match.end, self._found, term)
        return new

    def changes_gender(self, new: Replacement) -> bool:
        """Whether it needs another article."""
        if not (new.change and new.may_affect_others):
            return False
        slots = self.syntax(new.change).phrase.slots & _SHOWING_GENDER
        return bool(slots) and slots.isdisjoint(new.change.readings(slots) or slots)

    def edits(self, new: Replacement) -> list[Edit]:
        """All that it changes, or none where the grammar would be a guess."""
        text, start, end = self._text, self._match.start, self._match.end
        if not new.is_sure or is_in_code(text, start, end) or self._breaks_neighbours(new):
            return []
        try:
            edits = word_edits(text, start, end, new.form)
            if new.change and new.may_affect_others:
                return merged([*edits, *agreement_edits(self.syntax(new.change), new.change)])
        except UnsureError:
            return []
        return edits

    def syntax(self, change: Substitution) -> TermSyntax:
        if self._syntax is None:
            self._syntax = TermSyntax(self._text, self._match.start, self._match.end, change.slots)
        return self._syntax

    def _phrase(self, term: Term) -> TermPhrase | None:
        found = phrase_of(term)
        if found is None or found.head.pattern is not Pattern.INVARIANT:
            return found
        listed = (each for concept, _ in self._match.entries[:1] for each in concept.terms)
        return phrase_of(with_synonyms(term, (*self._synonyms, *listed)))

    def _change(self, new: TermPhrase | None) -> Substitution | None:
        """None where no noun phrase gets another head."""
        match, old = self._match, self._old
        if match.elliptic or (match.part and match.part.end < match.end) or (old is None and new is None):
            return None
        if old is None or new is None:
            raise UnsureError
        return _substitution(self._words, self._text[match.start : match.part.start] if match.part else "", old, new)

    def _declined(self, change: Substitution) -> str:
        """As the term's phrase asks, or else its clause."""
        syntax = self.syntax(change)
        return change.form(syntax.phrase.slots) or unanimous([change.form(syntax.likely_slots)])

    def _other_form(self, term: Term) -> str:
        """Of a compound's first part, a fragment, or a term that is no noun."""
        text, match = self._text, self._match
        if match.part:
            before, after = text[match.start : match.part.start], text[match.part.end : match.end]
            return with_other_modifier(before, text[match.part.start : match.part.end], after, self._found, term)
        if match.elliptic:
            return other_fragment(self._written, self._found, term)
        return _with_same_ending(" ".join(self._words), self._found, term)

    def _breaks_neighbours(self, new: Replacement) -> bool:
        match, old = self._match, self._old
        neighbours = Neighbours(self._text, match.start, match.end)
        words = (self._written, new.form) if match.part else (self._found.text, new.term.text)
        if not match.elliptic and neighbours.share_compound_part(*words):
            return True
        if self._found.language != GERMAN:
            return neighbours.are_italian()
        if not (old and new.phrase and new.change):
            return False
        if is_in_idiom(self._text, match.start, match.end) or neighbours.have_own_noun():
            return True
        hides_gender = old.head.genders != new.phrase.head.genders and not new.change.slots.isdisjoint(PLURAL)
        return neighbours.need_other_sex(old, new.phrase) or (hides_gender and neighbours.show_gender_of_plural())


def _tidy_words(text: str, match: Match) -> tuple[str, ...]:
    return tuple(tidy(text[word.start : word.end]) for word in words_in(text, match.start, match.end))


@lru_cache(maxsize=20_000)
def _substitution(words: tuple[str, ...], modifier: str, old: TermPhrase, new: TermPhrase) -> Substitution:
    if modifier:
        old, new = with_modifier(modifier, old), with_modifier(modifier, new)
    return substitution(words, old, new)


def _with_same_ending(written: str, old: Term, new: Term) -> str:
    """An adjective's ending goes to another adjective. A phrase can only replace one that has none."""
    if fold(written) == fold(old.text) or old.language != GERMAN or " " in old.text:
        return new.text
    stem = adjective_stem(written)
    if fold(stem) != fold(old.text.removesuffix("e")) or " " in new.text or is_abbreviation(new):
        raise UnsureError
    return new.text.removesuffix("e") + written[len(stem) :].lower()
