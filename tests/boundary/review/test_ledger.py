import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import func, select

from cotext.api.errors import NotFoundError, UnavailableError
from cotext.api.review import ReviewerCounts
from cotext.storage import Database
from cotext_boundary.review.ledger import Ledger
from cotext_boundary.review.ledger.tables import metadata
from cotext_boundary.review.settings import ReviewSettings
from cotext_boundary.review.store import ReviewStore
from tests.boundary.review.stock import NAME, Reviewer, stock


def test_the_migrations_give_the_tables_that_the_code_uses(ledger, shared_url):
    with closing(Database(shared_url)) as database, database.reading() as connection:
        context = MigrationContext.configure(connection, opts={"version_table": "review_schema"})
        assert compare_metadata(context, metadata) == []


def test_reviews_stored_in_format_1_open_and_go_on(tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as old:
        old.executescript(Path(__file__).with_name("format_1.sql").read_text(encoding="utf-8"))
    with closing(Ledger(ReviewSettings(database_url=f"sqlite:///{tmp_path}/old.db"))) as ledger:
        [exported] = ledger.passages.accepted(NAME)
        assert exported.sentences == [f"Taxes are point {number} of Größe." for number in range(7, 14)]
        assert [(review.reviewer, review.note) for review in exported.reviews] == [("Zoë", "naïve 👍"), ("Ben", "")]
        assert ledger.catalogue.describe(NAME).reviewers == [
            ReviewerCounts("Ben", checked=1),
            ReviewerCounts("Zoë", accepted=1, ignored=1),
        ]
        assert stock(ledger, "Größe", passages=2) == (False, 0)
        assert Reviewer(ledger, "zoë").take() is None
        assert Reviewer(ledger, "Ben").decide("accept").root == 30


def test_replicas_that_add_one_document_at_once_store_it_once(replica):
    ledgers = [replica() for _ in range(4)]
    with ThreadPoolExecutor(4) as threads:
        reports = list(threads.map(lambda ledger: stock(ledger, passages=3), ledgers))
    assert sorted(reports) == [(False, 0)] * 3 + [(True, 3)]


def test_documents_are_dealt_eight_to_one_to_one_and_stay(ledger):
    for number in range(10):
        stock(ledger, f"Speech {number}")
    dealt = ledger.documents.page(NAME, 0, 100).documents
    assert sorted(document.split for document in dealt) == ["dev", "test"] + ["train"] * 8
    ledger.documents.delete(NAME, dealt[0].id)
    stock(ledger, "Speech 10")
    assert ledger.documents.page(NAME, 0, 9).documents == dealt[1:]


def test_dropping_a_topic_spares_the_passages_in_work(ledger, ada, ben):
    stock(ledger, passages=4)
    kept = [ada.decide("reject").id, ben.take().id, ada.decide("ignore").id]
    ledger.catalogue.drop_topic(NAME, "taxes")
    assert [passage.id for passage in ledger.passages.page(NAME, None, None, 0, 9).passages] == kept
    with pytest.raises(NotFoundError, match="no topic"):
        ledger.catalogue.drop_topic(NAME, "taxes")


def test_deleting_erases_every_row_and_spares_the_rest(ledger, ada, shared_url):
    def rows():
        with closing(Database(shared_url)) as database, database.reading() as connection:
            return [connection.scalar(select(func.count()).select_from(table)) for table in metadata.tables.values()]

    stock(ledger, name="other")
    only_other = rows()
    stock(ledger, "Kept")
    ada.decide("accept")
    with_kept = rows()
    stock(ledger)
    ledger.documents.delete(NAME, ada.decide("accept").document.id)
    assert rows() == with_kept
    ledger.catalogue.delete(NAME)
    assert rows() == only_other
    with pytest.raises(NotFoundError):
        ada.take()


async def test_the_store_waits_out_a_database_that_is_down(postgres):
    async def collections():
        return (await store.ask(lambda ledger: ledger.catalogue.summaries())).collections

    async with ReviewStore.open(ReviewSettings(database_url=postgres.new_database())) as store:
        for _ in ("before the first request", "after it"):
            with postgres.down(), pytest.raises(UnavailableError):
                await collections()
            assert await collections() == []
