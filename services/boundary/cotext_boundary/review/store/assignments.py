"""Assigning passages to reviewers, and recording what they do with them.

A passage is with one reviewer at a time. Every change raises its revision, and an action must name the current one.
"""

from dataclasses import dataclass
from hashlib import sha256
from typing import Any

import msgspec
from sqlalchemy import ColumnElement, Row, exists, select

from cotext.api.errors import ConflictError, InvalidInputError
from cotext.api.review import MOST_INSIDE, ActionRequest, NextRequest, NextResponse, ReviewPassage, Stage, Verdict
from cotext.storage.database import Database
from cotext_boundary.review.fields import key_of, reviewer_name, storable
from cotext_boundary.review.store.history import archive, reinstate_ignored
from cotext_boundary.review.store.passages import view
from cotext_boundary.review.store.queues import STATUS_AT, WAITING_FOR, ReviewQueue
from cotext_boundary.review.store.tables import documents, last_actions, passages, reviews
from cotext_boundary.review.store.transactions import CollectionScope, now, writing

_ACCEPTED = {"review": "accepted", "check": "confirmed"}
_VERDICTS: dict[str, Verdict] = {"accept": "accepted", "reject": "rejected", "ignore": "ignored"}
_FREE = {"holder_key": None, "holder": None, "held_until": 0}
_REVISED = {"revision": passages.c.revision + 1}


@dataclass(frozen=True)
class Assignments:
    database: Database
    lease_seconds: float

    def assign(self, name: str, request: NextRequest) -> NextResponse:
        with writing(self.database, name) as scope:
            return _ActingReviewer(scope, request.reviewer, self.lease_seconds).next(request.stage, request.ignored)

    def act(self, name: str, passage: str, request: ActionRequest) -> ReviewPassage:
        with writing(self.database, name) as scope:
            reviewer = _ActingReviewer(scope, request.reviewer, self.lease_seconds)
            reviewer.act(scope.find(passages, "passage", passage), request)
            return view(scope, passage)


class _ActingReviewer:
    """Acts for one reviewer in one transaction, while no other can write to the collection."""

    def __init__(self, scope: CollectionScope, reviewer: str, lease_seconds: float) -> None:
        self._scope, self._run = scope, scope.connection.execute
        self._name, self._key = reviewer_name(reviewer), key_of(reviewer)
        self._now = now(scope.connection)
        self._lease = {"holder_key": self._key, "holder": self._name, "held_until": self._now + lease_seconds}

    def next(self, stage: Stage, with_ignored: bool) -> NextResponse:
        held = self._run(select(passages).where(self._scope.within(passages, holder_key=self._key))).first()
        if held and held.status == STATUS_AT[stage]:
            self._change(held.id, self._lease)
            return NextResponse(view(self._scope, held.id))

        queue = ReviewQueue(self._scope, self._key, stage)
        ignored, free = exists(queue.ignored_at), passages.c.held_until <= self._now
        ids = select(passages.c.id).where(queue.eligible, free).limit(1)
        found = self._run(ids.where(~ignored).order_by(passages.c.position, passages.c.root)).scalar()
        if found is None and with_ignored:
            found = self._run(ids.where(ignored).order_by(queue.ignored_at.scalar_subquery())).scalar()
        self._release()
        if found is None:
            count = self._scope.count
            others = count(passages, queue.eligible, ~free)
            return NextResponse(None, others, count(passages, queue.eligible, free, ignored))
        self._change(found, self._lease | _REVISED)
        return NextResponse(view(self._scope, found))

    def act(self, passage: Row[Any], request: ActionRequest) -> None:
        """A request that comes again, because its reply was lost, succeeds and changes nothing."""
        digest = sha256(msgspec.json.encode(msgspec.structs.replace(request, reviewer=self._key))).hexdigest()
        own = self._scope.within(last_actions, passage=passage.id, reviewer_key=self._key)
        if self._run(select(last_actions.c.digest).where(own)).scalar() == digest:
            return
        self._apply(passage, request)
        self._run(last_actions.delete().where(own))
        self._scope.insert(last_actions, [{"passage": passage.id, "reviewer_key": self._key, "digest": digest}])

    def _apply(self, passage: Row[Any], request: ActionRequest) -> None:
        is_held = passage.holder_key == self._key  # Even past the lease, as long as nobody else has come for it.
        if not is_held and passage.held_until > self._now:
            raise ConflictError(f"{passage.holder} is working on this passage now. Go on to the next.", code="not_held")
        if request.revision != passage.revision:
            raise ConflictError(
                f"revision: the passage has changed since {request.revision}, and is now at {passage.revision} and "
                f"{passage.status}. Nothing was saved. Get it again, or go on to the next.",
                code="stale_revision",
            )
        if request.action == "undo":
            self._undo(passage, is_held, request.stage)
        elif not is_held:
            raise ConflictError(f"{self._name} does not hold this passage. Ask for the next.", code="not_held")
        else:
            self._record(passage, request)

    def _record(self, passage: Row[Any], request: ActionRequest) -> None:
        stage, verdict = WAITING_FOR[passage.status], _VERDICTS.get(request.action)
        own = self._own(passage.id, stage=stage)
        draft = self._run(select(reviews).where(own)).first()
        edits = {name: value for name in ("first", "last", "note") if (value := getattr(request, name)) is not None}
        if verdict or edits:
            before = draft or passage
            ends = {"first": edits.get("first", before.first), "last": edits.get("last", before.last)}
            self._check_ends(passage, **ends)
            note = storable(edits.get("note", draft.note if draft else ""))
            row = {"passage": passage.id, "stage": stage, "reviewer_key": self._key, "reviewer": self._name}
            if draft and (draft.verdict or not note.startswith(draft.note)):  # Typing on loses nothing.
                archive(self._scope, draft, "replaced", self._now)
            self._run(reviews.delete().where(own))
            self._scope.insert(reviews, [row | ends | {"verdict": verdict, "note": note, "time": self._now}])
            if verdict == "accepted":
                self._change(passage.id, ends | {"status": _ACCEPTED[stage]})
                if stage == "review":
                    self._move_checks(passage.id, **ends)
            elif verdict == "rejected":
                self._change(passage.id, {"status": "rejected"})
        self._change(passage.id, (self._lease if request.action == "adjust" else _FREE) | _REVISED)

    def _move_checks(self, passage: str, first: int, last: int) -> None:
        """Checks begun before an undo would otherwise confirm the withdrawn ends."""
        differs = (reviews.c.first != first) | (reviews.c.last != last)
        begun = self._scope.within(reviews, passage=passage, stage="check") & differs
        for check in self._run(select(reviews).where(begun)).all():
            archive(self._scope, check, "replaced", self._now)
        self._run(reviews.update().where(begun).values(first=first, last=last))

    def _undo(self, passage: Row[Any], is_held: bool, meant: Stage | None) -> None:
        """Put the passage back as this reviewer got it, and lease it to them."""
        rows = self._run(select(reviews).where(self._scope.within(reviews, passage=passage.id))).all()
        decided = {row.stage: row for row in rows if row.verdict in ("accepted", "rejected")}
        latest = decided.get("check") or decided.get("review")
        stage = latest.stage if latest and latest.reviewer_key == self._key else WAITING_FOR.get(passage.status)
        own = next((row for row in rows if row.reviewer_key == self._key and row.stage == stage), None)
        if not stage or not (is_held or own) or meant not in (None, stage):
            cause = f"{latest.reviewer} has decided on it" if latest else f"{self._name} has no current review of it"
            raise ConflictError(f"This passage cannot be undone: {cause}.", code="cannot_undo")
        accepted = decided["review"] if stage == "check" else None
        first, last = (accepted.first, accepted.last) if accepted else (passage.proposed_first, passage.proposed_last)
        if own:
            archive(self._scope, own, "undone", self._now)
            self._run(reviews.delete().where(self._own(passage.id, stage=stage)))
            reinstate_ignored(self._scope, passage.id, stage, self._key, since=accepted.time if accepted else 0)
        if not is_held:
            self._release()
        self._change(passage.id, {"status": STATUS_AT[stage], "first": first, "last": last} | self._lease | _REVISED)

    def _check_ends(self, passage: Row[Any], first: int, last: int) -> None:
        size = select(documents.c.sentence_count).where(self._scope.within(documents, id=passage.document))
        latest = self._run(size).scalar_one() - 2
        if not first <= passage.root <= last:
            fault = f"the root sentence, {passage.root}, must stay inside"
        elif last - first >= MOST_INSIDE:
            fault = f"a passage has at most {MOST_INSIDE} inside sentences"
        elif first < 1 or last > latest:
            fault = f"it needs an outside sentence at both ends, so it must lie between 1 and {latest}"
        else:
            return
        raise InvalidInputError(
            f"first, last: the passage cannot run from {first} to {last}: {fault}.", code="invalid_passage"
        )

    def _own(self, passage: str, **columns: object) -> ColumnElement[bool]:
        return self._scope.within(reviews, passage=passage, reviewer_key=self._key, **columns)

    def _change(self, passage: str, values: dict[str, Any]) -> None:
        self._run(passages.update().where(self._scope.within(passages, id=passage)).values(values))

    def _release(self) -> None:
        """A reviewer holds one passage. The draft of another stays, for when it comes back to them."""
        self._run(passages.update().where(self._scope.within(passages, holder_key=self._key)).values(_FREE | _REVISED))
