"""The reviews in the database. Every call blocks, and what it wrote is committed when it returns."""

from pathlib import Path

from cotext.storage.database import Database
from cotext.storage.migrations import migrate
from cotext_boundary.review.store.assignments import Assignments
from cotext_boundary.review.store.collections import Collections
from cotext_boundary.review.store.documents import Documents
from cotext_boundary.review.store.passages import Passages
from cotext_boundary.service import BoundarySettings


class ReviewDatabase:
    def __init__(self, settings: BoundarySettings) -> None:
        self._database = Database(settings.database_url)
        try:
            migrate(self._database, "review", Path(__file__).with_name("migrations"))
        except Exception:
            self.close()
            raise
        self.collections = Collections(self._database)
        self.documents = Documents(self._database)
        self.passages = Passages(self._database)
        self.assignments = Assignments(self._database, settings.review_lease_seconds)

    def close(self) -> None:
        self._database.close()
