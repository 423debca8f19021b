"""The endpoints that store nothing. Each method is named as its path is, and takes the fields of its request."""

from cotext.api import boundary, concreteness, corpus
from cotext.client.group import Group, blocking, in_parts, whole


class AsyncBoundaryClient(Group):
    next_sentence = in_parts(boundary.NextSentenceRequest, boundary.NEXT_SENTENCE, "BERT's next-sentence prediction.")
    pairs = in_parts(boundary.PairsRequest, boundary.PAIRS, "Judge whether a sentence continues another.")
    segments = whole(boundary.SegmentsRequest, boundary.SEGMENTS, "Cut a text into topics or paragraphs.")
    documents = in_parts(boundary.DocumentsRequest, boundary.DOCUMENTS, "Cut each of many texts into segments.")
    passages = whole(boundary.PassagesRequest, boundary.PASSAGES, "Find the passages about given topics.")


class BoundaryClient(Group):
    next_sentence = blocking(AsyncBoundaryClient.next_sentence)
    pairs = blocking(AsyncBoundaryClient.pairs)
    segments = blocking(AsyncBoundaryClient.segments)
    documents = blocking(AsyncBoundaryClient.documents)
    passages = blocking(AsyncBoundaryClient.passages)


class AsyncConcretenessClient(Group):
    targets = in_parts(concreteness.TargetsRequest, concreteness.TARGETS, "Rate one word in each text.")
    texts = in_parts(concreteness.TextsRequest, concreteness.TEXTS, "Rate every content word.")
    words = in_parts(concreteness.WordsRequest, concreteness.WORDS, "Rate each word alone.", carried=("language",))


class ConcretenessClient(Group):
    targets = blocking(AsyncConcretenessClient.targets)
    texts = blocking(AsyncConcretenessClient.texts)
    words = blocking(AsyncConcretenessClient.words)


class AsyncCorpusClient(Group):
    keywords = in_parts(corpus.KeywordsRequest, corpus.KEYWORDS, "Draw the keywords of Spanish sentences.")
    check = in_parts(corpus.CheckRequest, corpus.CHECK, "Clean and judge the contexts written for sentences.")
    generate = in_parts(
        corpus.GenerateRequest,
        corpus.GENERATE,
        "Have the server's chat model write a context for each sentence.",
        most_items=20,  # Each reply takes seconds, and costs money.
        carried=("genders",),
    )
    bias = whole(corpus.BiasRequest, corpus.BIAS, "Measure the gender bias of a whole corpus.")
    ratings = whole(corpus.RatingsRequest, corpus.RATINGS, "Put raters on one scale, and measure their agreement.")
    sample_size = whole(corpus.SampleSizeRequest, corpus.SAMPLE_SIZE, "Say how many rows a review must sample.")


class CorpusClient(Group):
    keywords = blocking(AsyncCorpusClient.keywords)
    check = blocking(AsyncCorpusClient.check)
    generate = blocking(AsyncCorpusClient.generate)
    bias = blocking(AsyncCorpusClient.bias)
    ratings = blocking(AsyncCorpusClient.ratings)
    sample_size = blocking(AsyncCorpusClient.sample_size)
