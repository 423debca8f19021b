"""Running text: its layout, sentences and numbers, and a chat model's reply."""

from itertools import pairwise
from typing import get_args

from cotext.api.boundary import Heading, TextFormat
from cotext.files.inputs import InputFile
from cotext.files.prose import read_with_headings
from cotext.language.numbers.reader import numbers_in
from cotext.language.sentences import split_sentences
from cotext_boundary.segments.blocks import Outline
from cotext_boundary.segments.counting import ANY_NUMBER
from cotext_boundary.segments.document import Document, find_sentences
from cotext_boundary.segments.layout import Layout
from cotext_boundary.segments.limits import Limits
from cotext_boundary.transcript import Transcript
from cotext_corpus.checking.replies import offered_contexts
from tests.fuzzing.oracle import not_refused


def prose_file(content, random):
    text, headings = read_with_headings(InputFile("a", content))
    with not_refused():
        return Layout.read(text, "text", headings).blocks


def layout(content, random):
    text = _text(content)
    start = random.randint(0, len(text))
    headings = [Heading(start, start + random.randint(1, 40))] if random.random() < 0.1 else None
    read = Layout.read(text, random.choice([None] * 10 + [*get_args(TextFormat)]), headings)
    assert len(read.transcript.speech) == len(text)
    _assert_in_order(read.blocks, text)

    limits = Limits(max_chars=random.choice([None, None, 20, 200]))
    tiles = Document.of_layout(read, ANY_NUMBER, limits, random.choice([None, "en", "de"])).tiles
    assert "".join(text[tile.start : tile.end] for tile in tiles) == text
    assert all(0 < tile.end - tile.start <= (limits.max_chars or len(text)) for tile in tiles)
    return Outline(read.blocks).headings_at(start)


def spoken_sentences(content, random):
    text = _text(content)
    _assert_in_order(find_sentences(Transcript(text), ANY_NUMBER), text)


def sentences(content, random):
    text = _text(content)
    spans = list(split_sentences(text, random.choice([None, "en", "de", "it", "es", "zh"])))
    _assert_in_order(spans, text)
    assert all(span.start < span.end for span in spans)
    assert "".join("".join(text[span.start : span.end] for span in spans).split()) == "".join(text.split())


def numbers(content, random):
    text = _text(content)
    _assert_in_order(numbers_in(text, random.choice(["de", "it"])), text)


def chat_reply(content, random):
    contexts = offered_contexts(_text(content), random.randint(1, 3))
    assert contexts
    assert not any("\n" in context for context in contexts)
    return contexts


def _text(content):
    return content.decode(errors="replace")


def _assert_in_order(spans, text):
    offsets = [0, *(offset for span in spans for offset in (span.start, span.end)), len(text)]
    assert all(one <= other for one, other in pairwise(offsets)), offsets


CHECKS = [layout, spoken_sentences, sentences, numbers, chat_reply]
