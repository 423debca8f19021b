import pytest

from cotext_boundary.review.ledger import Ledger
from cotext_boundary.review.settings import ReviewSettings
from tests.boundary.review.stock import Reviewer
from tests.postgres import postgres  # noqa: F401


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def shared_url(request, tmp_path_factory):
    """One database of each kind for a module: making one costs more than most tests."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path_factory.mktemp('reviews')}/cotext.db"
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
def replica(shared_url):
    """Opens ledgers on one empty database, as replicas do."""
    opened = []

    def open_ledger(**settings):
        opened.append(Ledger(ReviewSettings(database_url=shared_url, **settings)))
        return opened[-1]

    yield open_ledger
    for ledger in opened:
        for collection in ledger.catalogue.summaries().collections:
            ledger.catalogue.delete(collection.name)
        ledger.close()


@pytest.fixture
def ledger(replica):
    return replica()


@pytest.fixture
def ada(ledger):
    return Reviewer(ledger, "Ada")


@pytest.fixture
def ben(ledger):
    return Reviewer(ledger, "Ben")
