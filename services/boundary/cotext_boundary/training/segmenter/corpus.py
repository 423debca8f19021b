"""The training documents, tokenized, and how much each kind of them counts."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from cotext_boundary.formats.sections import LabelledText, Level
from cotext_boundary.segmenter.vocabulary import Tokenizer, Tokens


@dataclass(frozen=True)
class Genre:
    repeats: float = 1
    """How often an epoch has each document."""
    weights: tuple[float, float, float] = (1, 1, 2)
    """Of the losses on paragraphs, subsections and sections."""
    section_share: float = 1
    """The share of its sections that are not in truth subsections."""
    is_english: bool = False
    is_meeting: bool = False


PARAGRAPHS_ONLY = (2, 0, 0)

PUBLIC_GENRES = {
    "sections/wikipedia_long_train.jsonl.xz": Genre(is_english=True),
    "sections/wikipedia_short_train.jsonl.xz": Genre(0.8, (1, 1, 1), section_share=0.7, is_english=True),
    "sections/openstax_train.jsonl.xz": Genre(is_english=True),
    "sections/peps_train.jsonl.xz": Genre(0.7, is_english=True),
    "sections/wikipedia_de_train.jsonl.xz": Genre(1.3),
    # Its paragraphs are turns.
    "sections/qmsum_train.jsonl.xz": Genre(0.8, (0.1, 1, 4), is_english=True, is_meeting=True),
    "boundary/sotu_train.jsonl": Genre(3, PARAGRAPHS_ONLY, is_english=True),
}


@dataclass(frozen=True, eq=False)
class TrainingDocument:
    genre: Genre
    tokens: Tokens
    levels: NDArray[np.int8]
    titles: Tokens
    title_of: NDArray[np.int64]

    def __len__(self) -> int:
        return len(self.levels)

    def starts(self, level: Level) -> list[int]:
        return [0, *(np.flatnonzero(self.levels[1:] >= level) + 1).tolist()]


def tokenized(texts: Iterable[LabelledText], genre: Genre, tokenize: Tokenizer) -> list[TrainingDocument]:
    documents = []
    for labelled in texts:
        titles, title_of = np.unique(labelled.titles, return_inverse=True)
        levels = np.array(labelled.levels, np.int8)
        documents.append(
            TrainingDocument(genre, tokenize(labelled.sentences), levels, tokenize(titles.tolist()), title_of)
        )
    return documents
