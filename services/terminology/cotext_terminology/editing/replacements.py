"""Replacements that fit their sentence, and the edits that put the first of them in."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from cotext.api.terminology import Edit
from cotext.language.german.phrases import TermPhrase, adjective_stem
from cotext.language.spelling import fold, tidy
from cotext_terminology.editing.agreement import agreement_edits
from cotext_terminology.editing.compounds import other_fragment, with_modifier, with_other_modifier
from cotext_terminology.editing.neighbours import Neighbours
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


class Replacements(NamedTuple):
    """`terms` as the termbase has them, their `forms` here, and the `edits` that apply the first, if sure."""

    terms: list[str]
    forms: list[str]
    changes_gender: bool
    edits: list[Edit]


def replacements_for(text: str, match: Match, found: Term, wanted: Sequence[Term]) -> Replacements:
    if not wanted:
        return Replacements([], [], changes_gender=False, edits=[])
    replacer = TermReplacer(text, match, found, wanted)
    if len(wanted) > 1:  # An abbreviation is best replaced by another, and a full form too.
        wanted = sorted(
            wanted, key=lambda term: is_invariant(term) != (is_invariant(found) and found.language == GERMAN)
        )
    first, *others = map(replacer.replacement, wanted)
    terms = dict.fromkeys([term.text for term in wanted])
    forms = dict.fromkeys([each.form for each in (first, *others)])
    return Replacements(list(terms), list(forms), replacer.changes_gender(first), replacer.edits(first))


def syntax_of(text: str, match: Match, term: Term) -> TermSyntax | None:
    """None for a term that is not the head of a noun phrase here."""
    replacer = TermReplacer(text, match, term)
    same = replacer.replacement(term).change
    return replacer.syntax(same) if same else None


class Replacement(NamedTuple):
    """A `term` in the `form` that a place needs, or as it is if that is not sure. Only a noun has a `change`."""

    term: Term
    form: str
    is_sure: bool
    change: Substitution | None


class TermReplacer:
    """A term in a text, which any of its `synonyms` can replace."""

    def __init__(self, text: str, match: Match, found: Term, synonyms: Sequence[Term] = ()) -> None:
        self._text, self._match, self._found, self._synonyms = text, match, found, synonyms
        self._written = text[match.start : match.end]
        self._words = _tidy_words(text, match.start, match.end)
        self._old = self._phrase(found)
        before = text[max(match.start - _WINDOW, 0) : match.start].rstrip().rpartition(" ")[2]
        self._after_article = AFTER_DETERMINER.get(before.lower(), ANY_SLOT)
        self._syntax: TermSyntax | None = None

    def replacement(self, term: Term) -> Replacement:
        change = None
        try:
            change = self._change(term)
            form, is_sure = self._inflected(term, change), True
        except UnsureError:
            form, is_sure = term.text, False
        match = self._match
        return Replacement(term, spelled(form, self._text, match.start, match.end, self._found, term), is_sure, change)

    def changes_gender(self, replacement: Replacement) -> bool:
        """Whether it needs another article."""
        change = replacement.change
        if change is None or self._changes_nothing_else(change):
            return False
        slots = self.syntax(change).phrase.slots - BARE - PLURAL
        return bool(slots) and slots.isdisjoint(change.readings(slots) or slots)

    def edits(self, replacement: Replacement) -> list[Edit]:
        """All that it changes, or none where the grammar would be a guess."""
        change = replacement.change
        if not replacement.is_sure or self._breaks_neighbours(replacement):
            return []
        try:
            edits = word_edits(self._text, self._match.start, self._match.end, replacement.form)
            if change is None or self._changes_nothing_else(change):
                return edits
            return merged([*edits, *agreement_edits(self.syntax(change), change)])
        except UnsureError:
            return []

    def syntax(self, change: Substitution) -> TermSyntax:
        if self._syntax is None:
            self._syntax = TermSyntax(self._text, self._match.start, self._match.end, change.slots)
        return self._syntax

    def _phrase(self, term: Term) -> TermPhrase | None:
        if not is_invariant(term):
            return phrase_of(term)
        listed = (each for concept, _ in self._match.entries[:1] for each in concept.terms)
        return phrase_of(with_synonyms(term, (*self._synonyms, *listed)))

    def _change(self, term: Term) -> Substitution | None:
        """None where no noun phrase gets another head."""
        match, old, new = self._match, self._old, self._phrase(term)
        if match.elliptic or (match.part and match.part.end < match.end) or (old is None and new is None):
            return None
        if old is None or new is None:
            raise UnsureError
        return _substitution(self._words, self._text[match.start : match.part.start] if match.part else "", old, new)

    def _inflected(self, term: Term, change: Substitution | None) -> str:
        text, match = self._text, self._match
        if change:
            form = change.form(change.slots) if self._agrees_with_article(change) else None
            form = form or change.form(self.syntax(change).phrase.slots)
            return form or unanimous([change.form(self.syntax(change).likely_slots)])
        if match.part:
            before, after = text[match.start : match.part.start], text[match.part.end : match.end]
            return with_other_modifier(before, text[match.part.start : match.part.end], after, self._found, term)
        if match.elliptic:
            return other_fragment(self._written, self._found, term)
        return _with_same_ending(" ".join(self._words), self._found, term)

    def _changes_nothing_else(self, change: Substitution) -> bool:
        """Then the sentence need not be read."""
        return change.gender_changes(change.slots) == frozenset() and self._agrees_with_article(change)

    def _agrees_with_article(self, change: Substitution) -> bool:
        """A word right before the term may show that it has another gender than the dictionary says."""
        return not change.slots.isdisjoint(self._after_article)

    def _breaks_neighbours(self, replacement: Replacement) -> bool:
        match, old, new = self._match, self._old, self._phrase(replacement.term)
        neighbours = Neighbours(self._text, match.start, match.end)
        words = (self._written, replacement.form) if match.part else (self._found.text, replacement.term.text)
        if neighbours.make_address() or (not match.elliptic and neighbours.share_compound_part(*words)):
            return True
        if self._found.language != GERMAN:
            return neighbours.are_italian()
        if not (old and new and replacement.change):
            return False
        hides_gender = old.head.genders != new.head.genders and not replacement.change.slots.isdisjoint(PLURAL)
        return neighbours.need_other_sex(old, new) or (hides_gender and neighbours.show_gender_of_plural())


def _tidy_words(text: str, start: int, end: int) -> tuple[str, ...]:
    if (written := text[start:end]).isalpha():
        return (tidy(written),)
    return tuple(tidy(text[word.start : word.end]) for word in words_in(text, start, end))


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
