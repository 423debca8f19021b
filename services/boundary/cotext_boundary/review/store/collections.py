"""Collections: their topics, and how far their review has come."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from hashlib import sha256

import msgspec
from msgspec.structs import asdict, replace
from sqlalchemy import Connection, Delete, exists, func, select, true

from cotext.api.errors import NotFoundError
from cotext.api.review import Collection, CollectionList, CollectionSummary, ReviewerCounts, ReviewTopic, StatusCounts
from cotext.storage.database import Database, insert_if_missing
from cotext_boundary.review.fields import key_of
from cotext_boundary.review.store.queues import STATUS_AT, ReviewQueue
from cotext_boundary.review.store.tables import (
    OF_PASSAGES,
    collections,
    documents,
    history,
    last_actions,
    passages,
    reviews,
    sentences,
    topics,
)
from cotext_boundary.review.store.transactions import CollectionScope, erase, now, reading, scope_of, writing
from cotext_boundary.review.topics import merged, political_issues, to_match


@dataclass(frozen=True)
class Collections:
    database: Database

    def extend(self, name: str, added: Sequence[ReviewTopic]) -> tuple[list[ReviewTopic], str]:
        """Make the collection if need be, and give all its topics with their digest."""
        with self.database.writing() as connection:
            new = {"name": name, "created": now(connection), "topics_digest": "", "documents_added": 0}
            insert_if_missing(connection, collections, **new)
            scope = scope_of(connection, name, lock=True)
            known, digest = _topics(scope), scope.collection.topics_digest
            if digest and not added:
                return known, digest
            dropped = {key_of(topic.name): topic for topic in _topics(scope, dropped=True)}
            readded = [dropped.pop(key) for key in (key_of(topic.name) for topic in added) if key in dropped]
            # A topic that comes back keeps its spelling, and its link only if it is given no other.
            spellings = [ReviewTopic(topic.name) for topic in readded]
            links = [replace(topic, aliases=()) for topic in readded]
            wanted = merged([*known, *spellings, *added, *links]) or political_issues()
            return wanted, _store_topics(scope, wanted, list(dropped.values()))

    def drop_topic(self, name: str, topic: str) -> None:
        """Stop searching for a topic, and erase those of its passages that nobody holds or has worked on."""
        with writing(self.database, name) as scope:
            kept = {key_of(known.name): known for known in _topics(scope)}
            if (dropped := kept.pop(key_of(topic), None)) is None:
                raise NotFoundError(f"The collection has no topic {topic[:80]!r}.", code="no_such_topic")
            _store_topics(scope, list(kept.values()), [*_topics(scope, dropped=True), dropped])
            untouched = [~exists().where(scope.within(table, passage=passages.c.id)) for table in (reviews, history)]
            free = passages.c.held_until <= now(scope.connection)
            of_topic = scope.within(passages, topic=dropped.name)
            scope.connection.execute(passages.delete().where(of_topic, *untouched, free))
            is_gone = last_actions.c.passage.not_in(select(passages.c.id).where(scope.within(passages)))
            scope.connection.execute(last_actions.delete().where(scope.within(last_actions), is_gone))

    def summaries(self) -> CollectionList:
        with self.database.reading() as connection:
            return CollectionList(_summaries(connection))

    def describe(self, name: str, reviewer: str | None = None) -> Collection:
        with reading(self.database, name) as scope:
            return Collection(
                name,
                datetime.fromtimestamp(scope.collection.created, UTC),
                scope.count(documents),
                _status_counts(scope.connection, name)[name],
                scope.count(documents, documents.c.topics_digest != scope.collection.topics_digest),
                _topics(scope),
                _reviewers(scope),
                {stage: ReviewQueue(scope, key_of(reviewer), stage).counts() for stage in STATUS_AT}
                if reviewer
                else {},
            )

    def delete(self, name: str) -> None:
        def deletions(scope: CollectionScope) -> list[Delete]:
            tables = *OF_PASSAGES, passages, sentences, documents, topics
            contents = [table.delete().where(scope.within(table)) for table in tables]
            return [*contents, collections.delete().where(collections.c.name == name)]

        erase(self.database, name, deletions, vacuum=True)


def _summaries(connection: Connection) -> list[CollectionSummary]:
    counts = _status_counts(connection)
    size = select(func.count()).where(documents.c.collection == collections.c.name).scalar_subquery()
    return [
        CollectionSummary(name, datetime.fromtimestamp(created, UTC), count, counts[name])
        for name, created, count in sorted(connection.execute(select(collections.c.name, collections.c.created, size)))
    ]


def _status_counts(connection: Connection, only: str | None = None) -> defaultdict[str, StatusCounts]:
    groups = passages.c.collection, passages.c.status
    query = select(*groups, func.count()).where(passages.c.collection == only if only else true()).group_by(*groups)
    counts: defaultdict[str, StatusCounts] = defaultdict(StatusCounts)
    for name, status, count in connection.execute(query):
        setattr(counts[name], status, count)
    return counts


def _topics(scope: CollectionScope, dropped: bool = False) -> list[ReviewTopic]:
    query = select(topics).where(scope.within(topics, dropped=dropped)).order_by(topics.c.position)
    return [ReviewTopic(row.name, tuple(row.aliases), row.wikidata) for row in scope.connection.execute(query)]


def _store_topics(scope: CollectionScope, wanted: list[ReviewTopic], dropped: list[ReviewTopic]) -> str:
    digest = sha256(msgspec.json.encode(to_match(wanted))).hexdigest()
    rows = [{"position": n, "dropped": n >= len(wanted), **asdict(topic)} for n, topic in enumerate(wanted + dropped)]
    scope.connection.execute(topics.delete().where(scope.within(topics)))
    scope.insert(topics, rows)
    scope.change_collection(topics_digest=digest)
    return digest


def _reviewers(scope: CollectionScope) -> list[ReviewerCounts]:
    groups = reviews.c.reviewer_key, reviews.c.reviewer, reviews.c.stage, reviews.c.verdict, passages.c.status
    query = (
        select(*groups, func.count())
        .join_from(reviews, passages, scope.within(passages, id=reviews.c.passage))
        .where(scope.within(reviews), reviews.c.verdict.is_not(None))
        .group_by(*groups)
        .order_by(func.min(reviews.c.time))
    )
    names: dict[str, str] = {}
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for key, name, stage, verdict, status, count in scope.connection.execute(query):
        names.setdefault(key, name)
        counts[key]["checked" if stage == "check" and verdict != "ignored" else verdict] += count
        if verdict == "accepted" and status == "rejected":
            counts[key]["overruled"] += count
    return [ReviewerCounts(names[key], **counts[key]) for key in sorted(names)]
