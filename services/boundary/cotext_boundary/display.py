"""Segments and passages as tables for people."""

from collections.abc import Iterator

from msgspec.structs import asdict
from rich.text import Text

from cotext.api.boundary import Judgement, Link, Passage, SegmentsResponse
from cotext.cli.output import print_table, printable

_PREVIEW_CHARACTERS = 160


def print_segments(name: str, text: str, response: SegmentsResponse) -> None:
    rows, line = [], 1
    for number, segment in enumerate(response.segments, 1):
        content = text[segment.start : segment.end]
        preview = _one_line(content)
        preview = preview if len(preview) <= _PREVIEW_CHARACTERS else preview[:_PREVIEW_CHARACTERS] + "…"
        row = [number, line, segment.last_sentence - segment.first_sentence + 1, len(content), preview]
        link = response.links[segment.first_sentence - 1] if response.links and segment.first_sentence else None
        rows.append([*row, _reasons(link)] if response.links else row)
        line += content.count("\n")
    columns = ["Segment", "Line", "Sentences", "Characters", "Text"]
    print_table(name, [*columns, "Link to the sentence before"] if response.links else columns, rows)


def print_passages(name: str, text: str, passages: list[Passage]) -> None:
    if not passages:
        print_table(f"{name}: no topic is mentioned", [], [])
    line, position = 1, 0
    for passage in passages:
        line, position = line + text.count("\n", position, passage.match.start), passage.match.start
        topics = dict.fromkeys([passage.topic, *(mention.topic for mention in passage.mentions)])
        columns = ["Role", "Sentence", "Link to the sentence before"]
        print_table(f"{name}:{line}  {', '.join(topics)}", columns, _passage_rows(text, passage))


def _passage_rows(text: str, passage: Passage) -> Iterator[tuple[str, Text, str]]:
    for sentence, link in zip(passage.sentences, [None, *passage.links], strict=True):
        style = {"outside": "dim", "root": "bold", "inside": ""}[sentence.role]
        yield sentence.role, Text(_one_line(text[sentence.start : sentence.end]), style), _reasons(link)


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


def _one_line(text: str) -> str:
    return printable(" ".join(text.split()))
