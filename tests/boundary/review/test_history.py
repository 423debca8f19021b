import pytest

from tests.boundary.review.sample_collection import NAME, Reviewer, add_document


def history(passage):
    return [(r.reviewer, r.outcome, r.verdict, r.first, r.last, r.note) for r in passage.history]


@pytest.mark.parametrize(
    ("action", "verdict"), [("adjust", None), ("accept", "accepted"), ("reject", "rejected"), ("ignore", "ignored")]
)
def test_an_undo_under_anothers_name_erases_nothing(database, ada, action, verdict):
    add_document(database)
    undone = Reviewer(database, "ADA").act(ada.decide(action, first=7, note="mine"), "undo")
    assert history(undone) == [("Ada", "undone", verdict, 7, 11, "mine")]
    assert (undone.reviews, database.passages.accepted(NAME)) == ([], [])


def test_a_note_that_is_overwritten_is_kept_but_not_one_that_is_typed_on(database, ada):
    add_document(database)
    for note in ("two", "two subjects", ""):
        passage = ada.decide("adjust", note=note)
    assert history(passage) == [("Ada", "replaced", None, 9, 11, "two subjects")]


@pytest.mark.parametrize("actions", [["accept"], ["adjust"], ["adjust", "reject"], ["ignore"]])
def test_undo_brings_back_the_ignore_that_was_replaced(database, ada, actions):
    add_document(database)
    ignored = ada.decide("ignore", first=8, note="later")
    for action in actions:
        passage = ada.act(ada.take(ignored=True), action, note="now")
    assert history(passage) == [("Ada", "replaced", "ignored", 8, 11, "later")]
    undone = ada.act(passage, "undo")
    assert (undone.reviews, undone.first) == (ignored.reviews, 8)
    assert [review.note for review in ada.act(undone, "undo").history] == ["now", "later"]


def test_a_check_that_follows_corrected_ends_leaves_its_own_in_the_history(database, ada, ben):
    add_document(database)
    ada.decide("accept", first=6)
    ignored = ben.decide("ignore", "check", last=10)
    corrected = ada.act(ada.act(ignored, "undo"), "accept", first=10)
    assert history(corrected)[-1] == ("Ben", "replaced", "ignored", 6, 10, "")
    assert ben.act(corrected, "undo").first == 10


def test_undone_reviews_are_listed_with_the_latest_first(database, ada, ben):
    def roots(reviewer):
        return [entry.text.split()[3] for entry in database.passages.page(NAME, None, reviewer, 0, 9, True).passages]

    add_document(database, passages=3)
    for reviewer, passage in [(ada, ada.decide("accept")), (ben, ben.decide("reject"))]:
        reviewer.act(passage, "undo")
    assert (roots(None), roots("ada"), roots("Cy")) == (["30", "10"], ["10"], [])
    assert database.passages.page(NAME, None, "Ada", 0, 9).total == 0


def test_dropping_a_topic_spares_a_passage_with_a_history(database, ada):
    add_document(database, passages=2)
    undone = ada.act(ada.act(ada.decide("accept"), "undo"), "release")
    database.collections.drop_topic(NAME, "taxes")
    assert [entry.id for entry in database.passages.page(NAME, None, None, 0, 9).passages] == [undone.id]
