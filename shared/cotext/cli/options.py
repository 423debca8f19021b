"""Options that the commands of all services share."""

from pathlib import Path

import click

from cotext.client import DEFAULT_URL

url_option = click.option("--url", envvar="COTEXT_URL", default=DEFAULT_URL, show_default=True, help="The gateway.")
json_option = click.option("--json", "as_json", is_flag=True, help="Write JSON for programs, in place of a table.")
data_option = click.option(
    "--data",
    envvar="COTEXT_DATA",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="The folder of public data sets. Default: COTEXT_DATA.",
)
files_argument = click.argument(
    "files", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False, allow_dash=True, path_type=Path)
)


def read_bytes(file: Path) -> bytes:
    """Read one of `files_argument`'s files. A dash stands for standard input."""
    with click.open_file(file, "rb") as stream:
        content: bytes = stream.read()
        return content
