"""The segmenter's words and their vectors. Translations have much the same vector, so it need not know the language."""

import re
import unicodedata
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file, save

from cotext.inference.rows import Floats

WORDS_FILE, VECTORS_FILE = "words.txt", "words.safetensors"
UNKNOWN, NUMBER, YEAR = "?!", "0", "1999"
MARKS = '.,;:!?"()%$'
SHAPES = 8

Integers = NDArray[np.int32]

_TOKEN = re.compile(rf"[^\W\d_]{{1,40}}|\d{{1,40}}|[{MARKS}]")
_PLAIN_QUOTES = str.maketrans("“”„«»", '"""""')
_SHORTEST_PART = 5
_STEM_LETTERS = 6
# A longer sentence is read at both its ends.
_MOST_CHARACTERS = 2000
_WORDS_REMEMBERED = 2**16


@dataclass(frozen=True, slots=True)
class Tokens:
    """Sentences laid end to end. A row of `table` has a token's word, its shape and a hash of its stem."""

    table: Integers
    lengths: Integers

    @classmethod
    def joined(cls, parts: Sequence["Tokens"]) -> Self:
        return cls(np.concatenate([each.table for each in parts]), np.concatenate([each.lengths for each in parts]))

    def sentences(self, start: int, stop: int) -> "Tokens":
        first, lengths = self.lengths[:start].sum(), self.lengths[start:stop]
        return Tokens(self.table[first : first + lengths.sum()], lengths)


@dataclass(frozen=True)
class WordVectors:
    """A vector is stored as bytes and a scale. Its length is the word's weight in its sentence."""

    codes: NDArray[np.int8]
    scales: NDArray[np.float16]
    zipfs: NDArray[np.float16]

    @classmethod
    def quantized(cls, vectors: Floats, zipfs: Floats) -> Self:
        scales = np.abs(vectors).max(axis=1, keepdims=True).clip(min=1e-2) / 127
        return cls((vectors / scales).round().astype(np.int8), scales.astype(np.float16), zipfs.astype(np.float16))

    def of(self, words: NDArray[np.integer]) -> Floats:
        vectors: Floats = self.codes[words] * self.scales[words].astype(np.float32)
        return vectors


class Tokenizer:
    def __init__(self, words: Sequence[str]) -> None:
        self.words = words
        self._numbers = {word: number for number, word in enumerate(words)}
        self._read = lru_cache(_WORDS_REMEMBERED)(self._look_up)

    def __call__(self, sentences: Iterable[str]) -> Tokens:
        tokens = [_TOKEN.findall(_plain(sentence)) or [UNKNOWN] for sentence in sentences]
        fields = chain.from_iterable(map(self._read, chain.from_iterable(tokens)))
        return Tokens(np.fromiter(fields, np.int32).reshape(-1, 3), np.fromiter(map(len, tokens), np.int32))

    def _look_up(self, token: str) -> tuple[int, int, int]:
        """An unlisted word gets the vector of the longest listed one that it starts or ends with."""
        word = token.casefold()
        stem = zlib.crc32(word[:_STEM_LETTERS].encode()) >> 1
        shape = 0 if token.islower() else 1 if token.istitle() else 2 if token.isupper() else 3
        if word.isdigit():
            word = YEAR if len(word) == len(YEAR) and word[0] in "12" else NUMBER
        if word in self._numbers:
            return self._numbers[word], shape, stem
        parts = (part for size in range(len(word) - 1, _SHORTEST_PART - 1, -1) for part in (word[:size], word[-size:]))
        return self._numbers[next(filter(self._numbers.__contains__, parts), UNKNOWN)], shape + SHAPES // 2, stem


@dataclass(frozen=True)
class Vocabulary:
    tokenize: Tokenizer
    vectors: WordVectors

    @classmethod
    def load(cls, folder: Path) -> Self:
        words = (folder / WORDS_FILE).read_text(encoding="utf-8").splitlines()
        return cls(Tokenizer(words), WordVectors(**load_file(folder / VECTORS_FILE)))

    def save(self, folder: Path) -> None:
        (folder / WORDS_FILE).write_text("".join(f"{word}\n" for word in self.tokenize.words), encoding="utf-8")
        (folder / VECTORS_FILE).write_bytes(save(vars(self.vectors)))


def _plain(sentence: str) -> str:
    if len(sentence) > _MOST_CHARACTERS:
        sentence = f"{sentence[: _MOST_CHARACTERS // 2]} {sentence[-_MOST_CHARACTERS // 2 :]}"
    return sentence if sentence.isascii() else unicodedata.normalize("NFKC", sentence).translate(_PLAIN_QUOTES)
