"""Which passages are left for a reviewer."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Select, exists, select

from cotext.api.review import PassageStatus, QueueCounts, Stage
from cotext_boundary.review.store.tables import passages, reviews
from cotext_boundary.review.store.transactions import CollectionScope

STATUS_AT: dict[Stage, PassageStatus] = {"review": "pending", "check": "accepted"}
WAITING_FOR: dict[str, Stage] = {status: stage for stage, status in STATUS_AT.items()}


@dataclass(frozen=True)
class ReviewQueue:
    """Conditions on `passages`, for one reviewer at one stage."""

    scope: CollectionScope
    reviewer_key: str
    stage: Stage

    @property
    def eligible(self) -> ColumnElement[bool]:
        """Nobody checks what they accepted themselves."""
        is_own = exists().where(self._own(stage="review", verdict="accepted"))
        return self.scope.within(passages, status=STATUS_AT[self.stage]) & ~is_own

    @property
    def ignored_at(self) -> Select[Any]:
        return select(reviews.c.time).where(self._own(stage=self.stage, verdict="ignored"))

    def counts(self) -> QueueCounts:
        ignored = self.scope.count(passages, self.eligible, exists(self.ignored_at))
        return QueueCounts(self.scope.count(passages, self.eligible) - ignored, ignored)

    def _own(self, **columns: object) -> ColumnElement[bool]:
        return self.scope.within(reviews, passage=passages.c.id, reviewer_key=self.reviewer_key, **columns)
