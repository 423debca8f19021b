"""The words that the segmenter knows, with what a multilingual encoder says of each."""

import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
import wordfreq
from numpy.typing import NDArray
from safetensors.numpy import load_file, save_file

from cotext.inference.rows import Floats
from cotext.inference.vectors import unit
from cotext.language.lexicon import is_word
from cotext.training.translations import embed_words
from cotext_boundary.segmenter.vocabulary import MARKS, NUMBER, UNKNOWN, YEAR

SIZES = {"en": 40_000, "de": 32_000, "it": 24_000}
"""How many of each language's commonest words are taken."""

Translations = dict[str, NDArray[np.int64]]
"""By language, the numbers of each word's two nearest words in it."""

_DIMENSIONS = 256
_WORDS_AT_ONCE = 2048
# A word belongs to the languages in which it is at least half as common as in any.
_AT_HOME = 0.3
_WORD = re.compile("[a-zà-ÿ]+")
_FIXED_ZIPFS = {UNKNOWN: 2.5, NUMBER: 5, YEAR: 5} | dict.fromkeys(MARKS, 7.5)


@dataclass(frozen=True)
class WordList:
    words: list[str]
    zipfs: Floats
    """A column for each language of `SIZES`."""
    vectors: Floats
    """The principal components, half whitened, and of length 1."""

    @classmethod
    def make(cls, cache: Path) -> "WordList":
        """The encoder takes minutes, so a job that was stopped finds its vectors in `cache`."""
        listed = (word for language, size in SIZES.items() for word in wordfreq.top_n_list(language, size))
        words = list(dict.fromkeys([*_FIXED_ZIPFS, *filter(_WORD.fullmatch, listed)]))
        zipfs = np.array(
            [[_FIXED_ZIPFS.get(word) or wordfreq.zipf_frequency(word, code) for code in SIZES] for word in words],
            np.float32,
        )
        if not cache.exists():
            languages = np.array(list(SIZES))[zipfs.argmax(axis=1)].tolist()
            # The lists are in lower case, and the encoder knows names and German nouns by their capital.
            forms = [word if is_word(word, code) else word.title() for word, code in zip(words, languages, strict=True)]
            save_file({"vectors": embed_words(forms).astype(np.float16)}, cache)
        vectors = load_file(cache)["vectors"].astype(np.float32)
        vectors -= vectors.mean(axis=0)
        variances, axes = np.linalg.eigh(vectors.T @ vectors)
        components = (axes / variances.clip(min=1e-6) ** 0.25)[:, : -_DIMENSIONS - 1 : -1]
        return cls(words, zipfs, unit(vectors @ components))

    def translations(self) -> Translations:
        vectors, translations = torch.from_numpy(self.vectors), {}
        for language, zipfs in zip(SIZES, self.zipfs.T, strict=True):
            own = np.flatnonzero(zipfs >= self.zipfs.max(axis=1) - _AT_HOME)
            candidates = vectors[own].T
            nearest = torch.cat([(some @ candidates).topk(2).indices for some in vectors.split(_WORDS_AT_ONCE)])
            translations[language] = own[nearest.numpy()]
            translations[language][: len(_FIXED_ZIPFS)] = np.arange(len(_FIXED_ZIPFS))[:, None]
        return translations
