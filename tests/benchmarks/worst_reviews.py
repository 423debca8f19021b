"""The review requests that cost most. No limit bounds a collection, so ten of the largest documents stand in."""

from contextlib import closing
from functools import cache

from sqlalchemy import update

from cotext.api import review
from cotext.api.envelope import Span
from cotext.storage.database import Database
from cotext_boundary.review.candidates import CandidatePassage, ReviewDocument, Root
from cotext_boundary.review.fields import id_of
from cotext_boundary.review.store import ReviewDatabase, tables
from cotext_boundary.service import BoundarySettings
from tests.benchmarks.worst_bodies import ITEMS, Case, database_url, distinct, filled, padded, parts, words

NAME = "largest"
TITLE, LINK = "中" * 500, "https://example.org/".ljust(2000, "a")
HUGE_PASSAGE = id_of("0 1")


def store_document(database, number, count):
    """Every third sentence is a passage. The models would take an hour to find them."""
    texts = [f"Tax {number} {part}." for part in parts(distinct()[:1_800_000], count)]
    text, step = " ".join(texts), len(texts[0]) + 1
    spans = [Span(start, start + step - 1) for start in range(0, len(text), step)]
    roots = [Root(id_of(f"{number} {n}"), n, "tax", Span(0, 3)) for n in range(1, count - 1, 3)]
    candidates = [CandidatePassage(root.number, root.number, [root]) for root in roots]
    _, digest = database.collections.extend(NAME, [review.ReviewTopic("tax")])
    database.documents.save(NAME, ReviewDocument(id_of(text), TITLE, LINK, None, text, spans), candidates, digest)
    return id_of(text)


@cache
def collection(server):
    with closing(ReviewDatabase(BoundarySettings(database_url=database_url(server)))) as database:
        ids = [store_document(database, number, ITEMS if number else 3) for number in range(10)]
    with closing(Database(database_url(server))) as database, database.writing() as connection:
        connection.execute(update(tables.passages).values(status="accepted"))
    return {"name": NAME, "document": ids[0], "passage": HUGE_PASSAGE}


def requests():
    def added(name, *texts, topics=({"name": "tax"},)):
        body = {"documents": [{"text": text} for text in texts], "topics": topics}
        return Case(review.ADD, name, body, given=lambda _: {"name": name.replace(" ", "-")})

    yield added("brackets", filled("("))
    yield added("mentions", filled("tax "))
    yield added("most passages", " ".join(f"The tax is {part}." for part in parts(distinct()[:1_700_000])))
    yield added("tiny documents", *(f"We met. The tax is {word}. We left." for word in words(ITEMS)))
    aliases = [{"name": part[:20], "aliases": parts(part, 4000)} for part in parts(distinct()[:1_900_000], 12)]
    yield added("most aliases", "We met them.", topics=aliases)

    for endpoint, name, body, query in [
        (review.COLLECTION, "counts", None, "reviewer=Ada"),
        (review.DOCUMENTS, "page", None, "limit=1000"),
        (review.UPDATE_DOCUMENT, "white space", padded(b'"title":"a"'), ""),
        (review.PASSAGES, "page", None, "limit=1000"),
        (review.PASSAGE, "huge sentences", None, ""),
        (review.LINKS, "huge sentences", None, ""),
        (review.NEXT, "huge sentences", padded(b'"reviewer":"Ada","stage":"check"'), ""),
        (review.ACT, "action", padded(b'"reviewer":"Ada","revision":1,"action":"adjust"'), ""),
        (review.EXPORT, "passages", None, "format=jsonl"),
        (review.EXPORT, "passages, CSV", None, "format=csv"),
        (review.EXPORT, "pairs, CSV", None, "content=pairs&format=csv"),
        (review.EXPORT_SUMMARY, "pairs", None, ""),
    ]:
        yield Case(endpoint, name, body, query, collection)
