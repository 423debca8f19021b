"""The endpoints that store nothing. Each method is named as its path is, and takes the fields of its request."""

from cotext.api import boundary, concreteness, corpus
from cotext.client.group import Group, blocking, in_parts, whole
from cotext.client.uploads import File, upload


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

    async def rating_sheet(self, /, file: File, **query: str | None) -> corpus.RatingSheetResponse:
        """Analyse a file of ratings. The `query` may have `raters_in`, `header`, `keep`, `leave_out` and `encoding`."""
        response = await upload(self._connection, corpus.RATING_SHEET, query, file=file)
        return self._connection.read(response, corpus.RatingSheetResponse)

    async def texts(self, /, file: File, **query: str | None) -> corpus.TextsResponse:
        """Give the texts of a corpus or a list of sentences. The `query` may have `part` and `encoding`."""
        response = await upload(self._connection, corpus.TEXTS, query, file=file)
        return self._connection.read(response, corpus.TextsResponse)


class CorpusClient(Group):
    keywords = blocking(AsyncCorpusClient.keywords)
    check = blocking(AsyncCorpusClient.check)
    generate = blocking(AsyncCorpusClient.generate)
    bias = blocking(AsyncCorpusClient.bias)
    ratings = blocking(AsyncCorpusClient.ratings)
    sample_size = blocking(AsyncCorpusClient.sample_size)
    rating_sheet = blocking(AsyncCorpusClient.rating_sheet)
    texts = blocking(AsyncCorpusClient.texts)
