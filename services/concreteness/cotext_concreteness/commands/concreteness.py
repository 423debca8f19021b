"""`cotext concreteness`."""

import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import click

from cotext.api.errors import InvalidInputError
from cotext.cli import options
from cotext.cli.job import Job, file_options
from cotext.files.prose import read_prose
from cotext_concreteness.commands.prose import rate_prose
from cotext_concreteness.commands.results import Results
from cotext_concreteness.commands.stimuli import rate_table
from cotext_concreteness.formats.columns import ColumnChoice
from cotext_concreteness.formats.stimuli import read_stimuli

_IN_THE_COMMAND = {
    r"^language: it is (.*) Send \"(\w+)\".*": r"--language says \1 Give --language \2, or leave it out.",
    r"Name its language": "Name its language with --language",
}

language_option = options.language_option("en or it. Default: told from each file's words.")


@click.command()
@language_option
@click.option(
    "--as",
    "kind",
    type=click.Choice(["words", "text"]),
    help="Rate each word alone, or read the file as running text. Default: told from the file.",
)
@click.option("--column", metavar="NAME", help="The column of words. For a table with no header, its number from 1.")
@click.option("--text-column", metavar="NAME", help="The column of sentences.")
@options.output_option("Write the results to this .xlsx, .csv or .tsv file.")
@file_options
def concreteness(
    files: tuple[Path, ...],
    language: str | None,
    kind: str | None,
    column: str | None,
    text_column: str | None,
    output: Path | None,
    job: Job,
) -> None:
    """Rate words from 1 (abstract) to 7 (concrete).

    Of a word list, or a table with a column WORD, each word is rated alone, and non-words are marked. If the table
    also has a column TEXT, each word is rated in its sentence. A table comes back with all its columns. Of running
    text or a Word document, every content word is rated.
    """
    if (kind and text_column) or (kind == "text" and column):
        raise click.UsageError(f"--as {kind} and {'--text-column' if text_column else '--column'} exclude each other.")
    options.check_outputs([output], files)
    choice = ColumnChoice(column, text_column, alone=kind == "words")
    with closing(Results(job, output)) as results:
        for file in job.read(files):
            tables = []
            with job.attempt(file.name), _naming_the_option():
                tables = [] if kind == "text" else read_stimuli(file, choice, job.report_fault)
                if not tables:
                    rate_prose(job, results, file.name, read_prose(file), language)
            for table in tables:
                if not kind and (unread := table.unread_sentences()):
                    job.note(
                        f"{file.name}: each word is rated alone. To use its sentence, give --text-column {unread!r}."
                    )
                with (
                    job.attempt(f'{file.name}, sheet "{table.sheet}"' if table.sheet else file.name),
                    _naming_the_option(),
                ):
                    rate_table(job, results, file.name, table, language)


@contextmanager
def _naming_the_option() -> Iterator[None]:
    """The server's remedy speaks of a request's field."""
    try:
        yield
    except InvalidInputError as error:
        if error.code not in ("unknown_language", "wrong_language") or "--language" in error.detail:
            raise
        detail = error.detail.removeprefix("words: ")
        for pattern, replacement in _IN_THE_COMMAND.items():
            detail = re.sub(pattern, replacement, detail)
        raise InvalidInputError(detail, code=error.code) from None
