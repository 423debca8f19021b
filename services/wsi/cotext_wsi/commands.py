"""`cotext wsi` and `cotext eval wsi`."""

import click


@click.group()
def wsi() -> None:
    """Group the uses of words by sense."""


@click.group()
def evaluate() -> None:
    """Score induced senses against gold senses."""
