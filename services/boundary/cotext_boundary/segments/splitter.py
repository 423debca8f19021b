"""From a request for segments to its answer."""

import asyncio
from dataclasses import dataclass
from itertools import pairwise

from cotext.api.boundary import Granularity, Segment, SegmentsRequest, SegmentsResponse
from cotext.api.envelope import Span
from cotext.api.errors import InvalidInputError
from cotext_boundary.detector import Detector
from cotext_boundary.segments.document import Document
from cotext_boundary.segments.limits import Limits, cuts_within


@dataclass(frozen=True)
class Splitter:
    detector: Detector

    async def segments(self, request: SegmentsRequest) -> SegmentsResponse:
        limits = Limits(request.min_sentences, request.max_sentences, request.max_chars)
        document = await asyncio.to_thread(self._document, request)
        # The links take longest, so they come first: too much work is then refused at once.
        links = await self.detector.judge(list(pairwise(document.sentences))) if request.explain else None
        boundaries = await self.boundaries(document, request.granularity, limits)
        ranges = list(pairwise([0, *boundaries, len(document.tiles)])) if document.tiles else []
        model = self.detector.info if request.explain else self.detector.scorer.info
        if request.text is None:
            return SegmentsResponse(boundaries, [Segment(start, end - 1) for start, end in ranges], model, None, links)
        tiles = document.tiles
        segments = [Segment(start, end - 1, tiles[start].start, tiles[end - 1].end) for start, end in ranges]
        return SegmentsResponse(boundaries, segments, model, [Span(s.start, s.end) for s in document.sentences], links)

    async def boundaries(self, document: Document, granularity: Granularity, limits: Limits) -> list[int]:
        if len(document.sentences) < 2:
            return []
        texts = [sentence.speech for sentence in document.sentences]
        scores = await self.detector.scorer.cut_scores(texts, document.breaks, granularity)
        return await asyncio.to_thread(cuts_within, limits, scores, document.tiles)

    def _document(self, request: SegmentsRequest) -> Document:
        if request.text is not None and request.sentences is None:
            return Document.of_text(request.text, self.detector.most_sentences, request.max_chars)
        if request.sentences is not None and request.text is None:
            return Document.of_sentences(request.sentences, request.max_chars)
        raise InvalidInputError("body: send either `text` or `sentences`, and not both.")
