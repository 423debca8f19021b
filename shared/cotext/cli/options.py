"""Options that the commands of all services share."""

import sys
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from cotext.api.errors import InvalidInputError
from cotext.client import DEFAULT_URL, Client

Command = Callable[..., Any]

STANDARD_INPUT = Path("-")


def _or_standard_input(_context: click.Context, _parameter: object, files: tuple[Path, ...]) -> tuple[Path, ...]:
    if not files and sys.stdin.isatty():
        raise click.UsageError("Name one or more files, or pipe text in.")
    return files or (STANDARD_INPUT,)


# Whether a file can be read shows when its turn comes, so that the others are still worked on.
files_argument = click.argument(
    "files", nargs=-1, type=click.Path(readable=False, allow_dash=True, path_type=Path), callback=_or_standard_input
)
url_option = click.option("--url", envvar="COTEXT_URL", default=DEFAULT_URL, show_default=True, help="The gateway.")
json_option = click.option("--json", "as_json", is_flag=True, help="Write JSON for programs, in place of a table.")
data_option = click.option(
    "--data",
    envvar="COTEXT_DATA",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="The folder of public data sets. Default: COTEXT_DATA.",
)


def server_options(command: Command) -> Command:
    key = click.option("--key", help="The key, if the server wants one. Default: COTEXT_API_KEY.")
    timeout = click.option("--timeout", type=float, metavar="SECONDS", help="Lower the deadline of each request.")
    return url_option(key(timeout(command)))


def client_options(command: Command) -> Command:
    """Add --url, --key and --timeout, and pass the command an open `client` in their place."""

    @wraps(command)
    def with_client(url: str | None, key: str | None, timeout: float | None, **options: Any) -> None:
        with Client(url, key=key, timeout=timeout) as client:
            command(client=client, **options)

    return server_options(with_client)


def name_of(file: Path) -> str:
    return "standard input" if file == STANDARD_INPUT else click.format_filename(file)


def read_bytes(file: Path) -> bytes:
    """Read one of `files_argument`'s files. A dash stands for standard input."""
    try:
        with click.open_file(file, "rb") as stream:
            content: bytes = stream.read()
            return content
    except OSError as error:
        raise InvalidInputError(f"{name_of(file)} cannot be read: {error.strerror}.", code="unreadable_file") from None
