"""A document to segment, whether it came as a text or as sentences."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, islice, pairwise

from cotext.api.envelope import Span
from cotext.api.errors import InvalidInputError, TooLargeError
from cotext.language.paragraphs import split_blocks, split_paragraphs, trimmed
from cotext.language.sentences import split_sentences
from cotext_boundary.segments.limits import short_tiles
from cotext_boundary.transcript import Excerpt, Transcript

_NEARLY_ALL = 0.8
_FEW_GAPS = 5


@dataclass(frozen=True)
class Document:
    sentences: list[Excerpt]
    tiles: list[Span]
    """Each sentence with the white space, labels and notes around it. The tiles of a text, joined, give it back."""
    breaks: list[bool] | None

    @classmethod
    def of_sentences(cls, sentences: Sequence[str], max_chars: int | None = None) -> "Document":
        for index, sentence in enumerate(sentences):
            if max_chars and len(sentence) > max_chars:
                raise InvalidInputError(
                    f"sentences[{index}]: it has {len(sentence):,} characters, and max_chars is {max_chars:,}. "
                    "Send `text` to have long sentences split, or raise max_chars."
                )
        starts = accumulate((len(sentence) + 1 for sentence in sentences), initial=0)  # As if joined by spaces.
        tiles = [Span(start, end - 1) for start, end in pairwise(starts)]
        return cls(Excerpt.of_sentences(sentences), tiles, None)

    @classmethod
    def of_text(cls, text: str, most_sentences: int, max_chars: int | None = None) -> "Document":
        transcript = Transcript(text)
        spoken = find_sentences(transcript, most_sentences)
        # A note stays with the sentence before it, and a speaker's label goes with the one after.
        edges = [transcript.turn_between(one.end, other.start) or other.start for one, other in pairwise(spoken)]
        tiles = [Span(*edge) for edge in pairwise([0, *edges, len(text)])] if text else []
        if max_chars:
            tiles = list(islice(short_tiles(text, tiles, max_chars), most_sentences + 1))
            _check_count(len(tiles), most_sentences)
        spans = [trimmed(text, tile.start, tile.end) for tile in tiles]
        return cls(
            [Excerpt(transcript, span.start, span.end) for span in spans], tiles, paragraph_breaks(transcript, spans)
        )


def find_sentences(transcript: Transcript, most: int) -> list[Excerpt]:
    spans = list(islice(split_sentences(transcript.speech, language=None), most + 1))
    _check_count(len(spans), most)
    return [Excerpt(transcript, span.start, span.end) for span in spans]


def _check_count(count: int, most: int) -> None:
    if count > most:
        raise TooLargeError(
            f"text: it may have {most:,} sentences, or parts of sentences, and it has more. "
            "Send less at a time, or raise COTEXT_BOUNDARY_MAX_SENTENCES.",
            code="too_many_sentences",
        )


def paragraph_breaks(transcript: Transcript, sentences: Sequence[Span]) -> list[bool] | None:
    """Whether a paragraph or a turn starts with each sentence. None if the layout says nothing."""
    text = transcript.text
    gaps = [text[one.end : other.start] for one, other in pairwise(sentences)]
    is_one_a_line = sum("\n" in gap or "\r" in gap for gap in gaps) > _NEARLY_ALL * len(gaps)
    starts = {span.start for span in (split_blocks if is_one_a_line else split_paragraphs)(text)}
    breaks = [
        span.start in starts or transcript.turn_between(span.start, span.start + 1) is not None for span in sentences
    ]
    # No break, or one at nearly every gap, says nothing.
    return breaks if 0 < sum(breaks[1:]) <= max(_FEW_GAPS, _NEARLY_ALL * len(gaps)) else None
