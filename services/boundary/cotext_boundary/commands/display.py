"""Segments and passages as rows for spreadsheets, and as tables for people."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import asdict
from rich.text import Text

from cotext.api.boundary import Judgement, Link, Passage, SegmentsResponse
from cotext.cli.output import print_line, print_table, printable
from cotext.files.lines import Lines

_PREVIEW_CHARACTERS = 160
_LINK = "Link to the sentence before"
_STYLES = {"outside": "dim", "root": "bold", "inside": ""}


class SegmentRow(NamedTuple):
    file: str
    segment: int
    line: int
    start: int
    end: int
    sentences: int
    text: str
    link: str


class SentenceRow(NamedTuple):
    file: str
    passage: int
    topics: str
    line: int
    start: int
    end: int
    role: str
    text: str
    link: str


def segment_rows(name: str, text: str, response: SegmentsResponse) -> Iterator[SegmentRow]:
    lines = Lines(text)
    for number, segment in enumerate(response.segments, 1):
        start, end, first = segment.start or 0, segment.end or 0, segment.first_sentence
        content = text[start:end]
        line = lines.number_at(end - len(content.lstrip()))
        link = response.links[first - 1] if response.links and first else None
        yield SegmentRow(name, number, line, start, end, segment.last_sentence - first + 1, content, _reasons(link))


def sentence_rows(name: str, text: str, passages: list[Passage]) -> Iterator[SentenceRow]:
    lines = Lines(text)
    for number, passage in enumerate(passages, 1):
        topics = ", ".join(dict.fromkeys([passage.topic, *(mention.topic for mention in passage.mentions)]))
        for sentence, link in zip(passage.sentences, [None, *(passage.links or ())], strict=True):
            start, end = sentence.start, sentence.end
            line = lines.number_at(start)
            yield SentenceRow(name, number, topics, line, start, end, sentence.role, text[start:end], _reasons(link))


def print_segments(name: str, rows: list[SegmentRow]) -> None:
    columns = ["Segment", "Line", "Sentences", "Characters", "Text", _LINK]
    width = len(columns) if any(row.link for row in rows) else -1
    cells = ([row.segment, row.line, row.sentences, len(row.text), _preview(row.text), row.link] for row in rows)
    print_table(name, columns[:width], (row[:width] for row in cells))


def print_passages(name: str, rows: list[SentenceRow]) -> None:
    if not rows:
        print_line(f"{name}: no topic is mentioned")
    for _, group in groupby(rows, key=lambda row: row.passage):
        sentences = list(group)
        root = next(row for row in sentences if row.role == "root")
        cells = ([row.role, Text(_one_line(row.text), _STYLES[row.role]), row.link] for row in sentences)
        print_table(f"{name}:{root.line}  {root.topics}", ["Role", "Sentence", _LINK], cells)


def _reasons(judgement: Judgement | None) -> str:
    if judgement is None:
        return ""
    links: dict[str, Link] = asdict(judgement.rules)
    reasons = [f"{name.replace('_', ' ')}{_words(name, link)}" for name, link in links.items() if link.linked]
    verdict = "continues" if judgement.continues else "breaks"
    return f"{verdict} ({judgement.probability:.2f}): {'; '.join(reasons) or 'no link'}"


def _words(rule: str, link: Link) -> str:
    words = dict.fromkeys(_one_line(evidence.text) for evidence in link.evidence if len(evidence.text) < 40)
    return f" ({', '.join(list(words)[:4])})" if words and rule != "logical_continuity" else ""


def _preview(text: str) -> str:
    line = _one_line(text)
    return line if len(line) <= _PREVIEW_CHARACTERS else line[:_PREVIEW_CHARACTERS] + "…"


def _one_line(text: str) -> str:
    return printable(" ".join(text.split()))
