"""`cotext wsi` and `cotext eval wsi`."""

from cotext_wsi.commands.inducing import wsi
from cotext_wsi.commands.scoring import evaluate

__all__ = ["evaluate", "wsi"]
