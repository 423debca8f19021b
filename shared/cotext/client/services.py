"""The endpoints that store nothing. Each method is named as its path is, and takes the fields of its request."""

from msgspec import Struct

from cotext.api import boundary, concreteness, corpus, terminology, wsi
from cotext.api.envelope import Endpoint, Failure, ModelInfo
from cotext.client.methods import Group, Runner, in_parts, whole
from cotext.client.splitting import Splitting


class Boundary(Group[Runner]):
    next_sentence = in_parts(boundary.NextSentenceRequest, boundary.NEXT_SENTENCE, "BERT's next-sentence prediction.")
    pairs = in_parts(boundary.PairsRequest, boundary.PAIRS, "Judge whether a sentence continues another.")
    segments = whole(boundary.SegmentsRequest, boundary.SEGMENTS, "Cut a text into topics or paragraphs.")
    passages = whole(boundary.PassagesRequest, boundary.PASSAGES, "Find the passages about given topics.")


class Concreteness(Group[Runner]):
    targets = in_parts(concreteness.TargetsRequest, concreteness.TARGETS, "Rate one word in each text.")
    texts = in_parts(concreteness.TextsRequest, concreteness.TEXTS, "Rate every content word.")


class WordSenses(Group[Runner]):
    induce = whole(wsi.InduceRequest, wsi.INDUCE, "Group the instances of a word by sense.")
    assign = in_parts(wsi.AssignRequest, wsi.ASSIGN, "Label new instances with the senses of an inventory.")
    evaluate = whole(wsi.EvaluateRequest, wsi.EVALUATE, "Score senses against a gold standard.")


class Findings(Struct):
    """A check's response without its summary, which parts of a list cannot give."""

    results: list[terminology.SegmentResult | Failure]
    termbase: terminology.TermbaseUsed
    model: ModelInfo


class Terminology(Group[Runner]):
    check = whole(terminology.CheckRequest, terminology.CHECK, "Check the terms of German text, and sum them up.")
    findings = in_parts(
        terminology.CheckRequest,
        Endpoint(terminology.CHECK.path, terminology.CheckRequest, Findings),
        "Check the terms of German text, with no summary.",
    )
    metric = in_parts(terminology.MetricRequest, terminology.METRIC, "Score the adequacy of German text.")


class Corpus(Group[Runner]):
    keywords = in_parts(corpus.KeywordsRequest, corpus.KEYWORDS, "Draw the keywords of Spanish sentences.")
    check = in_parts(corpus.CheckRequest, corpus.CHECK, "Clean and judge the contexts written for sentences.")
    generate = in_parts(
        corpus.GenerateRequest,
        corpus.GENERATE,
        "Have the server's chat model write a context for each sentence.",
        Splitting(items=20, repeatable=False, carried=("genders",)),  # Each reply takes seconds, and costs money.
    )
    bias = whole(corpus.BiasRequest, corpus.BIAS, "Measure the gender bias of a whole corpus.")
    ratings = whole(corpus.RatingsRequest, corpus.RATINGS, "Put raters on one scale, and measure their agreement.")
    sample_size = whole(corpus.SampleSizeRequest, corpus.SAMPLE_SIZE, "Say how many rows a review must sample.")
