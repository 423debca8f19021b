import pytest

from cotext_boundary.review.store import ReviewDatabase
from cotext_boundary.service import BoundarySettings
from tests.boundary.review.sample_collection import Reviewer
from tests.postgres import postgres  # noqa: F401


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def shared_url(request, tmp_path_factory):
    """One database of each kind for a module: making one costs more than most tests."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path_factory.mktemp('reviews')}/cotext.db"
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
def replica(shared_url):
    """Opens the same empty database again at each call, as replicas do."""
    opened = []

    def open_database(**settings):
        opened.append(ReviewDatabase(BoundarySettings(database_url=shared_url, **settings)))
        return opened[-1]

    yield open_database
    for database in opened:
        for collection in database.collections.summaries().collections:
            database.collections.delete(collection.name)
        database.close()


@pytest.fixture
def database(replica):
    return replica()


@pytest.fixture
def ada(database):
    return Reviewer(database, "Ada")


@pytest.fixture
def ben(database):
    return Reviewer(database, "Ben")
