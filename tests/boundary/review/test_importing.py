import textwrap

import pytest

from cotext.api.errors import ConflictError, InvalidInputError, NotFoundError
from cotext.api.review import AddRequest, NewDocument, ReviewTopic
from cotext_boundary.review import importing
from cotext_boundary.review.lazy_store import ReviewStore
from cotext_boundary.service import BoundarySettings
from tests.boundary.review.sample_collection import NAME, Reviewer

# A passage never runs into another speaker's words, so its ends here don't depend on a model.
SPEECH = (
    "HOST: Good evening to you all.\n\n"
    "GUEST: Our  café 👍 staff need health\ncare now. [Applause]\n\n"
    "HOST: What else is on your mind?\n\n"
    "GUEST: Taxes are far too high.\n\n"
    "HOST: Thank you for coming."
)
HEALTH, TAXES = ReviewTopic("health care", wikidata="q31207"), ReviewTopic("taxes")


@pytest.fixture
def shared_url(tmp_path):
    return f"sqlite:///{tmp_path}/cotext.db"


@pytest.fixture
async def add(detector, shared_url):
    async def add(*documents, topics=(), name=NAME):
        wrapped = tuple(NewDocument(each) if isinstance(each, str) else each for each in documents)
        return await importing.add(name, AddRequest(wrapped, tuple(topics)), store, detector)

    async with ReviewStore.open(BoundarySettings(database_url=shared_url)) as store:
        yield add


def statuses(database):
    return [(entry.topic, entry.status) for entry in database.passages.page(NAME, None, None, 0, 100).passages]


async def test_a_candidate_shows_its_match_and_its_speaker(add, ada):
    await add(SPEECH, topics=[HEALTH])
    passage = ada.take()
    root, outside = passage.sentences[1:3]
    assert (root.role, root.before, root.text) == ("root", "GUEST:", "Our café 👍 staff need health care now.")
    assert root.text[passage.match.start : passage.match.end] == "health care"
    assert (outside.role, outside.before) == ("outside", "[Applause] HOST:")
    assert passage.wikidata == "https://www.wikidata.org/wiki/Q31207"


async def test_without_topics_a_collection_gets_the_political_issues(add, database, ada):
    await add(SPEECH)
    assert statuses(database) == [("health care", "pending"), ("taxes", "pending")]
    assert ada.take().wikidata.endswith("/Q31207")


async def test_the_same_document_brings_no_passage_back(add, database, ada):
    await add(NewDocument(SPEECH, "Interview"), topics=[HEALTH, TAXES])
    ada.decide("reject")
    copies = ["\ufeff" + SPEECH.replace("\n", "\r\n"), textwrap.fill(SPEECH, 30), SPEECH.replace("é", "e\u0301")]
    report = await add(*copies, NewDocument(SPEECH, "Copy", "https://example.org/a b"))
    assert {(document.new, document.passages, document.title) for document in report.documents} == {
        (False, 0, "Interview")
    }
    assert statuses(database) == [("health care", "rejected"), ("taxes", "pending")]
    assert ada.take().document.source == "https://example.org/a%20b"


async def test_adding_replaces_no_link_and_says_so(add, database, ada):
    await add(NewDocument(SPEECH, "Interview", "https://example.org/a"), topics=[HEALTH])
    other = ReviewTopic("Health care", wikidata="Q1")
    report = await add(NewDocument(SPEECH, "", "https://example.org/b"), topics=[other])
    passage = ada.take()
    assert (passage.document.source, passage.wikidata) == (
        "https://example.org/a",
        "https://www.wikidata.org/wiki/Q31207",
    )
    assert [note.split(",")[0] for note in report.notes] == [
        "The topic 'Health care' keeps its link",
        "The document 'Interview' keeps its link",
    ]
    database.collections.drop_topic(NAME, "health care")
    assert (await add(topics=[other])).notes == []
    assert ada.take().wikidata.endswith("/Q1")


async def test_a_corrected_copy_adds_only_its_new_passages_in_the_same_split(add, database, ada):
    await add(NewDocument(SPEECH, split="test"), topics=[HEALTH, TAXES])
    ada.decide("reject")
    await add(SPEECH.replace("evening to", "evening, to") + "\n\nGUEST: One more word on taxes.\n\nHOST: No.")
    assert statuses(database) == [("health care", "rejected"), ("taxes", "pending"), ("taxes", "pending")]
    assert [document.split for document in database.documents.page(NAME, 0, 9).documents] == ["test", "test"]
    with pytest.raises(ConflictError, match="already in test"):
        await add(NewDocument(SPEECH, split="train"))


async def test_a_copy_gets_the_passages_of_its_deleted_original(add, database):
    copy, other = SPEECH.replace("evening to", "evening, to"), "Hello.\n\nIt rains.\n\nGoodbye."
    original, added, _ = (await add(SPEECH, copy, other, topics=[HEALTH, TAXES])).documents
    database.documents.delete(NAME, original.id)
    assert (added.passages, database.documents.unsearched(NAME)) == (0, [added.id])
    await add()
    assert statuses(database) == [("health care", "pending"), ("taxes", "pending")]


async def test_later_topics_are_searched_in_earlier_documents(add, database, ada):
    await add(SPEECH, topics=[HEALTH])
    ada.decide("reject")
    report = await add(topics=[TAXES, ReviewTopic("staff"), ReviewTopic("Health Care", ("Medicare",))])
    assert (report.topics, report.passages, report.unsearched) == (3, 1, 0)
    assert statuses(database) == [("health care", "rejected"), ("taxes", "pending")]
    assert database.collections.describe(NAME).topics[0] == ReviewTopic(
        "health care", ("Medicare",), "https://www.wikidata.org/wiki/Q31207"
    )


async def test_a_dropped_topic_leaves_only_its_reviewed_passages_and_can_come_back(add, database, ada):
    other = SPEECH.replace("staff", "cooks")
    await add(SPEECH, other, topics=[ReviewTopic("health care", ("evening",), "Q31207")])
    accepted = ada.decide("accept")
    database.collections.drop_topic(NAME, "Health  Care")
    report = await add(other)
    assert (report.topics, report.passages, statuses(database)) == (0, 0, [("health care", "accepted")])
    assert database.passages.get(NAME, accepted.id) == accepted
    assert (await add(topics=[ReviewTopic("HEALTH care")])).passages == 1
    assert database.collections.describe(NAME).topics == [ReviewTopic("health care", (), accepted.wikidata)]


async def test_a_long_search_goes_on_over_several_requests(add, monkeypatch):
    await add(SPEECH, SPEECH.replace("high", "low"), topics=[HEALTH])
    monkeypatch.setattr(importing, "_EARLIER_SECONDS", -1)
    reports = [await add(topics=[TAXES]), await add(), await add()]
    assert [(report.passages, report.unsearched) for report in reports] == [(1, 1), (1, 0), (0, 0)]


async def test_a_passage_always_has_both_outside_sentences(add, database):
    report = await add(
        "Taxes come first.\n\nHOST: Go on.\n\nGUEST: I said taxes.\n\nHOST: Taxes again.", topics=[TAXES]
    )
    assert (report.documents[0].passages, report.documents[0].at_edge) == (1, 2)
    ada = Reviewer(database, "Ada")
    for ends in ({"first": 0}, {"last": 3}):
        with pytest.raises(InvalidInputError, match="between 1 and 2"):
            ada.act(ada.take(), "accept", **ends)


@pytest.mark.parametrize(
    ("document", "topic", "field"),
    [
        *(
            (NewDocument(SPEECH, source=link), TAXES, r"documents\[1\]\.source")
            for link in (
                "javascript:alert(1)",
                "data:text/html,x",
                "//example.org",
                "https://",
                "http://[",
                "http://a\nb",
            )
        ),
        (NewDocument(" [Applause] \0"), TAXES, r"documents\[1\]\.text"),
        (NewDocument(SPEECH), ReviewTopic("tax", wikidata="https://example.org/wiki/Q1"), r"topics\[0\]\.wikidata"),
        (NewDocument(SPEECH), ReviewTopic(" "), r"topics\[0\]"),
    ],
)
async def test_a_request_with_a_fault_names_it_and_stores_nothing(add, database, document, topic, field):
    with pytest.raises(InvalidInputError, match=field):
        await add(SPEECH, document, topics=[topic])
    assert database.collections.summaries().collections == []


async def test_adding_nothing_makes_no_collection(add):
    with pytest.raises(NotFoundError):
        await add()
    with pytest.raises(InvalidInputError, match="cannot be a name"):
        await add(SPEECH, name="my speeches")
