"""`cotext concreteness`."""

from collections.abc import Iterator
from pathlib import Path
from statistics import fmean

import click
from msgspec import Struct

from cotext.api.envelope import Failure, Span
from cotext.cli import options
from cotext.cli.job import Job, file_options, reason_of
from cotext.cli.output import print_line, print_table
from cotext.files.inputs import InputFile
from cotext.files.lines import Lines
from cotext.files.prose import read_prose
from cotext_concreteness.formats.items import holds_items, read_items
from cotext_concreteness.words.languages import file_language

_PART_CHARACTERS = 20_000
_COLUMNS = ("file", "place", "word", "score", "start", "end", "text")


class RatedWord(Struct, omit_defaults=True):
    """Offsets count in the row's `text`, or else in the file."""

    place: str
    word: str
    start: int
    end: int
    score: float
    text: str | None = None


language_option = options.language_option("en or it. Default: told from each file's words.")


@click.command()
@language_option
@file_options
def concreteness(files: tuple[Path, ...], language: str | None, job: Job) -> None:
    """Rate words from 1 (abstract) to 7 (concrete).

    Of plain text or a Word document, every content word is rated. Of a table or JSON with the fields TEXT and TARGET
    or INDEX, as CONcreTEXT has them, one word in each record is.
    """
    for file in job.read(files):
        with job.attempt(file.name):
            rate = _rate_items if holds_items(file) else _rate_text
            rate(job, file, language)


def _rate_items(job: Job, file: InputFile, given: str | None) -> None:
    name, items = file.name, read_items(file, on_fault=job.report_fault)
    if not items:
        return
    language = file_language((item.query.text for item in items), name, given)
    results = job.client.concreteness.targets(language, [item.query for item in items], on_error="item").results
    words = []
    for item, result in zip(items, results, strict=True):
        if isinstance(result, Failure):
            job.fault(f"{name}, {item.place}: {reason_of(result)}")
            continue
        if item.note:
            job.note(f"{name}, {item.place}: {item.note}")
        text, start, end = item.query.text, result.start, result.end
        words.append(RatedWord(item.place, text[start:end], start, end, result.score, text))

    def show() -> None:
        rows = ([word.place, word.word, f"{word.score:.2f}", word.text] for word in words)
        print_table(f"{name} ({language})", ["Place", "Word", "Score", "Text"], rows)

    job.write({"file": name, "language": language, "results": words}, _COLUMNS, _rows(name, words), show)


def _rate_text(job: Job, file: InputFile, given: str | None) -> None:
    name, text = file.name, read_prose(file)
    language, lines = file_language([text], name, given), Lines(text)
    parts = list(_parts(text, language))
    texts = [text[part.start : part.end] for part in parts]
    results = job.client.concreteness.texts(language, texts, on_error="item").results
    words = []
    for part, result in zip(parts, results, strict=True):
        if isinstance(result, Failure):
            job.fault(f"{name}, from line {lines.number_at(part.start)}: {reason_of(result)}")
            continue
        for word in result.words:
            start, end = part.start + word.start, part.start + word.end
            words.append(RatedWord(f"line {lines.number_at(start)}", text[start:end], start, end, word.score))
    mean = fmean(word.score for word in words) if words else None

    def show() -> None:
        rows = ([word.place, word.word, f"{word.score:.2f}"] for word in words)
        print_table(f"{name} ({language})", ["Place", "Word", "Score"], rows)
        print_line("There are no content words." if mean is None else f"Mean: {mean:.2f}")

    job.write({"file": name, "language": language, "mean": mean, "words": words}, _COLUMNS, _rows(name, words), show)


def _parts(text: str, language: str) -> Iterator[Span]:
    """Runs of whole sentences. A word's score depends on its sentence alone, so a book can go in parts."""
    if len(text) <= _PART_CHARACTERS:
        yield Span(len(text) - len(text.lstrip()), len(text.rstrip()))
        return
    from cotext.language.sentences import split_sentences  # Its many patterns are slow to compile.

    part = None
    for sentence in split_sentences(text, language):
        if part and sentence.end - part.start > _PART_CHARACTERS:
            yield part
            part = None
        part = Span((part or sentence).start, sentence.end)
    if part:
        yield part


def _rows(name: str, words: list[RatedWord]) -> Iterator[tuple[object, ...]]:
    return ((name, word.place, word.word, word.score, word.start, word.end, word.text) for word in words)
