"""`cotext concreteness`."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean

import click
from msgspec import Struct

from cotext.api.concreteness import TARGETS, TEXTS, TargetsRequest, TextsRequest, WordScore
from cotext.api.envelope import Failure, Span
from cotext.api.errors import CotextError, InvalidInputError
from cotext.cli.options import files_argument, json_option, read_bytes, url_option
from cotext.cli.output import print_json, print_table
from cotext.client import Client
from cotext.files.text import decode
from cotext.language.sentences import split_sentences
from cotext_concreteness.commands.inputs import items_of, language_of, language_option, name_of
from cotext_concreteness.items import Item, is_table

# A file of any size goes in requests that keep well within a server's default limits and deadline.
_REQUEST_ITEMS = 1000
_REQUEST_CHARACTERS = 100_000


class RatedWord(Struct):
    word: str
    start: int
    end: int
    score: float


class RatedTarget(RatedWord):
    text: str


@click.command()
@files_argument
@language_option
@url_option
@json_option
def concreteness(files: tuple[Path, ...], language: str | None, url: str, as_json: bool) -> None:
    """Rate words from 1 (abstract) to 7 (concrete).

    Of plain text, every content word is rated. Of a table (TSV, CSV or xlsx) with the columns TEXT and TARGET or
    INDEX, as CONcreTEXT has them, one word in each row is.
    """
    with Client(url) as client:
        for file in files:
            content, name = read_bytes(file), name_of(file)
            if is_table(content, name):
                _rate_table(client, items_of(content, name), name, language, as_json=as_json)
            else:
                _rate_text(client, decode(content, name), name, language, as_json=as_json)


def _rate_table(client: Client, items: list[Item], name: str, given: str | None, *, as_json: bool) -> None:
    language = language_of((item.query.text for item in items), name, given)
    rated = []
    for part in _parts([len(item.query.text) for item in items]):
        request = TargetsRequest(language, [item.query for item in items[part]], on_error="item")
        for item, result in zip(items[part], client.call(TARGETS, request).results, strict=True):
            if isinstance(result, Failure):
                raise InvalidInputError(f"{item.place}: {result.error.detail.partition(': ')[2]}")
            text = item.query.text
            rated.append(RatedTarget(text[result.start : result.end], result.start, result.end, result.score, text))
    if as_json:
        print_json({"file": name, "language": language, "results": rated})
    else:
        rows = ([each.word, f"{each.score:.2f}", each.text] for each in rated)
        print_table(f"{name} ({language})", ["Word", "Score", "Text"], rows)


def _rate_text(client: Client, text: str, name: str, given: str | None, *, as_json: bool) -> None:
    if not (sentences := list(split_sentences(text))):
        raise InvalidInputError(f"{name} is empty.", code="empty_file")
    language = language_of([text], name, given)
    words: list[RatedWord] = []
    for part in _parts([sentence.end - sentence.start for sentence in sentences]):
        words += _rate_stretch(client, text, Span(sentences[part][0].start, sentences[part][-1].end), language)
    mean = fmean(word.score for word in words) if words else None
    if as_json:
        print_json({"file": name, "language": language, "mean": mean, "words": words})
    else:
        rows = ([word.start, word.word, f"{word.score:.2f}"] for word in words)
        print_table(f"{name} ({language})", ["Start", "Word", "Score"], rows)
        click.echo("There are no content words." if mean is None else f"Mean: {mean:.2f}")


def _rate_stretch(client: Client, text: str, span: Span, language: str) -> Iterator[RatedWord]:
    def placed(word: WordScore) -> RatedWord:
        start, end = span.start + word.start, span.start + word.end
        return RatedWord(text[start:end], start, end, word.score)

    [result] = client.call(TEXTS, TextsRequest(language, [text[span.start : span.end]])).results
    if isinstance(result, Failure):
        raise CotextError.from_problem(result.error)
    return map(placed, result.words)


def _parts(lengths: Sequence[int]) -> Iterator[slice]:
    start = characters = 0
    for index, length in enumerate(lengths):
        if index > start and (index - start == _REQUEST_ITEMS or characters + length > _REQUEST_CHARACTERS):
            yield slice(start, index)
            start, characters = index, 0
        characters += length
    yield slice(start, len(lengths))
