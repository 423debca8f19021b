"""Options of the commands that check text."""

import click

from cotext.api.terminology import DEFAULT_TERMBASE

termbase_option = click.option(
    "--termbase", default=DEFAULT_TERMBASE, show_default=True, help="The termbase to check against."
)
domain_option = click.option("--domain", help="A domain of the termbase. It settles the sense of homonyms.")
