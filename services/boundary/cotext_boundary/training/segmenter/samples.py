"""An epoch's samples: excerpts of the documents, and texts that are put together from them."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cotext.inference.rows import Floats
from cotext_boundary.formats.sections import Level
from cotext_boundary.segmenter.features import Window
from cotext_boundary.segmenter.vocabulary import Tokens, Vocabulary, WordVectors
from cotext_boundary.training.segmenter.announcements import ANNOUNCEMENTS
from cotext_boundary.training.segmenter.corpus import Genre, TrainingDocument
from cotext_boundary.training.segmenter.word_list import Translations

SHORTEST, _LONGEST, _LONGEST_MEETING = 4, 200, 500
_LENGTH_JITTER = 0.1
# Shares of the excerpts.
_WITHOUT_LEAD, _SHUFFLED, _WITH_LAYOUT, _TRANSLATED, _THINNED = 0.3, 0.15, 0.25, 0.15, 0.07
_ANNOUNCED = 0.6
_SPLICED = Genre()
_PART_LENGTHS = (5, 8, 11, 11, 20, 30)


class Part(NamedTuple):
    document: TrainingDocument
    start: int
    stop: int


@dataclass(frozen=True)
class Sample:
    """Each of its parts starts a section. `before` and `after` count the sentences that were cut off."""

    genre: Genre
    parts: Sequence[Part]
    before: int = 0
    after: int = 0
    is_announced: bool = False
    """Whether most parts open by naming their subject, as the items of an agenda do."""

    def __len__(self) -> int:
        return sum(part.stop - part.start for part in self.parts)


class Example(NamedTuple):
    window: Window
    levels: NDArray[np.int8]
    titles: Floats


def plan_epoch(
    documents: Sequence[TrainingDocument], sentences_a_batch: int, spliced_share: float, draw: random.Random
) -> list[list[Sample]]:
    """Batches of samples of like length."""
    samples = [
        sample
        for document in documents
        for _ in range(int(document.genre.repeats + draw.random()))
        for sample in _excerpts(document, draw)
    ]
    wanted = spliced_share * sum(map(len, samples))
    while wanted > 0:
        samples.append(spliced(documents, draw))
        wanted -= len(samples[-1])
    batches: list[list[Sample]] = [[]]
    for sample in sorted(samples, key=lambda each: len(each) * draw.uniform(1, 1 + _LENGTH_JITTER)):
        if len(batches[-1]) * len(sample) >= sentences_a_batch:
            batches.append([])
        batches[-1] += [sample] * (len(sample) >= SHORTEST)
    draw.shuffle(batches)
    return list(filter(None, batches))


def _excerpts(document: TrainingDocument, draw: random.Random) -> Iterator[Sample]:
    genre, count = document.genre, len(document)
    longest = _LONGEST_MEETING if genre.is_meeting else _LONGEST
    sections = [Part(document, *ends) for ends in pairwise([*document.starts(Level.SECTION), count])]
    if genre.is_meeting:
        # The public meetings have 150 sentences an item. In others, an item is dealt with in a dozen.
        abridged = [_abridged(part, draw) for part in sections]
        yield Sample(genre, abridged, is_announced=draw.random() < _ANNOUNCED)
    for _ in range(max(1, int(count / longest + draw.random()))):
        start = min(max(0, draw.randint(-longest // 2, max(0, count - longest // 2))), max(0, count - longest))
        stop = min(count, start + longest)
        parts = [Part(document, max(start, a), min(stop, b)) for _, a, b in sections if a < stop and b > start]
        if len(parts) > 2 and not genre.is_meeting:
            if not start and draw.random() < _WITHOUT_LEAD:
                parts = parts[1:]
            if draw.random() < _SHUFFLED:
                parts[1:] = draw.sample(parts[1:], len(parts) - 1)
        yield Sample(genre, parts, start, count - stop)


def _abridged(part: Part, draw: random.Random) -> Part:
    """Its start, or else any run of it, or the network would learn these few starts by heart."""
    start = draw.choice([part.start, draw.randrange(part.start, part.stop)])
    return Part(part.document, start, min(part.stop, start + draw.randint(6, 25)))


def spliced(documents: Sequence[TrainingDocument], draw: random.Random) -> Sample:
    """Short runs of unrelated documents, as in a newsletter. A document's own sections are never so far apart."""
    parts, longest, wanted = [], draw.choice(_PART_LENGTHS), draw.randint(12, 100)
    while wanted > 0:
        document = draw.choice(documents)
        start = draw.choice(document.starts(Level.PARAGRAPH if draw.random() < 0.7 else Level.SENTENCE))
        start = max(0, min(start, len(document) - 3))
        parts.append(Part(document, start, min(len(document), start + draw.randint(3, longest))))
        wanted -= parts[-1].stop - start
    return Sample(_SPLICED, parts, is_announced=draw.random() < _ANNOUNCED / 10)


def example_of(
    sample: Sample, count: int, vocabulary: Vocabulary, translations: Translations, draw: np.random.Generator
) -> Example:
    """Its first `count` sentences, perhaps with their layout, in another language, or with words left out."""
    genre, parts = sample.genre, sample.parts
    texts = [document.tokens.sentences(start, stop) for document, start, stop in parts]
    if sample.is_announced:
        texts[1:] = (_announced(text, vocabulary, draw) if draw.random() < 0.8 else text for text in texts[1:])
    tokens = Tokens.joined(texts).sentences(0, count)
    inner = (document.levels[start + 1 : stop].clip(max=Level.SUBSECTION) for document, start, stop in parts)
    levels = np.concatenate([np.insert(each, 0, Level.SECTION) for each in inner])[:count]
    titles = {document: _title_vectors(document, vocabulary.vectors) for document, _, _ in parts}
    title_of = np.concatenate([titles[each][each.title_of[start:stop]] for each, start, stop in parts])[:count]

    breaks = None
    if draw.random() < _WITH_LAYOUT * (1 + genre.is_meeting):
        # A writer may run paragraphs together, so the network must still rank the gaps inside one.
        shown = 1 if genre.is_meeting or draw.random() < 0.6 else draw.random()
        breaks = (levels > Level.PARAGRAPH) | ((levels == Level.PARAGRAPH) & (draw.random(count) < shown))
    if translations and all(part.document.genre.is_english for part in parts) and draw.random() < _TRANSLATED:
        tokens = _translated(tokens, translations["it" if draw.random() < 0.7 else "de"], draw)
    if draw.random() < (0.4 if genre is _SPLICED else _THINNED) and not sample.is_announced:
        tokens = _thinned(tokens, draw)
    return Example(Window(tokens, breaks, sample.before, sample.after + len(sample) - count), levels, title_of)


def _announced(text: Tokens, vocabulary: Vocabulary, draw: np.random.Generator) -> Tokens:
    """Its first sentence gives way to an announcement, with one or two of its weightiest words."""
    weights = np.linalg.norm(vocabulary.vectors.of(text.table[:, 0]), axis=1)
    subject = draw.permutation(text.table[weights.argsort()[-6:]])[: draw.integers(1, 3)]
    phrase, stop = (vocabulary.tokenize([each]).table for each in (draw.choice(ANNOUNCEMENTS), "."))
    table = np.concatenate([phrase, subject, stop])
    return Tokens.joined([Tokens(table, np.array([len(table)], np.int32)), text.sentences(1, len(text.lengths))])


def _title_vectors(document: TrainingDocument, vectors: WordVectors) -> Floats:
    table, lengths = document.titles.table, document.titles.lengths
    words = vectors.of(table[:, 0]) * (table[:, :1] > 0)
    return np.add.reduceat(words, lengths.cumsum() - lengths)


def _translated(tokens: Tokens, translations: NDArray[np.int64], draw: np.random.Generator) -> Tokens:
    """Word by word, for want of Italian documents. A word has one translation throughout."""
    table = tokens.table.copy()
    table[:, 0] = translations[table[:, 0], ((table[:, 2] + draw.integers(3)) % 3 == 0).astype(int)]
    return Tokens(table, tokens.lengths)


def _thinned(tokens: Tokens, draw: np.random.Generator) -> Tokens:
    """Terse texts repeat few words, and only the vectors tell their subjects apart."""
    starts = tokens.lengths.cumsum() - tokens.lengths
    is_kept = draw.random(len(tokens.table)) < draw.uniform(0.3, 0.7)
    is_kept[starts] = is_kept[starts - 1] = is_kept[starts + (tokens.lengths > 1)] = True
    return Tokens(tokens.table[is_kept], np.add.reduceat(is_kept.astype(np.int32), starts, dtype=np.int32))
