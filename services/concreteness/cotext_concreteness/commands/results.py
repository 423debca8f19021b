"""Where `cotext concreteness` puts its results."""

from collections.abc import Callable
from pathlib import Path

import click

from cotext.cli.job import Job
from cotext.cli.options import write_file
from cotext.cli.output import print_csv, print_json
from cotext_concreteness.formats.rated_tables import RatedTable, as_csv, as_xlsx, joined

_WRITERS: dict[str, Callable[[list[RatedTable]], bytes]] = {
    ".xlsx": as_xlsx,
    ".csv": as_csv,
    ".tsv": lambda tables: as_csv(tables, "\t"),
}


class Results:
    """CSV waits for the last file, since its one header must have the columns of all."""

    def __init__(self, job: Job, output: Path | None) -> None:
        if output and output.suffix.lower() not in _WRITERS:
            raise click.UsageError(f"The name after --output must end in one of: {', '.join(_WRITERS)}.")
        self._job, self._output = job, output
        self._tables: list[RatedTable] = []

    def add(self, table: RatedTable, value: object, show: Callable[[], None]) -> None:
        """`value` is the table for programs, and `show` prints it for people."""
        self._job.progress.hide()
        if self._output or self._job.format == "csv":
            self._tables.append(table)
        if self._job.format == "json":
            print_json(value)
        elif self._job.format == "table" and not self._output:
            show()

    def close(self) -> None:
        if not self._tables:
            return
        if self._job.format == "csv":
            header, rows = joined(self._tables)
            print_csv(rows, header)
        if self._output:
            write_file(self._output, _WRITERS[self._output.suffix.lower()](self._tables))
            self._job.note(f"Wrote {sum(len(table.rows) for table in self._tables):,} rows to {self._output}.")
