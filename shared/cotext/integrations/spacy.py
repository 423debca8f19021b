"""spaCy pipeline components. spaCy finds their factories through entry points."""

from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar, cast

import msgspec
from spacy.language import Language
from spacy.tokens import Doc, Span, Token
from spacy.util import minibatch

from cotext.api.boundary import Segmentation
from cotext.api.concreteness import TextScore
from cotext.api.envelope import Failure
from cotext.api.terminology import DEFAULT_TERMBASE, Segment, SegmentResult
from cotext.client import Client

ResultT = TypeVar("ResultT")

# An error here would break every pipeline in the environment, so another library's extension of the same name stays.
for _kind, _name in ((Span, "headings"), (Token, "concreteness"), (Doc, "concreteness"), (Doc, "term_findings")):
    if not _kind.has_extension(_name):
        _kind.set_extension(_name, default=None)


@dataclass
class _Component(ABC, Generic[ResultT]):
    """It holds no client, so it can be pickled and forked."""

    url: str | None
    options: dict[str, Any]

    def __call__(self, doc: Doc) -> Doc:
        [annotated] = self.pipe([doc])
        return annotated

    def pipe(self, docs: Iterable[Doc], batch_size: int = 128) -> Iterator[Doc]:
        with Client(self.url) as client:
            for batch in minibatch(docs, batch_size):  # type: ignore[no-untyped-call]
                for doc, result in zip(batch, self._request(client, [doc.text for doc in batch]), strict=True):
                    self._annotate(doc, cast(ResultT, result))
                    yield doc

    @abstractmethod
    def _request(self, client: Client, texts: list[str]) -> Sequence[ResultT | Failure]: ...

    @abstractmethod
    def _annotate(self, doc: Doc, result: ResultT) -> None: ...


class Segmenter(_Component[Segmentation]):
    """Sets `doc.spans["segments"]`, in which each token lies once, and `span._.headings`."""

    def _request(self, client: Client, texts: list[str]) -> Sequence[Segmentation | Failure]:
        return client.boundary.documents(texts, **self.options).results

    def _annotate(self, doc: Doc, result: Segmentation) -> None:
        starts = [token.idx for token in doc]
        doc.spans["segments"] = []
        for segment in result.segments:
            if span := doc[bisect_left(starts, segment.start or 0) : bisect_left(starts, segment.end or 0)]:
                span._.headings = segment.headings or []
                doc.spans["segments"].append(span)


class ConcretenessRater(_Component[TextScore]):
    """Sets `token._.concreteness` on content words, and their mean as `doc._.concreteness`."""

    def _request(self, client: Client, texts: list[str]) -> Sequence[TextScore | Failure]:
        return client.concreteness.texts(texts=texts, **self.options).results

    def _annotate(self, doc: Doc, result: TextScore) -> None:
        doc._.concreteness = result.mean
        for word in result.words:
            for token in doc.char_span(word.start, word.end, alignment_mode="expand") or ():
                token._.concreteness = word.score


class TermChecker(_Component[SegmentResult]):
    """Sets `doc._.term_findings`, and `doc.spans["terms"]` with each finding's verdict as its label."""

    def _request(self, client: Client, texts: list[str]) -> Sequence[SegmentResult | Failure]:
        return client.terminology.findings([Segment(text) for text in texts], **self.options).results

    def _annotate(self, doc: Doc, result: SegmentResult) -> None:
        # Plain data, which `Doc.to_bytes` can store.
        doc._.term_findings = msgspec.json.decode(msgspec.json.encode(result.findings))
        spans = (
            doc.char_span(finding.start, finding.end, finding.verdict.value, finding.concept or 0, None, "expand")
            for finding in result.findings
            if finding.start is not None and finding.end is not None
        )
        doc.spans["terms"] = [span for span in spans if span]


@Language.factory("cotext_segments", assigns=["doc.spans", "span._.headings"])
def make_segmenter(
    nlp: Language,
    name: str,
    url: str | None = None,
    granularity: str = "topic",
    max_chars: int | None = None,
    max_tokens: int | None = None,
    min_chars: int | None = None,
    language: str | None = None,
    format: str = "auto",  # noqa: A002
) -> Segmenter:
    sizes = {"max_chars": max_chars, "max_tokens": max_tokens, "min_chars": min_chars}
    return Segmenter(url, {**sizes, "granularity": granularity, "language": language, "format": format})


@Language.factory("cotext_concreteness", assigns=["doc._.concreteness", "token._.concreteness"])
def make_concreteness_rater(
    nlp: Language, name: str, url: str | None = None, language: str | None = None
) -> ConcretenessRater:
    return ConcretenessRater(url, {"language": language or nlp.lang})


@Language.factory("cotext_terms", assigns=["doc.spans", "doc._.term_findings"])
def make_term_checker(
    nlp: Language, name: str, url: str | None = None, termbase: str = DEFAULT_TERMBASE, domain: str | None = None
) -> TermChecker:
    return TermChecker(url, {"termbase": termbase, "domain": domain})
