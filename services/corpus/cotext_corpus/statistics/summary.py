"""The publication's summary table."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import astuple

from cotext.api.corpus import Item
from cotext.language.sentences import split_sentences
from cotext_corpus.spanish.words import count_words

_LABELS = (
    "Reference sentences",
    "Keywords",
    "Generated contexts",
    "Words in the sentences",
    "Words in the contexts",
    "Words in the corpus",
    "Average no. of sentences per context",
    "Average no. of words per context",
)


class CorpusSummary(Struct):
    sentences: int
    keywords: int
    contexts: int
    words_in_sentences: int
    words_in_contexts: int
    words_in_corpus: int
    sentences_per_context: float | None
    words_per_context: float | None

    def rows(self) -> list[tuple[str, float | None]]:
        return list(zip(_LABELS, astuple(self), strict=True))


def summarise(items: Sequence[Item]) -> CorpusSummary:
    """As in the publication, the words in the corpus include the keywords."""
    contexts = [item.context for item in items if item.context.strip()]
    keywords = sum(len(item.keywords) for item in items)
    in_sentences, in_contexts = sum(count_words(item.sentence) for item in items), sum(map(count_words, contexts))
    sentences = sum(1 for context in contexts for _ in split_sentences(context, "es"))
    means = (round(sentences / len(contexts), 1), round(in_contexts / len(contexts), 1)) if contexts else (None, None)
    in_all = in_sentences + keywords + in_contexts
    return CorpusSummary(len(items), keywords, len(contexts), in_sentences, in_contexts, in_all, *means)
