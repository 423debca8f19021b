"""Reviews that no longer count. They are kept, because anyone with a key can act under any name."""

from typing import Any

from sqlalchemy import Row, func, select

from cotext.api.review import Outcome, Stage
from cotext_boundary.review.store.tables import history, reviews
from cotext_boundary.review.store.transactions import CollectionScope


def archive(scope: CollectionScope, review: Row[Any], outcome: Outcome, until: float) -> None:
    latest = select(func.max(history.c.number)).where(scope.within(history, passage=review.passage))
    number = (scope.connection.scalar(latest) or 0) + 1
    scope.insert(history, [_as_review(review) | {"number": number, "outcome": outcome, "until": until}])


def reinstate_ignored(scope: CollectionScope, passage: str, stage: Stage, reviewer_key: str, since: float) -> None:
    """Bring back the reviewer's latest `ignored` that they replaced. No other verdict can be replaced."""
    own = scope.within(history, passage=passage, stage=stage, reviewer_key=reviewer_key)
    replaced = own & (history.c.outcome == "replaced") & (history.c.verdict == "ignored") & (history.c.time >= since)
    if row := scope.connection.execute(select(history).where(replaced).order_by(history.c.number.desc())).first():
        scope.insert(reviews, [_as_review(row)])
        scope.connection.execute(history.delete().where(own, history.c.number == row.number))


def _as_review(row: Row[Any]) -> dict[str, Any]:
    return {column.name: getattr(row, column.name) for column in reviews.c if column.name != "collection"}
