import click


@click.group()
def corpus() -> None:
    """Build and audit Spanish context corpora."""


@click.group("corpus")
def evaluate() -> None:
    """Score the tagger and the checks."""


@click.group("corpus")
def train() -> None:
    """Fit the tagger."""
