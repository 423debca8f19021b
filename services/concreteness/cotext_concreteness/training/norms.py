"""The published word norms that may be fitted on, each on the scale from 1 to 7."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures

from cotext.files.inputs import InputFile
from cotext.files.records import Schema, read_records
from cotext_concreteness.words.tokens import plain

_ENTRY = re.compile(r"(.*?)\s*(?:\((.*)\))?")
_ESTIMATE_WEIGHT = 0.15
_MODALITIES = ("Visual", "Auditory", "Haptic", "Interoceptive", "Gustatory", "Olfactory")


class WordNorm(NamedTuple):
    word: str
    rating: float
    cue: str = ""
    """The sense that the raters were shown, as in `bank (river)`."""
    weight: float = 1


def read_glasgow(folder: Path) -> list[WordNorm]:
    norms = []
    for entry, rating in _columns(folder / "GlasgowNorms.csv", "word", "CNC_M"):
        word, cue = _ENTRY.fullmatch(entry).groups("")  # type: ignore[union-attr]
        norms.append(WordNorm(plain(word), float(rating), cue))
    return norms


def read_della_rosa(folder: Path) -> list[WordNorm]:
    rows = _columns(folder / "DellaRosa-2010-417.tsv", "ITALIAN", "ITALIAN_CONCRETENESS_MEAN")
    return [WordNorm(plain(word), float(rating) / 100) for word, rating in rows]


def read_lancaster(folder: Path) -> dict[str, list[float]]:
    """Give each word's perceptual strength in six modalities."""
    rows = _columns(folder / "LancasterPerceptual.csv", "Word", *_MODALITIES)
    return {plain(word): [*map(float, strengths)] for word, *strengths in rows}


def estimate_from_perception(strengths: dict[str, list[float]], norms: Sequence[WordNorm]) -> list[WordNorm]:
    """Estimate concreteness from perceptual strength, by way of the words that have both."""
    rated = {norm.word: norm.rating for norm in norms if not norm.cue}
    both = [word for word in rated if word in strengths]
    model = make_pipeline(PolynomialFeatures(3), Ridge(alpha=100))
    model.fit([strengths[word] for word in both], [rated[word] for word in both])
    estimates = np.clip(model.predict([*strengths.values()]), 1, 7).tolist()
    return [WordNorm(word, rating, weight=_ESTIMATE_WEIGHT) for word, rating in zip(strengths, estimates, strict=True)]


def _columns(file: Path, *names: str) -> list[list[str]]:
    schema = Schema({name: [name] for name in names}, required=[[name] for name in names])
    return read_records(InputFile.read(file), schema, lambda record: list(map(record.text, names)))
