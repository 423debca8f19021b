"""Tracked changes and comments, as Word writes them."""

from collections import Counter
from datetime import UTC, datetime

from cotext.files.word.blocks import Paragraph, Piece
from cotext.files.word.markup import attribute
from cotext.files.word.package import Package
from cotext.files.xml import Element, local_name, text_of
from cotext_terminology.formats.documents.word.runs import Markup, Runs, parent_of

AUTHOR = "cotext"

_COMMENTS_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.comments+xml"
_UNSEEN = ("del", "moveFrom", "proofErr", "bookmarkStart", "bookmarkEnd", "commentRangeStart")


class Revisions:
    def __init__(self, package: Package) -> None:
        self._package = package
        self.markup = Markup(package)
        self._date = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        self._part = next(iter(package.related(package.main, "comments")), None)
        if self._part:
            package.check_root(self._part, "comments")
        self._earlier = self._earlier_comments()
        self._deletion: Element | None = None

    def replace(self, runs: Runs, start: int, end: int, text: str) -> None:
        """The new text has the formatting of the first old character, or else of the one before it."""
        old = [piece.element for piece in runs.between(start, end)]
        model = old[0] if old else runs.beside(start).element
        place = runs.isolate(model)
        properties = self.markup.properties(parent_of(model))
        # The new text follows the old as far as that is unbroken, and so stays before a note's mark and in a link.
        is_unbroken, self._deletion = True, None
        for element in old:
            outermost = self._delete(element, runs)
            is_unbroken = element is model or (is_unbroken and _follows(outermost, place))
            place = outermost if is_unbroken else place
        if text:
            if properties is not None:
                properties[:] = (each for each in properties if local_name(each) != "rPrChange")
            insertion = self._signed("ins", self.markup.element("r", properties, self.markup.text(text)))
            (place.addnext if old or start else place.addprevious)(insertion)

    def comment(self, paragraph: Paragraph, runs: Runs, start: int, end: int, text: str) -> None:
        """A problem that an earlier check has commented on is not commented on again."""
        if self._earlier[paragraph.element, text] > 0:
            self._earlier[paragraph.element, text] -= 1
            return
        make = self.markup.element
        body = make("p", make("r", make("annotationRef")), make("r", self.markup.text(text)))
        self._comments().append(comment := self._signed("comment", body))
        number = attribute(comment, "id")
        opening, closing = make("commentRangeStart", id=number), make("commentRangeEnd", id=number)
        if pieces := runs.between(start, end):
            runs.isolate(_first(pieces[0])).addprevious(opening)
            runs.isolate(_last(pieces[-1])).addnext(closing)
        else:
            if not runs.pieces:
                paragraph.element.append(opening)
            elif start:
                runs.isolate(_last(runs.beside(start))).addnext(opening)
            else:
                runs.isolate(_first(runs.beside(start))).addprevious(opening)
            opening.addnext(closing)
        closing.addnext(make("r", make("commentReference", id=number)))

    def _delete(self, element: Element, runs: Runs) -> Element:
        """Give the outermost element that holds the deleted text."""
        outermost, run = runs.isolate(element), parent_of(element)
        if local_name(element) == "t":
            element.tag = self.markup.name("delText")
        deletion = run.getprevious()
        if deletion is None or deletion is not self._deletion:
            run.addprevious(deletion := self._signed("del"))
        self._deletion = deletion
        deletion.append(run)
        return deletion if outermost is run else outermost

    def _signed(self, name: str, *children: Element) -> Element:
        return self.markup.element(name, *children, id=self.markup.new_id(), author=AUTHOR, date=self._date)

    def _comments(self) -> Element:
        self._part = self._part or self._package.add("comments", _COMMENTS_TYPE, self.markup.element("comments"))
        self._package.changed.add(self._part)
        return self._package.root(self._part)

    def _earlier_comments(self) -> Counter[tuple[Element | None, str]]:
        """By their paragraphs and their texts."""
        comments = self._package.root(self._part) if self._part else ()
        own = {attribute(each, "id"): text_of(each) for each in comments if attribute(each, "author") == AUTHOR}
        marks = self._package.root(self._package.main).iter("{*}commentReference") if own else ()
        return Counter((next(mark.iterancestors("{*}p"), None), own.get(attribute(mark, "id"), "")) for mark in marks)


def _first(piece: Piece) -> Element:
    """A comment inside a field would go with its next update, so it is put around it."""
    return piece.locked.first if piece.locked else piece.element


def _last(piece: Piece) -> Element:
    return piece.locked.last if piece.locked and piece.locked.last is not None else piece.element


def _follows(element: Element, earlier: Element) -> bool:
    """Whether no more than marks, such as bookmarks, and deleted text stand between them."""
    if element is earlier:
        return True
    between = (each for each in earlier.itersiblings() if each is element or local_name(each) not in _UNSEEN)
    return next(between, None) is element
