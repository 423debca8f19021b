"""Collections: their topics, and how far their review has come."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from hashlib import sha256

import msgspec
from msgspec.structs import asdict, replace
from sqlalchemy import Connection, exists, func, select, true
from sqlalchemy.dialects import postgresql, sqlite

from cotext.api.errors import NotFoundError
from cotext.api.review import Collection, CollectionList, CollectionSummary, ReviewerCounts, ReviewTopic, StatusCounts
from cotext.storage import Database
from cotext_boundary.review.fields import key_of
from cotext_boundary.review.store.tables import collections, documents, passages, reviews, sentences, topics
from cotext_boundary.review.store.transactions import Access, access_to, now, reading, writing
from cotext_boundary.review.topics import merged, political_issues, to_match


@dataclass(frozen=True)
class Collections:
    database: Database

    def extend(self, name: str, added: Sequence[ReviewTopic]) -> tuple[list[ReviewTopic], str]:
        """Make the collection if need be, and give all its topics with their digest."""
        with self.database.writing() as connection:
            insert = (sqlite if self.database.is_sqlite else postgresql).insert(collections)
            new = insert.values(name=name, created=now(connection), topics_digest="", documents_added=0)
            connection.execute(new.on_conflict_do_nothing())
            access = access_to(connection, name, lock=True)
            known, digest = _topics(access), access.collection.topics_digest
            if digest and not added:
                return known, digest
            dropped = {key_of(topic.name): topic for topic in _topics(access, dropped=True)}
            revived = [dropped.pop(key) for key in (key_of(topic.name) for topic in added) if key in dropped]
            wanted = merged([*known, *(replace(topic, aliases=()) for topic in revived), *added]) or political_issues()
            return wanted, _store_topics(access, wanted, list(dropped.values()))

    def drop_topic(self, name: str, topic: str) -> None:
        """Stop searching for a topic, and erase those of its passages that nobody holds or has worked on."""
        with writing(self.database, name) as access:
            kept = {key_of(known.name): known for known in _topics(access)}
            if (dropped := kept.pop(key_of(topic), None)) is None:
                raise NotFoundError(f"The collection has no topic {topic[:80]!r}.", code="no_such_topic")
            _store_topics(access, list(kept.values()), [*_topics(access, dropped=True), dropped])
            untouched = ~exists().where(access.within(reviews, passage=passages.c.id))
            free = passages.c.held_until <= now(access.connection)
            its_own = access.within(passages, topic=dropped.name)
            access.connection.execute(passages.delete().where(its_own, untouched, free))

    def summaries(self) -> CollectionList:
        with self.database.reading() as connection:
            return CollectionList(_summaries(connection))

    def describe(self, name: str) -> Collection:
        with reading(self.database, name) as access:
            return Collection(
                name,
                datetime.fromtimestamp(access.collection.created, UTC),
                access.count(documents),
                _status_counts(access.connection, name)[name],
                access.count(documents, documents.c.topics_digest != access.collection.topics_digest),
                _topics(access),
                _reviewers(access),
            )

    def delete(self, name: str) -> None:
        with writing(self.database, name) as access:
            for table in (reviews, passages, sentences, documents, topics):
                access.connection.execute(table.delete().where(access.within(table)))
            access.connection.execute(collections.delete().where(collections.c.name == name))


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


def _topics(access: Access, dropped: bool = False) -> list[ReviewTopic]:
    query = select(topics).where(access.within(topics, dropped=dropped)).order_by(topics.c.position)
    return [ReviewTopic(row.name, tuple(row.aliases), row.wikidata) for row in access.connection.execute(query)]


def _store_topics(access: Access, wanted: list[ReviewTopic], dropped: list[ReviewTopic]) -> str:
    digest = sha256(msgspec.json.encode(to_match(wanted))).hexdigest()
    rows = [{"position": n, "dropped": n >= len(wanted), **asdict(topic)} for n, topic in enumerate(wanted + dropped)]
    access.connection.execute(topics.delete().where(access.within(topics)))
    access.insert(topics, rows)
    access.change_collection(topics_digest=digest)
    return digest


def _reviewers(access: Access) -> list[ReviewerCounts]:
    groups = reviews.c.reviewer_key, reviews.c.reviewer, reviews.c.stage, reviews.c.verdict, passages.c.status
    query = (
        select(*groups, func.count())
        .join_from(reviews, passages, access.within(passages, id=reviews.c.passage))
        .where(access.within(reviews), reviews.c.verdict.is_not(None))
        .group_by(*groups)
        .order_by(func.min(reviews.c.time))
    )
    names: dict[str, str] = {}
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for key, name, stage, verdict, status, count in access.connection.execute(query):
        names.setdefault(key, name)
        counts[key]["checked" if stage == "check" and verdict != "ignored" else verdict] += count
        if verdict == "accepted" and status == "rejected":
            counts[key]["overruled"] += count
    return [ReviewerCounts(names[key], **counts[key]) for key in sorted(names)]
