"""A command's run over its files: progress, results in the chosen format, and faults that spare the other files."""

import gc
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import wraps
from pathlib import Path
from typing import Any, Literal, TypeVar

import click

from cotext.api.envelope import Failure
from cotext.api.errors import CotextError, DeadlineError, InvalidInputError, TooLargeError
from cotext.cli.options import (
    Command,
    encoding_option,
    files_argument,
    json_option,
    name_of,
    open_client,
    read_file,
    server_options,
)
from cotext.cli.output import FAILED, print_csv, print_json, print_table, printable
from cotext.cli.progress import ProgressLine
from cotext.client import Client
from cotext.files.inputs import InputFile
from cotext.locale import tr

T = TypeVar("T")
Format = Literal["table", "json", "csv"]

_INDEX = re.compile(r"^\w+\[\d+\](?:: |\.)")
# A large file makes many objects that live until it is done. Python's 700 would have them searched again and again.
_NEW_OBJECTS_A_COLLECTION = 100_000


class Job:
    def __init__(self, client: Client, output_format: Format, progress: ProgressLine, encoding: str | None) -> None:
        self.client = client
        self.format = output_format
        self.progress = progress
        self.encoding = encoding
        self.status = 0
        """What the command exits with."""
        self._has_header = False

    def each(self, things: Sequence[T], name: Callable[[T], str]) -> Iterator[T]:
        """Go through `things`, and show on a terminal whose turn it is."""
        for number, thing in enumerate(things, 1):
            self.progress.begin(f"{name(thing)} ({number} of {len(things)})" if len(things) > 1 else name(thing))
            yield thing
        self.progress.hide()

    def read(self, paths: Sequence[Path]) -> Iterator[InputFile]:
        """Give each file in turn. One that cannot be read is a fault."""
        for path in self.each(paths, name_of):
            self.progress.hide()  # Someone may be typing.
            try:
                file = read_file(path, self.encoding)
            except InvalidInputError as error:
                self.fault(error.detail)
            else:
                self.progress.show()
                yield file

    def parse(self, paths: Sequence[Path], reader: Callable[[InputFile], T]) -> Iterator[tuple[str, T]]:
        """Give the name of each file that has no fault, and what `reader` makes of it."""
        for file in self.read(paths):
            with self.attempt(file.name):
                yield file.name, reader(file)

    @contextmanager
    def attempt(self, name: str) -> Iterator[None]:
        """Make a fault of an error that lies with this input. Errors that the next input would meet too end the job."""
        try:
            yield
        except CotextError as error:
            is_local = isinstance(error, InvalidInputError | TooLargeError | DeadlineError)
            if not is_local and error.code != CotextError.code:
                raise
            is_named = error.detail.startswith((f"{name} ", f"{name},"))
            self.fault(error.detail if is_named else f"{name}: {error.detail}")

    def fault(self, message: str) -> None:
        """Report an input that got no result. The job goes on, and fails at its end."""
        self.note(tr("Error: {message}", message=message))
        self.status = FAILED

    def report_fault(self, fault: InvalidInputError) -> None:
        """A reader's `on_fault`."""
        self.fault(fault.detail)

    def note(self, message: str) -> None:
        self.progress.hide()
        click.echo(printable(message), err=True)

    def write(
        self,
        value: object,
        columns: Sequence[str],
        rows: Iterable[Sequence[object]],
        show: Callable[[], None] | str = "",
    ) -> None:
        """Write one result: `value` as a line of JSON, or `rows` as CSV, under one header for the whole job.

        For people, `show` is called. If it is a title, the rows are shown under it.
        """
        self.progress.hide()
        if self.format == "json":
            print_json(value)
        elif self.format == "csv":
            print_csv(rows, None if self._has_header else columns)
            self._has_header = True
        elif isinstance(show, str):
            print_table(show, [column.replace("_", " ").capitalize() for column in columns], rows)
        else:
            show()


def reason_of(failure: Failure) -> str:
    """An item's error without its index in the request, since users know it by its place in their file."""
    return _INDEX.sub("", failure.error.detail)


def job_options(command: Command) -> Command:
    """Add --url, --key, --timeout, --json and --csv, and pass the command a `job` in their place."""

    @wraps(command)
    def with_job(url: str, key: str | None, timeout: float | None, as_json: bool, as_csv: bool, **options: Any) -> None:
        if as_json and as_csv:
            raise click.UsageError("--json and --csv exclude each other.")
        gc.set_threshold(_NEW_OBJECTS_A_COLLECTION)
        progress = ProgressLine()
        with open_client(url, key, timeout, progress.advance) as client:
            output_format: Format = "json" if as_json else "csv" if as_csv else "table"
            job = Job(client, output_format, progress, options.pop("encoding", None))
            try:
                command(job=job, **options)
            finally:
                progress.hide()
        if job.status:
            sys.exit(job.status)

    csv_option = click.option("--csv", "as_csv", is_flag=True, help="Write CSV for spreadsheets, in place of a table.")
    return server_options(json_option(csv_option(with_job)))


def file_options(command: Command) -> Command:
    """What every file command has: `files`, --encoding for the job, and `job_options`."""
    return files_argument(encoding_option(job_options(command)))
