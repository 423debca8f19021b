"""Putting another term in a term's place, with the edits that a correction would make.

A swap is made only where its grammar is sure, since a negative that bad grammar gives away teaches nothing about terms.
"""

from typing import NamedTuple

from cotext_terminology.editing.replacements import TermReplacer
from cotext_terminology.editing.spelling import spelled
from cotext_terminology.editing.word_edits import applied
from cotext_terminology.matching.matches import Match
from cotext_terminology.termbase import GERMAN, Term


class Marked(NamedTuple):
    """A text, and the place of the term in it."""

    text: str
    start: int
    end: int

    @property
    def term(self) -> str:
        return self.text[self.start : self.end]

    def with_term(self, form: str) -> "Marked":
        return Marked(self.text[: self.start] + form + self.text[self.end :], self.start, self.start + len(form))


def swap(sentence: Marked, old: Term, new: Term) -> Marked | None:
    """The sentence with `new` in the place of `old`, or None where its grammar would be a guess."""
    if sentence.term.endswith("-") or sentence.text.startswith("-", sentence.end):
        return None
    if new.language != GERMAN:  # A term that was left in Italian agrees with nothing.
        return sentence.with_term(spelled(new.text, *sentence, old, new))
    replacer = TermReplacer(sentence.text, Match(sentence.start, sentence.end, []), old)
    replacement = replacer.replacement(new)
    edits = replacer.edits(replacement)
    if not edits:
        return None
    text, form = applied(sentence.text, edits), replacement.form
    earlier = sum(len(edit.text) - (edit.end - edit.start) for edit in edits if edit.start < sentence.start)
    start = text.find(form, sentence.start + earlier)
    return Marked(text, start, start + len(form)) if start >= 0 else None
