"""The service's commands. They import on the base install."""

import click

from cotext_corpus.commands.audit import audit
from cotext_corpus.commands.build import build

corpus = click.Group("corpus", [build, audit], help="Build and audit Spanish context corpora.")
