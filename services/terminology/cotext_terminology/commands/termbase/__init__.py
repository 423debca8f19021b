"""`cotext termbase`."""

import click

from cotext_terminology.commands.options import messages_option
from cotext_terminology.commands.termbase import concepts, editing, files, versions


@click.group()
def termbase() -> None:
    """Import, edit, export and look after the termbases on a server."""


for _command in (*files.COMMANDS, *concepts.COMMANDS, *editing.COMMANDS, *versions.COMMANDS):
    termbase.add_command(messages_option(_command))
