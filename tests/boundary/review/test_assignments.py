import random
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from cotext.api.errors import ConflictError, InvalidInputError, NotFoundError
from cotext.api.review import NearbyPassage, QueueCounts, ReviewerCounts, StatusCounts
from tests.boundary.review.sample_collection import NAME, Reviewer, add_document

EXPIRED_AT_ONCE = 1e-6


def refusal(reviewer, passage, action, **edits):
    with pytest.raises(ConflictError) as raised:
        reviewer.act(passage, action, **edits)
    return raised.value.code


def verdicts(passage):
    return [(review.reviewer, review.verdict, review.first, review.last, review.note) for review in passage.reviews]


def test_a_passage_comes_with_its_roles_surroundings_and_links(database, ada):
    add_document(database)
    passage = ada.take()
    roles = {sentence.number: sentence.role for sentence in passage.sentences}
    assert [roles[n] for n in range(7, 14)] == ["context", "outside", "inside", "root", "inside", "outside", "context"]
    assert (min(roles), max(roles)) == (1, 19)
    assert (passage.topic, passage.wikidata) == ("taxes", "https://www.wikidata.org/wiki/Q8161")
    assert (passage.document.source, passage.lease.reviewer) == ("https://example.org/speech", "Ada")


def test_a_reviewer_gets_the_same_passage_and_draft_until_it_is_decided(database, ada):
    add_document(database, passages=2)
    draft = ada.act(ada.take(), "adjust", first=7, note="long")
    again = Reviewer(database, " ADA ").take()
    assert (again.id, again.revision, again.first, again.last) == (draft.id, draft.revision, 7, 11)
    assert verdicts(ada.act(again, "accept")) == [("Ada", "accepted", 7, 11, "long")]
    assert ada.take().id != draft.id


def test_nobody_gets_a_rejected_passage_again(database, ada, ben):
    add_document(database)
    assert ada.decide("reject").status == "rejected"
    assert [one.take(stage, ignored=True) for one in (ada, ben) for stage in ("review", "check")] == [None] * 4


def test_an_ignored_passage_goes_to_others_as_it_was_proposed(database, ada, ben):
    add_document(database)
    ada.decide("ignore", first=10, note="not sure")
    assert (ada.ask().passage, ada.ask().ignored) == (None, 1)
    passage = ben.take()
    assert (passage.first, verdicts(passage)) == (9, [("Ada", "ignored", 10, 11, "not sure")])
    assert (ada.ask().held, ada.ask().ignored) == (1, 0)


def test_ignored_passages_come_back_in_order_on_request(database, ada):
    add_document(database, passages=2)
    ignored = [ada.act(ada.take(ignored=True), "ignore").root for _ in range(5)]
    assert ignored == [10, 30, 10, 30, 10]


@pytest.mark.parametrize(
    ("first", "last", "fault"),
    [(11, 12, "root"), (8, 9, "root"), (11, 9, "root"), (5, 11, "at most 6"), (10, 16, "at most 6")],
)
def test_a_passage_keeps_its_root_and_at_most_six_sentences(database, ada, first, last, fault):
    add_document(database)
    passage = ada.take()
    with pytest.raises(InvalidInputError, match=fault):
        ada.act(passage, "accept", first=first, last=last)
    shortest = ada.act(passage, "adjust", first=10, last=10)
    assert ada.act(shortest, "accept", first=5).status == "accepted"


def test_a_stale_write_is_refused_and_changes_nothing(database, ada):
    add_document(database)
    seen_in_two_tabs = ada.take()
    accepted = ada.act(seen_in_two_tabs, "accept", note="first tab")
    for action in ("accept", "reject", "ignore", "adjust", "undo", "release"):
        assert refusal(ada, seen_in_two_tabs, action, note="second tab") == "stale_revision"
    assert database.passages.get(NAME, accepted.id) == accepted


def test_only_its_holder_can_act_on_a_passage(database, ada, ben):
    add_document(database)
    held = ada.take()
    assert {refusal(ben, held, action) for action in ("accept", "undo", "release")} == {"not_held"}
    released = ada.act(held, "release")
    assert refusal(ben, released, "accept") == "not_held"
    assert refusal(ben, released, "undo") == "cannot_undo"
    assert ben.take().id == held.id


def test_an_expired_lease_passes_the_passage_on_without_the_draft(replica, database, ben):
    add_document(database)
    ada = Reviewer(replica(review_lease_seconds=EXPIRED_AT_ONCE), "Ada")
    left = ada.act(ada.take(), "adjust", first=7, note="back soon")
    taken = ben.take()
    assert (taken.id, taken.first) == (left.id, 9)
    assert refusal(ada, left, "reject") == "not_held"
    accepted = ben.act(taken, "accept")
    assert refusal(ada, left, "reject") == "stale_revision"
    assert verdicts(accepted) == [("Ada", None, 7, 11, "back soon"), ("Ben", "accepted", 9, 11, "")]


def test_a_late_reviewer_keeps_a_passage_that_nobody_else_came_for(replica):
    ada = Reviewer(replica(review_lease_seconds=EXPIRED_AT_ONCE), "Ada")
    add_document(ada.database)
    assert ada.decide("accept").status == "accepted"


@pytest.mark.parametrize("action", ["adjust", "accept", "reject", "ignore"])
def test_undo_restores_the_proposal_and_the_lease(database, ada, action):
    add_document(database)
    undone = ada.act(ada.decide(action, first=6, last=10, note="oops"), "undo")
    assert (undone.status, undone.first, undone.last, undone.reviews) == ("pending", 9, 11, [])
    assert undone.lease.reviewer == "Ada"
    assert database.collections.describe(NAME).reviewers == []


def test_undo_frees_the_passage_taken_since(database, ada, ben):
    add_document(database, passages=2)
    accepted, following = ada.decide("accept"), ada.take()
    ada.act(accepted, "undo")
    assert (ada.take().id, ben.take().id) == (accepted.id, following.id)


@pytest.mark.parametrize(("action", "stage"), [("accept", "check"), ("ignore", "review")])
@pytest.mark.parametrize("answer", ["accept", "reject"])
def test_undo_never_takes_back_what_another_has_decided(database, ada, ben, action, stage, answer):
    add_document(database)
    ada.decide(action)
    assert refusal(ada, ben.take(stage), "undo") == "not_held"
    assert refusal(ada, ben.decide(answer, stage), "undo") == "cannot_undo"


def test_undo_keeps_to_the_stage_that_it_names(database, ada, ben):
    add_document(database)
    ada.decide("ignore")
    ben.decide("accept")
    assert refusal(ada, ada.decide("adjust", "check", note="begun"), "undo", stage="review") == "cannot_undo"


@pytest.mark.parametrize("action", ["adjust", "accept", "reject", "ignore", "release", "undo"])
def test_an_action_that_comes_again_succeeds_and_changes_nothing(replica, database, ada, action):
    add_document(database)
    passage = ada.decide("adjust", note="draft")
    done = ada.act(passage, action, note="once")
    assert Reviewer(replica(), "ADA").act(passage, action, note="once") == done


def test_an_accept_that_comes_again_is_known_after_a_check_but_not_after_an_undo(database, ada, ben):
    add_document(database)
    passage = ada.take()
    ada.act(passage, "accept")
    confirmed = ben.decide("accept", "check")
    assert ada.act(passage, "accept") == confirmed
    ada.act(ben.act(ben.act(confirmed, "undo"), "release"), "undo")
    assert refusal(ada, passage, "accept") == "stale_revision"


def test_a_passage_names_the_accepted_ones_that_it_can_reach(database, ada):
    add_document(database, passages=4, spacing=4)
    extended = ada.decide("accept", last=14)
    assert ada.take().accepted_nearby == [NearbyPassage(extended.id, "taxes", 9, 14)]
    ada.decide("reject")
    assert [other.id for other in ada.decide("accept").accepted_nearby] == [extended.id]


def test_what_waits_for_a_reviewer_has_none_that_they_accepted_or_ignored(database, ada, ben):
    add_document(database, passages=6)
    for action in ("accept", "accept", "ignore"):
        ada.decide(action)
    ben.decide("accept")
    ben.decide("accept")
    ben.decide("ignore", "check")
    queues = {name: database.collections.describe(NAME, name).queues for name in ("ada", "Ben", "Cy")}
    assert queues == {
        "ada": {"review": QueueCounts(2, 0), "check": QueueCounts(2, 0)},
        "Ben": {"review": QueueCounts(2, 0), "check": QueueCounts(1, 1)},
        "Cy": {"review": QueueCounts(2, 0), "check": QueueCounts(4, 0)},
    }


def test_a_second_reviewer_checks_and_corrects_and_the_first_review_stays(database, ada, ben):
    add_document(database, passages=2)
    ada.decide("accept", first=8, note="mine")
    assert ada.take("check") is None
    assert ben.take("check").first == 8
    confirmed = ben.decide("accept", "check", last=12)
    assert (confirmed.status, confirmed.first, confirmed.last) == ("confirmed", 8, 12)
    assert verdicts(confirmed) == [("Ada", "accepted", 8, 11, "mine"), ("Ben", "accepted", 8, 12, "")]
    assert Reviewer(database, "Cy").take("check") is None
    undone = ben.act(confirmed, "undo")
    assert (undone.status, undone.first, undone.last, len(undone.reviews)) == ("accepted", 8, 11, 1)


def test_a_check_begun_before_an_undo_goes_on_from_the_corrected_ends(database, ada, ben):
    add_document(database)
    ada.decide("accept", first=6)
    left = ben.decide("release", "check", note="too long?")
    ada.act(ada.act(left, "undo"), "accept", first=10)
    assert ben.take("check").first == 10
    assert verdicts(ben.decide("accept", "check"))[-1] == ("Ben", "accepted", 10, 11, "too long?")


def test_each_reviewer_has_counts_and_a_history(database, ada, ben):
    add_document(database, passages=6)
    for action in ("accept", "accept", "accept", "reject", "ignore"):
        ada.decide(action)
    ben.decide("accept", "check")
    Reviewer(database, "ben").decide("reject", "check")
    collection = database.collections.describe(NAME)
    assert collection.passages == StatusCounts(pending=2, accepted=1, confirmed=1, rejected=2)
    assert collection.reviewers == [ReviewerCounts("Ada", 3, 1, 1, 0, overruled=1), ReviewerCounts("Ben", checked=2)]
    history = database.passages.page(NAME, None, "BEN", 0, 10)
    assert [entry.text for entry in history.passages] == [f"Taxes are point {n} of First." for n in (30, 10)]
    rejected = database.passages.page(NAME, "rejected", None, 1, 10)
    assert (rejected.total, len(rejected.passages)) == (2, 1)


def test_a_note_keeps_any_text_that_a_database_can(database):
    add_document(database)
    decided = Reviewer(database, "Zoë\0'; --").decide("accept", note="<b>👍</b>\n%s\0")
    assert verdicts(decided) == [("Zoë '; --", "accepted", 9, 11, "<b>👍</b>\n%s ")]


@pytest.mark.parametrize("name", ["other", "nul\0", "x" * 500])
def test_unknown_names_are_not_found(database, name):
    add_document(database)
    for look in (lambda: database.collections.describe(name), lambda: database.passages.get(NAME, name)):
        with pytest.raises(NotFoundError):
            look()


def test_concurrent_reviewers_on_three_replicas_never_share_a_passage(replica):
    replicas = [replica() for _ in range(3)]
    add_document(replicas[0], passages=36)
    start = Barrier(6)

    def work(number):
        draw, decided = random.Random(number), []
        start.wait()
        while passage := Reviewer(draw.choice(replicas), f"r{number}").take():
            reviewer = Reviewer(draw.choice(replicas), f"r{number}")
            decided.append(reviewer.act(passage, draw.choice(["accept", "reject"]), note=reviewer.name))
        return decided

    with ThreadPoolExecutor(6) as threads:
        decided = [passage for own in threads.map(work, range(6)) for passage in own]
    stored = replicas[0].passages.page(NAME, None, None, 0, 100).passages
    assert len(decided) == 36
    assert {(p.id, p.status, *(r.note for r in p.reviews)) for p in stored} == {
        (p.id, p.status, p.reviews[0].reviewer) for p in decided
    }


def test_of_racing_writes_exactly_one_wins(replica):
    tabs = [Reviewer(replica(), "Ada") for _ in range(4)]
    add_document(tabs[0].database)
    passage, start = tabs[0].take(), Barrier(4)

    def write(number):
        start.wait()
        try:
            return tabs[number].act(passage, "adjust", note=str(number))
        except ConflictError:
            return None

    with ThreadPoolExecutor(4) as threads:
        [winner] = filter(None, threads.map(write, range(4)))
    assert tabs[0].database.passages.get(NAME, passage.id) == winner
