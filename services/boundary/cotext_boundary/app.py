from functools import partial

from cotext.api import boundary as api
from cotext.serving.app import App, serves
from cotext.serving.items import answer_each
from cotext_boundary.detector import Detector
from cotext_boundary.next_sentence import PairTokens
from cotext_boundary.passages.finder import PassageFinder
from cotext_boundary.review import routes as review_routes
from cotext_boundary.review.lazy_store import ReviewStore
from cotext_boundary.segments.language import load_word_lists
from cotext_boundary.segments.splitter import Splitter
from cotext_boundary.segments.tokenizer import Tokenizer
from cotext_boundary.service import BoundarySettings
from cotext_boundary.transcript import Excerpt


@serves(api.NEXT_SENTENCE, "BERT's next-sentence prediction")
async def next_sentence(data: api.NextSentenceRequest, detector: Detector) -> api.NextSentenceResponse:
    nsp = detector.analyser.nsp

    def read(pair: api.Pair) -> PairTokens:
        return nsp.tokenize(pair.first, pair.second)

    return api.NextSentenceResponse(await answer_each(data, read, nsp.predict), nsp.info)


@serves(api.PAIRS, "Whether a sentence continues another, by six rules")
async def judge_pairs(data: api.PairsRequest, detector: Detector) -> api.PairsResponse:
    def read(pair: api.Pair) -> tuple[Excerpt, Excerpt]:
        return Excerpt.of_pair(pair.first, pair.second)

    results = await answer_each(data, read, partial(detector.judge, decision=data.decision))
    return api.PairsResponse(results, detector.analyser.info)


@serves(api.SEGMENTS, "Cut a text into topics or paragraphs")
async def segments(data: api.SegmentsRequest, detector: Detector, tokenizer: Tokenizer) -> api.SegmentsResponse:
    return await Splitter(detector, tokenizer).segments(data)


@serves(api.DOCUMENTS, "Cut each of many texts into topics or paragraphs")
async def documents(data: api.DocumentsRequest, detector: Detector, tokenizer: Tokenizer) -> api.DocumentsResponse:
    return await Splitter(detector, tokenizer).documents(data)


@serves(api.PASSAGES, "Find the passages about given topics")
async def passages(data: api.PassagesRequest, detector: Detector) -> api.PassagesResponse:
    return api.PassagesResponse(await PassageFinder(detector, data.decision).answer(data), detector.info)


def create_app(settings: BoundarySettings) -> App:
    load_word_lists()
    return App(
        [next_sentence, judge_pairs, segments, documents, passages, *review_routes.ROUTES],
        {
            "reviews": ReviewStore.open(settings),
            "detector": Detector.open(settings),
            "tokenizer": Tokenizer.open(settings),
        },
    )
