"""Putting corrections into a Word document: edits as tracked changes, and other problems as comments."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from functools import cache
from typing import NamedTuple

from cotext.files.word.blocks import Paragraph, paragraphs_of
from cotext.files.word.markup import child
from cotext.files.word.package import Package
from cotext.runtime.stopping import with_checkpoints
from cotext_terminology.formats.documents.document import Correction
from cotext_terminology.formats.documents.word.reading import Reading
from cotext_terminology.formats.documents.word.revisions import Revisions
from cotext_terminology.formats.documents.word.runs import Runs, piece_starts
from cotext_terminology.formats.documents.word.units import Passage
from cotext_terminology.locale import tr

_LONGEST_QUOTATION = 80


class _Mark(NamedTuple):
    """A range in a paragraph's text, with its new text or its comment."""

    start: int
    end: int
    text: str


class Writer:
    """It collects all corrections first, since each one changes the runs that the others are found in."""

    def __init__(self, package: Package, reading: Reading) -> None:
        self._package, self._reading = package, reading
        self._revisions = Revisions(package)
        self._edits: dict[Paragraph, list[_Mark]] = defaultdict(list)
        self._comments: dict[Paragraph, list[_Mark]] = defaultdict(list)
        self._starts = cache(lambda paragraph: piece_starts(paragraph.pieces))
        self._stand_ins = cache(self._find_stand_ins)

    def edit(self, correction: Correction) -> bool:
        """Make all its edits, or none if the markup allows one of them no tracked change."""
        passage, marks = self._reading.passages[correction.unit], []
        for edit in correction.edits:
            paragraph, origin = passage.at(edit.start)
            marks.append((paragraph, _Mark(edit.start - origin, edit.end - origin, edit.text)))
        if not marks or not all(self._can_edit(*each) for each in marks):
            return False
        self._package.changed.add(passage.part)
        for paragraph, mark in marks:
            self._edits[paragraph].append(mark)
            if (copy := self._reading.copies.get(paragraph)) and self._can_edit(copy, mark):
                self._edits[copy].append(mark)
        return True

    def comment(self, correction: Correction) -> None:
        """Word shows comments only in the body, so one on other text stands where that is anchored, and names it."""
        passage = self._reading.passages[correction.unit]
        self._package.changed.add(self._package.main)
        paragraph, origin = passage.at(correction.start)
        length = self._starts(paragraph)[-1]
        start, end = (min(offset - origin, length) for offset in (correction.start, correction.end))
        note = correction.note
        if correction.edits:
            note += " " + tr("This text can take no tracked change: correct it by hand, or where it comes from.")
        if passage.anchor or paragraph.is_locked:
            paragraph, start = self._anchor(passage, paragraph)
            self._comments[paragraph].append(_Mark(start, start, self._with_place(correction, note)))
        else:
            self._comments[paragraph].append(_Mark(start, end, note))

    def save(self) -> bytes:
        for paragraph in dict.fromkeys([*self._comments, *self._edits]):
            comments, edits = self._comments.get(paragraph, []), sorted(self._edits.get(paragraph, []))
            offsets = (offset for mark in (*comments, *edits) for offset in (mark.start, mark.end))
            runs = Runs(paragraph, offsets, self._revisions.markup)
            for comment in with_checkpoints(comments):
                self._revisions.comment(paragraph, runs, *comment)
            # From the right, so that no edit meets text that another has deleted.
            for edit in with_checkpoints(reversed(edits)):
                self._revisions.replace(runs, *edit)
        return self._package.save()

    def _can_edit(self, paragraph: Paragraph, mark: _Mark) -> bool:
        starts = self._starts(paragraph)
        last = max(bisect_left(starts, mark.end), 1)
        pieces = paragraph.pieces[min(bisect_right(starts, mark.start), last) - 1 : last]
        is_free = bool(pieces) and not any(piece.locked for piece in pieces)
        return is_free and not paragraph.is_locked and mark.end <= starts[-1]

    def _anchor(self, passage: Passage, paragraph: Paragraph) -> tuple[Paragraph, int]:
        paragraph, position = passage.anchor or (paragraph, 0)
        if not paragraph.is_locked:
            return paragraph, self._starts(paragraph)[position]
        stand_ins = self._stand_ins()
        stand_in = stand_ins.get(paragraph) or stand_ins[None]
        return stand_in, self._starts(stand_in)[-1]

    def _find_stand_ins(self) -> dict[Paragraph | None, Paragraph]:
        """For each paragraph, the last one up to it that can take a comment. Under None is the first of all."""
        found: dict[Paragraph | None, Paragraph] = {}
        free = None
        for paragraph in paragraphs_of(self._reading.body):
            if free := free if paragraph.is_locked else paragraph:
                found[paragraph] = free
                found.setdefault(None, free)
        return found or {None: self._new_paragraph()}

    def _new_paragraph(self) -> Paragraph:
        root, element = self._package.root(self._package.main), self._revisions.markup.element("p")
        if (section := child(root, "body", "sectPr")) is not None:
            section.addprevious(element)
        else:
            (root if (body := child(root, "body")) is None else body).append(element)
        return Paragraph(element)

    def _with_place(self, correction: Correction, note: str) -> str:
        unit = self._reading.units[correction.unit]
        place = unit.place(correction.start)
        words = unit.text[correction.start : correction.end]
        if not words.strip():
            return tr("In {place}: {note}", place=place, note=note)
        words = words if len(words) <= _LONGEST_QUOTATION else f"{words[:_LONGEST_QUOTATION]}…"
        return tr("In {place}, at “{words}”: {note}", place=place, words=words, note=note)
