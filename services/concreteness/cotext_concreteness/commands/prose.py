"""Rating every content word of running text."""

from bisect import bisect_right
from collections.abc import Iterator
from statistics import fmean

from cotext.api.envelope import Failure, Span
from cotext.api.errors import InvalidInputError
from cotext.cli.job import Job, reason_of
from cotext.cli.output import print_line, print_table
from cotext.files.lines import Lines
from cotext_concreteness.commands.results import Results
from cotext_concreteness.formats.rated_tables import RatedTable
from cotext_concreteness.words.languages import file_language
from cotext_concreteness.words.tokens import unbroken

_PART_CHARACTERS = 20_000
_COLUMNS = ("file", "place", "word", "score", "start", "end", "text", "sentence")


def rate_prose(job: Job, results: Results, name: str, text: str, given: str | None) -> None:
    """Offsets count in the file."""
    # All parts of a long text have its language. The server tells that of a short one, with its dictionaries.
    language = file_language([text], name, given) if len(text) > _PART_CHARACTERS else given
    parts, lines = list(_parts(text, language)), Lines(text)
    response = job.client.concreteness.texts(language, [text[part.start : part.end] for part in parts], on_error="item")
    if all(isinstance(result, Failure) for result in response.results) and isinstance(
        first := response.results[0], Failure
    ):
        raise InvalidInputError(reason_of(first), code=first.error.code)
    words: list[dict[str, object]] = []
    scores, sentences = [], []
    for part, result in zip(parts, response.results, strict=True):
        if isinstance(result, Failure):
            job.fault(f"{name}, from line {lines.number_at(part.start)}: {reason_of(result)}")
            continue
        rated, starts = text[part.start : part.end], [sentence.start for sentence in result.sentences]
        written = [" ".join(rated[sentence.start : sentence.end].split()) for sentence in result.sentences]
        for word in result.words:
            start, end = part.start + word.start, part.start + word.end
            found = {"place": f"line {lines.number_at(start)}", "word": unbroken(text[start:end])}
            words.append({**found, "start": start, "end": end, "score": word.score})
            scores.append(word.score)
            sentences.append(written[bisect_right(starts, word.start) - 1] if written else None)
    mean = fmean(scores) if scores else None

    def show() -> None:
        rows = ([word["place"], word["word"], f"{word['score']:.2f}"] for word in words)
        print_table(f"{name} ({response.language})" if response.language else name, ["Place", "Word", "Score"], rows)
        print_line("There are no content words." if mean is None else f"Mean: {mean:.2f}")

    rows = [((), word | {"file": name, "sentence": each}) for word, each in zip(words, sentences, strict=True)]
    table = RatedTable(name, None, (), _COLUMNS, rows)
    results.add(table, {"file": name, "language": response.language, "mean": mean, "words": words}, show)


def _parts(text: str, language: str | None) -> Iterator[Span]:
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
