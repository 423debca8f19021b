import click

from cotext_corpus.commands.audit import audit
from cotext_corpus.commands.build import build
from cotext_corpus.commands.fitting import evaluate, train

__all__ = ["corpus", "evaluate", "train"]

corpus = click.Group("corpus", [build, audit], help="Build and audit Spanish context corpora.")
