import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import psycopg
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import func, select

from cotext.api.errors import InvalidInputError, NotFoundError, UnavailableError
from cotext.api.review import DocumentChange, ReviewerCounts, StatusCounts
from cotext.storage.database import Database
from cotext_boundary.review.lazy_store import ReviewStore
from cotext_boundary.review.store import ReviewDatabase
from cotext_boundary.review.store.tables import history, last_actions, metadata
from cotext_boundary.service import BoundarySettings
from tests.boundary.review.sample_collection import NAME, Reviewer, add_document
from tests.postgres import database_url  # noqa: F401


def test_the_migrations_give_the_tables_that_the_code_uses(database, shared_url):
    with closing(Database(shared_url)) as raw, raw.reading() as connection:
        context = MigrationContext.configure(connection, opts={"version_table": "review_schema"})
        assert compare_metadata(context, metadata) == []


def test_reviews_stored_in_format_1_open_and_go_on(tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as old:
        old.executescript(Path(__file__).with_name("format_1.sql").read_text(encoding="utf-8"))
    with closing(ReviewDatabase(BoundarySettings(database_url=f"sqlite:///{tmp_path}/old.db"))) as database:
        [exported] = database.passages.accepted(NAME)
        assert exported.sentences == [f"Taxes are point {number} of Größe." for number in range(7, 14)]
        assert [(review.reviewer, review.note) for review in exported.reviews] == [("Zoë", "naïve 👍"), ("Ben", "")]
        assert database.collections.describe(NAME).reviewers == [
            ReviewerCounts("Ben", checked=1),
            ReviewerCounts("Zoë", accepted=1, ignored=1),
        ]
        assert add_document(database, "Größe", passages=2) == (False, 0)
        assert Reviewer(database, "zoë").take() is None
        assert Reviewer(database, "Ben").decide("accept").root == 30


def load_format_1(url):
    kind = url.partition(":")[0]
    script = Path(__file__).with_name(f"format_1_{kind}.sql").read_text(encoding="utf-8")
    if kind == "sqlite":
        with closing(sqlite3.connect(url.removeprefix("sqlite:///"))) as connection:
            connection.executescript(script)
    else:
        with psycopg.connect(url) as connection:
            connection.execute(script)


def test_the_first_releases_tables_are_migrated_whole(database_url):  # noqa: F811
    def rows():
        with closing(Database(database_url)) as raw, raw.reading() as connection:
            tables = (table for table in metadata.tables.values() if table not in (history, last_actions))
            return [connection.execute(select(table).order_by(*table.primary_key)).all() for table in tables]

    load_format_1(database_url)
    before = rows()
    with closing(ReviewDatabase(BoundarySettings(database_url=database_url))) as database:
        assert rows() == before
        assert list(map(len, before)) == [1, 2, 1, 14, 6, 8]
        collection = database.collections.describe(NAME)
        assert collection.passages == StatusCounts(pending=2, accepted=1, confirmed=1, rejected=2)
        assert collection.reviewers == [ReviewerCounts("Ben", checked=2), ReviewerCounts("Zoë", 3, 1, 1, overruled=1)]
        zoe = Reviewer(database, "Zoë")
        draft = zoe.decide("accept")
        assert (draft.first, draft.last, draft.reviews[0].note) == (11, 12, "half done")
        [accepted, _] = database.passages.page(NAME, "accepted", None, 0, 9).passages
        assert [(review.verdict, review.note) for review in zoe.act(accepted, "undo").history] == [("accepted", "sure")]


def test_a_document_is_renamed_and_a_search_under_way_does_not_take_that_back(database, ada):
    add_document(database)
    document = ada.take().document
    renamed = database.documents.update(NAME, document.id, DocumentChange(" New\ntitle"))
    add_document(database)
    assert (ada.take().document, renamed.title, renamed.source) == (renamed, "New title", document.source)
    assert database.documents.update(NAME, document.id, DocumentChange(source="")).source is None
    with pytest.raises(InvalidInputError, match="no web link"):
        database.documents.update(NAME, document.id, DocumentChange(source="javascript:x"))


def test_replicas_that_add_one_document_at_once_store_it_once(replica):
    replicas = [replica() for _ in range(4)]
    with ThreadPoolExecutor(4) as threads:
        reports = list(threads.map(lambda database: add_document(database, passages=3), replicas))
    assert sorted(reports) == [(False, 0)] * 3 + [(True, 3)]


def test_documents_are_split_eight_to_one_to_one_and_stay(database):
    for number in range(10):
        add_document(database, f"Speech {number}")
    documents = database.documents.page(NAME, 0, 100).documents
    assert sorted(document.split for document in documents) == ["dev", "test"] + ["train"] * 8
    database.documents.delete(NAME, documents[0].id)
    add_document(database, "Speech 10")
    assert database.documents.page(NAME, 0, 9).documents == documents[1:]


def test_dropping_a_topic_spares_the_passages_in_work(database, ada, ben):
    add_document(database, passages=4)
    kept = [ada.decide("reject").id, ben.take().id, ada.decide("ignore").id]
    database.collections.drop_topic(NAME, "taxes")
    assert [passage.id for passage in database.passages.page(NAME, None, None, 0, 9).passages] == kept
    with pytest.raises(NotFoundError, match="no topic"):
        database.collections.drop_topic(NAME, "taxes")


def test_deleting_erases_every_row_and_spares_the_rest(database, ada, shared_url):
    def rows():
        with closing(Database(shared_url)) as raw, raw.reading() as connection:
            return [connection.scalar(select(func.count()).select_from(table)) for table in metadata.tables.values()]

    add_document(database, name="other")
    only_other = rows()
    add_document(database, "Kept")
    ada.decide("accept")
    with_kept = rows()
    add_document(database)
    database.documents.delete(NAME, ada.act(ada.decide("accept"), "undo").document.id)
    assert rows() == with_kept
    add_document(database)
    ada.act(ada.decide("reject"), "undo")
    database.collections.delete(NAME)
    assert rows() == only_other
    with pytest.raises(NotFoundError):
        ada.take()


async def test_the_store_recovers_from_a_database_that_was_down(postgres):
    async def collections():
        return (await store.run(lambda database: database.collections.summaries())).collections

    async with ReviewStore.open(BoundarySettings(database_url=postgres.new_database())) as store:
        for _ in ("before the first request", "after it"):
            with postgres.down(), pytest.raises(UnavailableError):
                await collections()
            assert await collections() == []
