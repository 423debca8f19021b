"""Options that the commands of all services share."""

import sys
from collections.abc import Callable, Sequence
from functools import wraps
from pathlib import Path
from typing import Any

import click

from cotext.api.errors import InvalidInputError
from cotext.cli.output import printable
from cotext.cli.transport import LoopbackTransport
from cotext.client import DEFAULT_URL, Client
from cotext.client.connection import OnProgress, is_plain_loopback, server_url
from cotext.files.inputs import InputFile, check_encoding
from cotext.locale import message_language, tr

Command = Callable[..., Any]

STANDARD_INPUT = Path("-")

FILE = click.Path(readable=False, allow_dash=True, path_type=Path)
"""A file for `read_file`. Whether it can be read shows when its turn comes, so that the others are still worked on."""
OUTPUT_FILE = click.Path(dir_okay=False, path_type=Path)


def _or_standard_input(_context: click.Context, _parameter: object, files: tuple[Path, ...]) -> tuple[Path, ...]:
    if not files and sys.stdin.isatty():
        raise click.UsageError("Name one or more files, or pipe text in.")
    return files or (STANDARD_INPUT,)


def _text_encoding(_context: click.Context, _parameter: object, name: str | None) -> str | None:
    try:
        check_encoding(name or "utf-8")
    except InvalidInputError as error:
        raise click.BadParameter(error.detail) from None
    return name


files_argument = click.argument("files", nargs=-1, type=FILE, callback=_or_standard_input)
encoding_option = click.option(
    "--encoding", callback=_text_encoding, help="Of text files, such as windows-1252 or mac-roman. Default: detected."
)
url_option = click.option("--url", envvar="COTEXT_URL", default=DEFAULT_URL, show_default=True, help="The gateway.")
json_option = click.option("--json", "as_json", is_flag=True, help="Write JSON for programs, in place of a table.")


def language_option(text: str) -> Callable[[Command], Command]:
    return click.option("-l", "--language", help=text)


def output_option(text: str, kind: click.Path = OUTPUT_FILE, *, required: bool = False) -> Callable[[Command], Command]:
    return click.option("-o", "--output", "--out", "output", required=required, type=kind, help=text)


def server_options(command: Command) -> Command:
    key = click.option("--key", help="The key, if the server wants one. Default: COTEXT_API_KEY.")
    timeout = click.option("--timeout", type=float, metavar="SECONDS", help="Lower the deadline of each request.")
    return url_option(key(timeout(command)))


def open_client(
    url: str | None, key: str | None, timeout: float | None, on_progress: OnProgress | None = None
) -> Client:
    transport = LoopbackTransport() if is_plain_loopback(server_url(url)) else None
    messages = message_language.get()
    return Client(url, key=key, timeout=timeout, messages=messages, on_progress=on_progress, transport=transport)


def client_options(command: Command) -> Command:
    """Add --url, --key and --timeout, and pass the command an open `client` in their place."""

    @wraps(command)
    def with_client(url: str | None, key: str | None, timeout: float | None, **options: Any) -> None:
        with open_client(url, key, timeout) as client:
            command(client=client, **options)

    return server_options(with_client)


def name_of(file: Path) -> str:
    return tr("standard input") if file == STANDARD_INPUT else click.format_filename(file)


def read_file(path: Path, encoding: str | None = None) -> InputFile:
    """A dash stands for standard input. Standard error names an encoding that is only a guess."""
    try:
        with click.open_file(path, "rb") as stream:
            file = InputFile(name_of(path), stream.read(), encoding)
    except OSError as error:
        detail = tr("{name} cannot be read: {cause}.", name=name_of(path), cause=error.strerror)
        raise InvalidInputError(detail, code="unreadable_file") from None
    note_guessed_encoding(file)
    return file


def note_guessed_encoding(file: InputFile) -> None:
    if guess := file.guessed_encoding:
        note = tr(
            "{name} is read as {guess}. If characters come out wrong, give --encoding.", name=file.name, guess=guess
        )
        click.echo(printable(note), err=True)


def check_outputs(outputs: Sequence[Path | None], inputs: Sequence[Path | None]) -> None:
    """Refuse, before the work, a file that cannot be written or that would replace another of the command's."""
    taken = [path for path in inputs if path]
    for output in filter(None, outputs):
        if any(_is_same_file(output, other) for other in taken):
            raise click.UsageError(
                tr("{name} is named twice, and would be overwritten. Choose another name.", name=output)
            )
        if not output.parent.is_dir():
            raise click.UsageError(tr("The folder {name} does not exist.", name=output.parent))
        taken.append(output)


def _is_same_file(first: Path, second: Path) -> bool:
    return first.samefile(second) if first.exists() and second.exists() else first.resolve() == second.resolve()


def write_file(path: Path, content: bytes) -> None:
    try:
        path.write_bytes(content)
    except OSError as error:
        detail = tr("{name} cannot be written: {cause}.", name=name_of(path), cause=error.strerror)
        raise InvalidInputError(detail, code="unwritable_file") from None
