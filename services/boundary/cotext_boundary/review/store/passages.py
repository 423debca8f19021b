"""Passages as reviewers and exports see them."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import groupby
from typing import Any

from msgspec.structs import asdict
from sqlalchemy import ColumnElement, Row, Select, exists, func, select

from cotext.api.envelope import Span
from cotext.api.errors import NotFoundError
from cotext.api.review import (
    MOST_INSIDE,
    ExportedPassage,
    FormerReview,
    Lease,
    NearbyPassage,
    PassageEntry,
    PassagePage,
    PassageStatus,
    Review,
    ReviewPassage,
    ReviewSentence,
    SentenceRole,
    SourceDocument,
)
from cotext.runtime.stopping import with_checkpoints
from cotext.storage.database import Database
from cotext_boundary.review.fields import key_of
from cotext_boundary.review.store.queues import WAITING_FOR
from cotext_boundary.review.store.tables import documents, history, passages, reviews, sentences, topics
from cotext_boundary.review.store.transactions import CollectionScope, now, reading

_REACH = MOST_INSIDE + 3  # From the root: the longest passage, its outside sentence, and three more.
_IN_ORDER = passages.c.position, passages.c.root
_IS_ACCEPTED = passages.c.status.in_(["accepted", "confirmed"])


@dataclass(frozen=True)
class Passages:
    database: Database

    def get(self, name: str, passage: str) -> ReviewPassage:
        with reading(self.database, name) as scope:
            scope.find(passages, "passage", passage)
            return view(scope, passage)

    def page(
        self,
        name: str,
        status: PassageStatus | None,
        reviewer: str | None,
        offset: int,
        limit: int,
        undone: bool = False,
    ) -> PassagePage:
        """In the order of the documents, or with the latest decision of one reviewer, or the latest undo, first."""
        with reading(self.database, name) as scope:
            wanted: list[ColumnElement[bool]] = [passages.c.status == status] if status else []
            order: tuple[ColumnElement[Any], ...] = _IN_ORDER
            if undone or reviewer is not None:
                times = _times(scope, reviewer, undone)
                wanted.append(exists(times))
                order = (times.with_only_columns(func.max(*times.selected_columns)).scalar_subquery().desc(), *order)
            query = _with_sentences(scope, passages.c.root, passages.c.root).where(*wanted)
            rows = scope.connection.execute(query.order_by(*order).offset(offset).limit(limit)).all()
            ids = [row.id for row in rows]
            reviewed, former = _reviews(scope, reviews.c.passage.in_(ids)), _history(scope, ids)
            entries = [
                PassageEntry(r.id, r.revision, r.status, _document(r), r.topic, r.text, reviewed[r.id], former[r.id])
                for r in rows
            ]
            return PassagePage(scope.count(passages, *wanted), entries)

    def accepted(self, name: str, only_confirmed: bool = False) -> list[ExportedPassage]:
        with reading(self.database, name) as scope:
            query = _with_sentences(scope, passages.c.first - 1, passages.c.last + 1)
            query = query.where(passages.c.status == "confirmed" if only_confirmed else _IS_ACCEPTED)
            rows = with_checkpoints(scope.connection.execute(query.order_by(*_IN_ORDER, sentences.c.number)))
            exported = [_exported(list(group)) for _, group in groupby(rows, lambda row: row.id)]
            reviewed = _reviews(scope, reviews.c.verdict == "accepted")
        for passage in exported:
            passage.reviews = reviewed[passage.id]
        return exported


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
        history=_history(scope, [passage])[passage],
        accepted_nearby=_accepted_nearby(scope, row),
    )


def _times(scope: CollectionScope, reviewer: str | None, undone: bool) -> Select[Any]:
    """When a passage was decided on, or else when a review of it was undone."""
    whose = {"passage": passages.c.id, **({} if reviewer is None else {"reviewer_key": key_of(reviewer)})}
    if undone:
        return select(history.c.until).where(scope.within(history, outcome="undone", **whose))
    return select(reviews.c.time).where(scope.within(reviews, **whose), reviews.c.verdict.is_not(None))


def _accepted_nearby(scope: CollectionScope, passage: Row[Any]) -> list[NearbyPassage]:
    others = scope.within(passages, document=passage.document) & (passages.c.id != passage.id)
    in_reach = (passages.c.last >= passage.root - _REACH) & (passages.c.first <= passage.root + _REACH)
    query = select(passages).where(others, in_reach, _IS_ACCEPTED).order_by(passages.c.root)
    return [NearbyPassage(row.id, row.topic, row.first, row.last) for row in scope.connection.execute(query)]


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
        found[r.passage].append(_review(r))
    return found


def _history(scope: CollectionScope, ids: list[str]) -> defaultdict[str, list[FormerReview]]:
    query = select(history).where(scope.within(history), history.c.passage.in_(ids)).order_by(history.c.number)
    found = defaultdict(list)
    for row in scope.connection.execute(query):
        until = datetime.fromtimestamp(row.until, UTC)
        found[row.passage].append(FormerReview(**asdict(_review(row)), outcome=row.outcome, until=until))
    return found


def _review(row: Row[Any]) -> Review:
    time = datetime.fromtimestamp(row.time, UTC)
    return Review(row.reviewer, row.stage, row.verdict, row.first, row.last, row.note, time)


def _document(row: Row[Any]) -> SourceDocument:
    return SourceDocument(row.document, row.title, row.source, row.split)


def _role(row: Row[Any], first: int, last: int) -> SentenceRole:
    if first <= row.number <= last:
        return "root" if row.number == row.root else "inside"
    return "outside" if row.number in (first - 1, last + 1) else "context"


def _exported(rows: list[Row[Any]]) -> ExportedPassage:
    row, texts = rows[0], [row.text for row in rows]
    boundaries, root = [1, len(texts) - 1], row.root - row.number
    return ExportedPassage(row.id, _document(row), row.topic, row.wikidata, row.status, texts, boundaries, root, [])
