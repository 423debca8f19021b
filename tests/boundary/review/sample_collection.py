"""A collection with known passages, and reviewers who work on it through the database."""

from cotext.api.envelope import Span
from cotext.api.review import ActionRequest, NextRequest, ReviewTopic
from cotext.language.sentences import split_sentences
from cotext_boundary.review.candidates import CandidatePassage, ReviewDocument, Root
from cotext_boundary.review.fields import id_of

NAME = "speeches"


def add_document(database, title="First", passages=1, name=NAME, spacing=20):
    """A document with 20 sentences for each passage. The first has the root 10, and runs from 9 to 11."""
    text = " ".join(f"Taxes are point {number} of {title}." for number in range(20 * passages))
    _, digest = database.collections.extend(name, [ReviewTopic("taxes", (), "https://www.wikidata.org/wiki/Q8161")])
    document = ReviewDocument(
        id_of(text), title, "https://example.org/speech", None, text, list(split_sentences(text, "en"))
    )
    roots = [Root(id_of(f"{title} {n}"), n, "taxes", Span(0, 5)) for n in range(10, 10 + spacing * passages, spacing)]
    return database.documents.save(
        name, document, [CandidatePassage(r.number - 1, r.number + 1, [r]) for r in roots], digest
    )


class Reviewer:
    def __init__(self, database, name):
        self.database, self.name = database, name

    def ask(self, stage="review", ignored=False):
        return self.database.assignments.assign(NAME, NextRequest(self.name, stage, ignored))

    def take(self, stage="review", ignored=False):
        return self.ask(stage, ignored).passage

    def act(self, passage, action, **edits):
        return self.database.assignments.act(
            NAME, passage.id, ActionRequest(self.name, passage.revision, action, **edits)
        )

    def decide(self, action, stage="review", **edits):
        return self.act(self.take(stage), action, **edits)
