"""Options of the commands that check text."""

import click

from cotext.api.terminology import DEFAULT_TERMBASE
from cotext.locale import MESSAGE_LANGUAGES, message_language

termbase_option = click.option(
    "--termbase", default=DEFAULT_TERMBASE, show_default=True, help="The termbase to check against."
)
domain_option = click.option("--domain", help="A domain of the termbase. It settles the sense of homonyms.")
messages_option = click.option(
    "--messages",
    type=click.Choice(MESSAGE_LANGUAGES),
    default="en",
    envvar="COTEXT_MESSAGES",
    expose_value=False,
    is_eager=True,
    callback=lambda _context, _parameter, language: message_language.set(language),
    help="The language of findings, reports and errors. Default: COTEXT_MESSAGES, or en.",
)
