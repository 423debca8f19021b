"""Segments and passages as rows for spreadsheets, and as tables for people."""

import re
from collections.abc import Iterator
from itertools import chain, dropwhile, groupby, repeat
from typing import NamedTuple

import click
from msgspec.structs import asdict
from rich.text import Text

from cotext.api.boundary import Judgement, Link, Passage, SegmentsResponse, TextFormat
from cotext.cli.output import print_line, print_table, printable
from cotext.files.lines import Lines
from cotext_boundary.captions import caption_format

_PREVIEW_CHARACTERS = 160
_LINK = "Link to the sentence before"
_HEADING_SEPARATOR = " › "
_CUE_TIME = re.compile(r"[\d:]{4,10}(?=[.,\d]{0,4}\s*-->)")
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
    headings: str
    context: str
    """The overlap with the segment before."""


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
        count, headings = segment.last_sentence - first + 1, _HEADING_SEPARATOR.join(segment.headings or ())
        context = "" if segment.context_start is None else text[segment.context_start : start]
        yield SegmentRow(name, number, line, start, end, count, content, _reasons(link), headings, context)


def sentence_rows(name: str, text: str, passages: list[Passage]) -> Iterator[SentenceRow]:
    lines = Lines(text)
    speech = _speech(text) if caption_format(text) else None  # Cues' times would break up the sentences.
    for number, passage in enumerate(passages, 1):
        topics = ", ".join(dict.fromkeys([passage.topic, *(mention.topic for mention in passage.mentions)]))
        for sentence, link in zip(passage.sentences, chain([None], passage.links or repeat(None)), strict=False):
            start, end = sentence.start, sentence.end
            line = lines.number_at(start)
            content = " ".join(speech[start:end].split()) if speech else text[start:end]
            yield SentenceRow(name, number, topics, line, start, end, sentence.role, content, _reasons(link))


def print_segments(name: str, response: SegmentsResponse, rows: list[SegmentRow]) -> None:
    columns = ["Segment", "Line", "Sentences", "Characters", "Text", _LINK]
    width = len(columns) if any(row.link for row in rows) else -1
    cells = []
    for row, above in zip(rows, ["", *(row.headings for row in rows)], strict=False):
        headings = Text(printable(row.headings) + "\n", "bold") if row.headings not in (above, "") else ""
        preview = Text.assemble(headings, _preview(_without_markup(row, response.format)))
        cells.append([row.segment, row.line, row.sentences, len(row.text), preview, row.link][:width])
    print_table(_title(name, response), columns[:width], cells)


def print_whole_segments(name: str, response: SegmentsResponse, rows: list[SegmentRow]) -> None:
    print_line(_title(name, response))
    for row in rows:
        notes = [f"line {row.line}", f"{len(row.text):,} characters", row.headings, row.link]
        click.secho(printable(f"\n── {row.segment}  {', '.join(filter(None, notes))}"), bold=True)
        context = click.style(printable(row.context), dim=True) if row.context else ""
        click.echo(context + printable(row.text.rstrip()))


def _title(name: str, response: SegmentsResponse) -> str:
    return f"{name} ({response.format}, {response.language})" if response.format else name


def print_passages(name: str, rows: list[SentenceRow]) -> None:
    if not rows:
        print_line(f"{name}: no topic is mentioned")
    for _, group in groupby(rows, key=lambda row: row.passage):
        sentences = list(group)
        root = next(row for row in sentences if row.role == "root")
        width = 3 if any(row.link for row in sentences) else 2
        cells = ([row.role, Text(_one_line(row.text), _STYLES[row.role]), row.link][:width] for row in sentences)
        print_table(f"{name}:{root.line}  {root.topics}", ["Role", "Sentence", _LINK][:width], cells)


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


def _without_markup(row: SegmentRow, text_format: TextFormat | None) -> str:
    """Leave out the headings, which are shown above, and of captions all times but the first."""
    if text_format in ("vtt", "srt"):
        time = _CUE_TIME.search(row.text)
        return f"{time[0] if time else ''} {_speech(row.text, text_format)}"
    lines = row.text.splitlines()
    titles = row.headings.split(_HEADING_SEPARATOR)
    return " ".join(dropwhile(lambda line: line.strip("#=- \t") in (*titles, ""), lines)) or row.text


def _speech(captions: str, text_format: TextFormat | None = None) -> str:
    from cotext_boundary.transcript import Transcript  # Its many patterns are slow to compile.

    return Transcript(captions, text_format).speech


def _preview(text: str) -> str:
    line = _one_line(text)
    return line if len(line) <= _PREVIEW_CHARACTERS else line[:_PREVIEW_CHARACTERS] + "…"


def _one_line(text: str) -> str:
    return printable(" ".join(text.split()))
