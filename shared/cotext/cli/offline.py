"""Options that `cotext eval`, `cotext train` and `cotext dataset` share. These commands need no server."""

from collections.abc import Callable
from pathlib import Path

import click

from cotext.api.errors import InvalidInputError
from cotext.cli.options import Command, output_option

FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)

data_option = click.option(
    "--data", envvar="COTEXT_DATA", type=FOLDER, help="The folder of public data sets. Default: COTEXT_DATA."
)


def output_folder_option(text: str, *, required: bool = True) -> Callable[[Command], Command]:
    return output_option(text, click.Path(file_okay=False, path_type=Path), required=required)


def public_data(data: Path | None, name: str) -> Path:
    """Give a file or folder of the public data, for a command that was given no files."""
    if data is None:
        raise click.UsageError("Name the files, or the folder of public data with --data or COTEXT_DATA.")
    if not (data / name).exists():
        raise InvalidInputError(f"The public data in {data} has no {name}. Check --data or COTEXT_DATA.")
    return data / name


def refuse_to_replace(model: Path) -> None:
    """For an output that the user did not name: it may be the model in use, and training it again takes time."""
    if model.exists():
        raise InvalidInputError(f"{model} exists. Name another --output, or name this one to replace it.")
