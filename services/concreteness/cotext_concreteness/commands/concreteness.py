"""`cotext concreteness`."""

from collections.abc import Iterator
from pathlib import Path
from statistics import fmean

import click
from msgspec import Struct

from cotext.api.envelope import Failure, Span
from cotext.cli.job import Job, job_options, reason_of
from cotext.cli.options import files_argument
from cotext.cli.output import print_line, print_table
from cotext.files.lines import Lines
from cotext.files.prose import read_prose
from cotext.language.sentences import split_sentences
from cotext_concreteness.commands.inputs import language_of, language_option
from cotext_concreteness.formats.items import is_table, read_items

_STRETCH_CHARACTERS = 20_000
_COLUMNS = ("file", "place", "word", "score", "start", "end", "text")


class RatedWord(Struct, omit_defaults=True):
    """Offsets count in the row's `text`, or else in the file."""

    place: str
    word: str
    start: int
    end: int
    score: float
    text: str | None = None


@click.command()
@files_argument
@language_option
@job_options
def concreteness(files: tuple[Path, ...], language: str | None, job: Job) -> None:
    """Rate words from 1 (abstract) to 7 (concrete).

    Of plain text or a Word document, every content word is rated. Of a table (TSV, CSV or xlsx) with the columns TEXT
    and TARGET or INDEX, as CONcreTEXT has them, one word in each row is.
    """
    for name, content in job.read(files):
        with job.attempt(name):
            rate = _rate_table if is_table(content, name) else _rate_text
            rate(job, content, name, language)


def _rate_table(job: Job, content: bytes, name: str, given: str | None) -> None:
    if not (items := read_items(content, name, on_fault=job.pass_over)):
        return
    language = language_of((item.query.text for item in items), name, given)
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


def _rate_text(job: Job, content: bytes, name: str, given: str | None) -> None:
    text = read_prose(content, name)
    language, lines = language_of([text], name, given), Lines(text)
    stretches = list(_stretches(text, language))
    texts = [text[stretch.start : stretch.end] for stretch in stretches]
    results = job.client.concreteness.texts(language, texts, on_error="item").results
    words = []
    for stretch, result in zip(stretches, results, strict=True):
        if isinstance(result, Failure):
            job.fault(f"{name}, from line {lines.number_at(stretch.start)}: {reason_of(result)}")
            continue
        for word in result.words:
            start, end = stretch.start + word.start, stretch.start + word.end
            words.append(RatedWord(f"line {lines.number_at(start)}", text[start:end], start, end, word.score))
    mean = fmean(word.score for word in words) if words else None

    def show() -> None:
        rows = ([word.place, word.word, f"{word.score:.2f}"] for word in words)
        print_table(f"{name} ({language})", ["Place", "Word", "Score"], rows)
        print_line("There are no content words." if mean is None else f"Mean: {mean:.2f}")

    job.write({"file": name, "language": language, "mean": mean, "words": words}, _COLUMNS, _rows(name, words), show)


def _stretches(text: str, language: str) -> Iterator[Span]:
    """Runs of whole sentences. A word's score depends on its sentence alone, so a book can go in parts."""
    stretch = None
    for sentence in split_sentences(text, language):
        if stretch and sentence.end - stretch.start > _STRETCH_CHARACTERS:
            yield stretch
            stretch = None
        stretch = Span((stretch or sentence).start, sentence.end)
    if stretch:
        yield stretch


def _rows(name: str, words: list[RatedWord]) -> Iterator[tuple[object, ...]]:
    return ((name, word.place, word.word, word.score, word.start, word.end, word.text) for word in words)
