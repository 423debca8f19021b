"""`cotext review`."""

import click


@click.group()
def review() -> None:
    """Collect passages for review, and export the accepted ones."""
