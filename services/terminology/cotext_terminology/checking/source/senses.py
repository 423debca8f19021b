"""Choosing a homonym's sense: the one whose example sentences, or else whose domain, the source resembles most."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import repeat
from typing import NamedTuple

import numpy as np

from cotext.language.lexicon import zipf
from cotext.runtime.threads import off_loop
from cotext_terminology.checking.examples import Embedded, ExampleEncoder, examples_of
from cotext_terminology.checking.segments import SegmentCheck
from cotext_terminology.checking.source.mentions import SourceTerm
from cotext_terminology.grammar.sentences import sentence_around
from cotext_terminology.matching.index import TermIndex
from cotext_terminology.termbase import ITALIAN, Concept

SHARED_WORDS_WEIGHT = 2.0
# The margin that decides for a sense is this, divided by the sentence's content words plus one: few words prove little.
EXAMPLES_MARGIN = 0.3
# A domain's name says far less than examples do: below this margin, the encoder is near chance.
DOMAIN_MARGIN = 0.25
# What a sense with no examples scores beside one that has some. It never wins, and only a close likeness beats it.
UNDESCRIBED = 1.0
# Below this margin the choice is too often wrong to call the translator's an error.
SURE_MARGIN = 0.35

_STEM = 6
_CONTENT_WORD = re.compile(r"[^\W\d_]{4,}")


class SenseTexts(NamedTuple):
    """What the termbase offers for telling some senses apart: for each its examples, or else its domains."""

    texts: tuple[tuple[str, ...], ...]
    are_examples: bool


@dataclass(frozen=True, slots=True)
class _Homonym:
    mention: SourceTerm
    term: str
    sentence: str
    described: SenseTexts


class SenseChooser:
    def __init__(self, encoder: ExampleEncoder) -> None:
        self._encoder = encoder

    async def disambiguate(self, index: TermIndex, checks: Iterable[SegmentCheck]) -> None:
        """Narrow each of their mentions to one sense where the evidence allows."""
        found = await off_loop(_homonym(check.source or "", mention) for check in checks for mention in check.mentions)
        homonyms = [homonym for homonym in found if homonym]
        if not homonyms:
            return
        offered = {homonym.described for homonym in homonyms}
        examples = {text for described in offered for texts in described.texts for text in texts}
        vectors = await self._encoder.embed(index, examples, {homonym.sentence for homonym in homonyms})
        await off_loop(map(_choose, homonyms, repeat(vectors)))


def _homonym(source: str, mention: SourceTerm) -> _Homonym | None:
    span = mention.span
    if len(mention.meant) == 1 or span is None or (described := _sense_texts(mention.meant)) is None:
        return None
    return _Homonym(mention, span.text, sentence_around(source, span.start, span.end, ITALIAN), described)


def _sense_texts(senses: Sequence[Concept]) -> SenseTexts | None:
    """Italian examples where every sense has some, since a shared language alone makes sentences alike."""
    italian = tuple(examples_of(sense, ITALIAN) for sense in senses)
    examples = italian if all(italian) else tuple(map(examples_of, senses))
    if any(examples):
        return SenseTexts(examples, are_examples=True)
    domains = tuple(sense.domains for sense in senses)
    return SenseTexts(domains, are_examples=False) if all(domains) and len(set(domains)) > 1 else None


def _choose(homonym: _Homonym, vectors: Embedded) -> None:
    """Keep the best sense, and those that it doesn't clearly outscore. It takes more to rule the others out."""
    mention, texts = homonym.mention, homonym.described.texts
    scores = [vectors.likeness(homonym.sentence, each) if each else UNDESCRIBED for each in texts]
    margin = DOMAIN_MARGIN
    if homonym.described.are_examples:
        words = _content_words([homonym.sentence], homonym.term)
        for position, each in enumerate(texts):
            scores[position] += SHARED_WORDS_WEIGHT * _overlap(words, _content_words(each, homonym.term))
        margin = EXAMPLES_MARGIN / (len(words) + 1)
    best = int(np.argmax(scores))
    if texts[best]:
        deficits = [(sense, scores[best] - score) for sense, score in zip(mention.meant, scores, strict=True)]
        mention.meant = [sense for sense, deficit in deficits if deficit < margin]
        mention.possible = [sense for sense, deficit in deficits if margin <= deficit < SURE_MARGIN]


def _content_words(texts: Iterable[str], term: str) -> dict[str, float]:
    """A unit vector of stems, in which rarer words weigh more. The term itself tells nothing."""
    own = {_stem(word) for word in term.lower().split()}
    total: dict[str, float] = defaultdict(float)
    for text in texts:
        words = _CONTENT_WORD.findall(text.lower())
        weights = {_stem(word): 7 - min(max(zipf(word, ITALIAN), 3), 7) for word in words if _stem(word) not in own}
        for stem, weight in _normalised(weights).items():
            total[stem] += weight
    return _normalised(total)


def _stem(word: str) -> str:
    return word[:-1][:_STEM]


def _normalised(weights: dict[str, float]) -> dict[str, float]:
    length = math.hypot(*weights.values()) or 1
    return {stem: weight / length for stem, weight in weights.items()}


def _overlap(first: dict[str, float], second: dict[str, float]) -> float:
    return sum(weight * second.get(stem, 0) for stem, weight in first.items())
