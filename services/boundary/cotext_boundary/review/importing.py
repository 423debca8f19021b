"""Adding topics and documents to a collection. The models never run while the database is locked."""

from dataclasses import dataclass, replace

from cotext.api.boundary import Topic
from cotext.api.envelope import Span
from cotext.api.errors import ConflictError, InvalidInputError, TooLargeError
from cotext.api.review import MOST_INSIDE, AddedDocument, AddReport, AddRequest, NewDocument
from cotext.runtime.context import this_request
from cotext.runtime.stopping import in_thread, with_checkpoints
from cotext.storage.names import check_name
from cotext_boundary.detector import Detector
from cotext_boundary.passages.finder import PassageFinder
from cotext_boundary.review import topics
from cotext_boundary.review.candidates import ReviewDocument, candidates_of
from cotext_boundary.review.fields import id_of, one_line, source_link, storable
from cotext_boundary.review.lazy_store import ReviewStore
from cotext_boundary.segments.document import find_sentences
from cotext_boundary.segments.language import require_english
from cotext_boundary.transcript import Excerpt, Transcript

_EARLIER_SECONDS = 10


async def add(name: str, request: AddRequest, store: ReviewStore, detector: Detector) -> AddReport:
    """Each document is committed on its own, so a request that is cut short and sent again loses no work."""
    check_name(name)
    new_topics = await in_thread(topics.checked, request.topics)
    prepared = (
        _prepared(document, f"documents[{index}]", detector.most_sentences)
        for index, document in with_checkpoints(enumerate(request.documents))
    )
    documents = await in_thread(lambda: list(prepared))
    if not new_topics and not documents:  # Only goes on searching, and must not bring a deleted collection back.
        await store.run(lambda database: database.documents.unsearched(name))
    all_topics, digest = await store.run(lambda database: database.collections.extend(name, new_topics))
    notes = topics.notes_on_links(new_topics, all_topics)
    search = _Search(name, topics.to_match(all_topics), digest, store, detector, notes)
    added = [await search.add(document, f"documents[{index}]") for index, document in enumerate(documents)]
    found = sum(document.passages for document in added) + await search.search_earlier(at_least_one=not added)
    return AddReport(name, added, len(all_topics), found, len(await search.unsearched()), notes)


def _prepared(document: NewDocument, field: str, most_sentences: int) -> ReviewDocument:
    source, text = source_link(document.source, f"{field}.source"), storable(document.text)
    require_english(text, f"{field}.text")
    try:
        spans = [Span(sentence.start, sentence.end) for sentence in find_sentences(Transcript(text), most_sentences)]
    except TooLargeError as error:
        raise TooLargeError(f"{field}.{error.detail}", code=error.code) from None
    if not spans:
        raise InvalidInputError(f"{field}.text: it has no sentence. Leave this document out.")
    return ReviewDocument(id_of(text), one_line(document.title), source, document.split, text, spans)


@dataclass(frozen=True)
class _Search:
    name: str
    topics: list[Topic]
    digest: str
    store: ReviewStore
    detector: Detector
    notes: list[str]

    async def add(self, document: ReviewDocument, field: str) -> AddedDocument:
        if stored := await self._stored(document.id):
            if document.split not in (None, stored.split):
                raise ConflictError(
                    f"{field}.split: this document is already in {stored.split}, and never moves. Leave `split` out.",
                    code="split_is_fixed",
                )
            if stored.source and document.source not in (None, stored.source):
                label = stored.title or stored.id
                self.notes.append(f"The document {label!r} keeps its link, {stored.source}. To change that, rename it.")
            document = replace(stored, title=stored.title or document.title, source=stored.source or document.source)
        return await self._search(document)

    async def search_earlier(self, at_least_one: bool) -> int:
        """Search earlier documents for topics that came after them, for a short while."""
        request, found = this_request(), 0
        for number, document in enumerate(await self.unsearched()):
            if request.elapsed > min(_EARLIER_SECONDS, request.timeout / 4) and (number or not at_least_one):
                break
            if stored := await self._stored(document):
                found += (await self._search(stored)).passages
        return found

    async def unsearched(self) -> list[str]:
        return await self.store.run(lambda database: database.documents.unsearched(self.name))

    async def _stored(self, document: str) -> ReviewDocument | None:
        return await self.store.run(lambda database: database.documents.stored(self.name, document))

    async def _search(self, document: ReviewDocument) -> AddedDocument:
        passages = []
        if document.topics_digest != self.digest:
            transcript = await in_thread(Transcript, document.text)
            sentences = [Excerpt(transcript, span.start, span.end) for span in document.sentences]
            passages = await PassageFinder(self.detector).passages(sentences, self.topics, MOST_INSIDE)
        candidates = await in_thread(candidates_of, document.text, document.sentences, passages)
        is_new, count = await self.store.run(
            lambda database: database.documents.save(self.name, document, candidates, self.digest)
        )
        return AddedDocument(document.id, document.title, is_new, count, len(passages) - len(candidates))
