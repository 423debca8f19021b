"""Passages as reviewers and exports see them."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import groupby
from typing import Any

from sqlalchemy import ColumnElement, Row, Select, exists, select

from cotext.api.envelope import Span
from cotext.api.errors import NotFoundError
from cotext.api.review import (
    MOST_INSIDE,
    ExportedPassage,
    Lease,
    PassageEntry,
    PassagePage,
    PassageStatus,
    Review,
    ReviewPassage,
    ReviewSentence,
    SentenceRole,
    SourceDocument,
    Stage,
)
from cotext.storage.database import Database
from cotext_boundary.review.fields import key_of
from cotext_boundary.review.store.tables import documents, passages, reviews, sentences, topics
from cotext_boundary.review.store.transactions import CollectionScope, now, reading

WAITING_FOR: dict[str, Stage] = {"pending": "review", "accepted": "check"}

_REACH = MOST_INSIDE + 3  # From the root: the longest passage, its outside sentence, and three more.
_IN_ORDER = passages.c.position, passages.c.root


@dataclass(frozen=True)
class Passages:
    database: Database

    def get(self, name: str, passage: str) -> ReviewPassage:
        with reading(self.database, name) as scope:
            scope.find(passages, "passage", passage)
            return view(scope, passage)

    def page(
        self, name: str, status: PassageStatus | None, reviewer: str | None, offset: int, limit: int
    ) -> PassagePage:
        """In the order of the documents, or for one reviewer with the latest decision first."""
        with reading(self.database, name) as scope:
            wanted: list[ColumnElement[bool]] = [passages.c.status == status] if status else []
            order: tuple[ColumnElement[Any], ...] = _IN_ORDER
            if reviewer is not None:
                own = scope.within(reviews, passage=passages.c.id, reviewer_key=key_of(reviewer))
                decisions = select(reviews.c.time).where(own, reviews.c.verdict.is_not(None))
                wanted.append(exists(decisions))
                order = (decisions.order_by(reviews.c.time.desc()).limit(1).scalar_subquery().desc(), *order)
            query = _with_sentences(scope, passages.c.root, passages.c.root).where(*wanted)
            rows = scope.connection.execute(query.order_by(*order).offset(offset).limit(limit)).all()
            reviewed = _reviews(scope, reviews.c.passage.in_([row.id for row in rows]))
            entries = [
                PassageEntry(row.id, row.revision, row.status, _document(row), row.topic, row.text, reviewed[row.id])
                for row in rows
            ]
            return PassagePage(scope.count(passages, *wanted), entries)

    def accepted(self, name: str) -> list[ExportedPassage]:
        with reading(self.database, name) as scope:
            query = _with_sentences(scope, passages.c.first - 1, passages.c.last + 1)
            query = query.where(passages.c.status.in_(["accepted", "confirmed"]))
            rows = scope.connection.execute(query.order_by(*_IN_ORDER, sentences.c.number)).all()
            reviewed = _reviews(scope, reviews.c.verdict == "accepted")
        return [_exported(list(group), reviewed[passage]) for passage, group in groupby(rows, lambda row: row.id)]


def view(scope: CollectionScope, passage: str) -> ReviewPassage:
    query = _with_sentences(scope, passages.c.root - _REACH, passages.c.root + _REACH).where(passages.c.id == passage)
    rows = scope.connection.execute(query.order_by(sentences.c.number)).all()
    if not rows:
        raise NotFoundError("The passage has just been deleted.", code="no_such_passage")
    row = rows[0]
    reviewed = _reviews(scope, reviews.c.passage == passage)[passage]
    drafts = (r for r in reviewed if key_of(r.reviewer) == row.holder_key and r.stage == WAITING_FOR.get(row.status))
    ends = next(drafts, row)
    is_held = row.held_until > now(scope.connection)
    return ReviewPassage(
        id=row.id,
        revision=row.revision,
        status=row.status,
        lease=Lease(row.holder, datetime.fromtimestamp(row.held_until, UTC)) if is_held else None,
        document=_document(row),
        topic=row.topic,
        wikidata=row.wikidata,
        match=Span(row.match_start, row.match_end),
        root=row.root,
        first=ends.first,
        last=ends.last,
        sentences=[ReviewSentence(r.number, r.text, _role(r, ends.first, ends.last), r.before) for r in rows],
        reviews=reviewed,
    )


def _with_sentences(scope: CollectionScope, first: ColumnElement[int], last: ColumnElement[int]) -> Select[Any]:
    """A row for each sentence of each passage. One statement, so that a reader sees no half of another's action."""
    its_sentences = scope.within(sentences, document=passages.c.document) & sentences.c.number.between(first, last)
    return (
        select(passages, documents.c.title, documents.c.source, documents.c.split, topics.c.wikidata)
        .add_columns(sentences.c.number, sentences.c.before, sentences.c.text)
        .join_from(passages, documents, scope.within(documents, id=passages.c.document))
        .join(sentences, its_sentences)
        .outerjoin(topics, scope.within(topics, name=passages.c.topic))
        .where(scope.within(passages))
    )


def _reviews(scope: CollectionScope, wanted: ColumnElement[bool]) -> defaultdict[str, list[Review]]:
    found = defaultdict(list)
    for r in scope.connection.execute(select(reviews).where(scope.within(reviews), wanted).order_by(reviews.c.time)):
        time = datetime.fromtimestamp(r.time, UTC)
        found[r.passage].append(Review(r.reviewer, r.stage, r.verdict, r.first, r.last, r.note, time))
    return found


def _document(row: Row[Any]) -> SourceDocument:
    return SourceDocument(row.document, row.title, row.source, row.split)


def _role(row: Row[Any], first: int, last: int) -> SentenceRole:
    if first <= row.number <= last:
        return "root" if row.number == row.root else "inside"
    return "outside" if row.number in (first - 1, last + 1) else "context"


def _exported(rows: list[Row[Any]], reviewed: list[Review]) -> ExportedPassage:
    row, texts = rows[0], [row.text for row in rows]
    boundaries, root = [1, len(texts) - 1], row.root - row.number
    return ExportedPassage(
        row.id, _document(row), row.topic, row.wikidata, row.status, texts, boundaries, root, reviewed
    )
