"""Replacements that fit their sentence, and the edits that put the first of them in."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from cotext.api.terminology import Edit
from cotext.language.german.phrases import Phrase, adjective_stem
from cotext.language.spelling import capitalised, fold, tidy
from cotext_terminology.editing.agreement import Place
from cotext_terminology.editing.compounds import check_fragments, other_fragment, with_modifier, with_other_modifier
from cotext_terminology.editing.doubt import UnsureError, only
from cotext_terminology.editing.passages import Passage
from cotext_terminology.editing.substitutions import Substitution, phrase_of, substitution
from cotext_terminology.editing.word_edits import merged, word_edits, words_in
from cotext_terminology.matching.abbreviations import is_abbreviation
from cotext_terminology.matching.matches import Match
from cotext_terminology.termbase import GERMAN, Term

_WINDOW = 20
_SENTENCE_START = re.compile(r"""(?:^|[.!?]\s|\n\s*\n|(?:^|\n)[#*>\s-]+)[\s"„“«*_]*$""")
_SENTENCE_END = re.compile(r"\s*$|[^\S\n]*\n\s*\n|\s+(?:Der|Die|Das|Er|Sie|Es|Ein|Eine|Diese[rs]?|In|Im|Für)\b")


class Replacements(NamedTuple):
    """`terms` as the termbase has them, their `forms` for this place, and the `edits` that apply the first, if sure."""

    terms: list[str]
    forms: list[str]
    changes_gender: bool
    edits: list[Edit]


def replacements_for(text: str, match: Match, found: Term, wanted: Sequence[Term]) -> Replacements:
    if not wanted:
        return Replacements([], [], changes_gender=False, edits=[])
    occurrence = Occurrence(text, match, found, wanted)
    forms = dict.fromkeys(map(occurrence.form, wanted))
    terms = dict.fromkeys(term.text for term in wanted)
    return Replacements(list(terms), list(forms), occurrence.changes_gender(wanted[0]), occurrence.edits(wanted[0]))


def place_of(text: str, match: Match, term: Term) -> Place | None:
    """None for a term that is not the head of a noun phrase here."""
    return Occurrence(text, match, term).place


class Occurrence:
    """A term in a text, which any of its `synonyms` can replace."""

    def __init__(self, text: str, match: Match, found: Term, synonyms: Sequence[Term] = ()) -> None:
        self._text, self._match, self._found = text, match, found
        self._written = text[match.start : match.end]
        self._synonyms = (*synonyms, *(term for concept, _ in match.entries[:1] for term in concept.terms))
        self._place: Place | None = None

    @property
    def place(self) -> Place | None:
        with suppress(UnsureError):
            if same := self._substitution(self._found):
                return self._placed(same)
        return None

    def form(self, term: Term) -> str:
        """What takes the place of the match, or the termbase's form where that is not sure."""
        try:
            return self.spelled(self._inflected(term), term)
        except UnsureError:
            return self.spelled(term.text, term)

    def changes_gender(self, term: Term) -> bool:
        with suppress(UnsureError):
            if new := self._substitution(term):
                return self._placed(new).changes_gender(new)
        return False

    def edits(self, term: Term) -> list[Edit]:
        """All that the term changes, or none where the grammar would be a guess."""
        start, end = self._match.start, self._match.end
        try:
            edits = word_edits(self._text, start, end, self.spelled(self._inflected(term), term))
            if not self._match.elliptic:
                check_fragments(self._text, start, end, self._found.text, term.text)
            new = self._substitution(term)
            return merged([*edits, *self._placed(new).edits(new)]) if new else edits
        except UnsureError:
            return []

    def _substitution(self, term: Term) -> Substitution | None:
        """None where no noun phrase gets another head."""
        match = self._match
        if match.elliptic or (match.part and match.part.end < match.end):
            return None
        old, new = phrase_of(self._found, self._synonyms), phrase_of(term, self._synonyms)
        if old is None and new is None:
            return None
        modifier = self._text[match.start : match.part.start] if match.part else ""
        return _substitution(self._written, modifier, only([old]), only([new]))

    def _placed(self, new: Substitution) -> Place:
        if self._place is None:
            self._place = Place(Passage(self._text, self._match.start, self._match.end), new.slots)
        return self._place

    def _inflected(self, term: Term) -> str:
        text, match = self._text, self._match
        if new := self._substitution(term):
            return " ".join(self._placed(new).form(new))
        if match.part:
            before, after = text[match.start : match.part.start], text[match.part.end : match.end]
            return with_other_modifier(before, text[match.part.start : match.part.end], after, self._found, term)
        if match.elliptic:
            return other_fragment(self._written, self._found, term)
        return _with_same_ending(tidy(self._written), self._found, term)

    def spelled(self, form: str, term: Term) -> str:
        """With the capitals and the full stop of what it replaces."""
        text, written, start, end = self._text, self._written, self._match.start, self._match.end
        if written.isupper() and not is_abbreviation(self._found):
            form = form.upper()
        elif written[0].isupper() and form[0].islower() and not is_abbreviation(term):
            is_first = _SENTENCE_START.search(text[max(start - _WINDOW, 0) : start]) is not None
            form = capitalised(form) if is_first or self._found.text[0].islower() else form
        if written.endswith(".") and _SENTENCE_END.match(text, end):  # The dot was the full stop too.
            return form.removesuffix(".") + "."
        return form.removesuffix(".") if not written.endswith(".") and text.startswith(".", end) else form


@lru_cache(maxsize=20_000)
def _substitution(written: str, modifier: str, old: Phrase, new: Phrase) -> Substitution:
    if modifier:
        old, new = with_modifier(modifier, old), with_modifier(modifier, new)
    return substitution([tidy(word[0]) for word in words_in(written)], old, new)


def _with_same_ending(written: str, old: Term, new: Term) -> str:
    """An adjective's ending goes to another adjective. A phrase can only replace one that has none."""
    if fold(written) == fold(old.text) or old.language != GERMAN or " " in old.text:
        return new.text
    stem = adjective_stem(written)
    if fold(stem) != fold(old.text.removesuffix("e")) or " " in new.text or is_abbreviation(new):
        raise UnsureError
    return new.text.removesuffix("e") + written[len(stem) :].lower()
