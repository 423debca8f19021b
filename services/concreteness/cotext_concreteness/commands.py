"""The commands of the concreteness service."""

import click


@click.command()
def concreteness() -> None:
    """Rate how concrete words are in their sentences."""


@click.command()
def evaluate() -> None:
    """Compare concreteness scores with people's ratings."""


@click.command()
def train() -> None:
    """Fit the concreteness head."""
