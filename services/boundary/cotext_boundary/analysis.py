"""Runs the three models over pairs of sentences, and the six rules over what they find."""

import asyncio
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import repeat
from typing import Self, TypeVar

from cotext.api.boundary import Rules
from cotext.api.envelope import ModelInfo
from cotext.inference.encoder import Encoder
from cotext.inference.loading import Loadable, ModelLoader
from cotext.inference.rows import Floats
from cotext.inference.vectors import unit
from cotext.runtime.threads import off_loop, off_loop_unless_short
from cotext_boundary.coreference.resolver import Resolver, resolve
from cotext_boundary.next_sentence import NextSentenceModel
from cotext_boundary.parser import Parser
from cotext_boundary.regressions import FittedOn
from cotext_boundary.rules.coreference import coreference
from cotext_boundary.rules.logical_continuity import logical_continuity
from cotext_boundary.rules.parallelism import parallelism
from cotext_boundary.rules.semantic_chain import semantic_chain
from cotext_boundary.rules.tense_aspect import tense_aspect
from cotext_boundary.rules.transition_marker import transition_marker
from cotext_boundary.service import BoundarySettings
from cotext_boundary.syntax import Sentence

T = TypeVar("T")

# The rules compare every word with every other, so they read this much of a sentence, next to the gap.
_WINDOW_CHARACTERS = 1200
# Only a sentence that opens with one of these can leave a reader asking what it refers to.
_POINTER = re.compile(
    r"\b(?:he|she|it|they|his|her|its|their|them|this|that|these|those|such)\b|^\W*\w+,", re.IGNORECASE
)
_OPENING_CHARACTERS = 30


@dataclass(frozen=True, slots=True)
class AnalysedPair:
    first: Sentence
    second: Sentence
    log_odds: float
    """BERT's, that the second follows the first."""
    rules: Rules
    skipped: int
    """How many characters at the start of the first sentence lie outside `first`."""
    windowed: bool


@dataclass(frozen=True)
class Analyser(Loadable[BoundarySettings]):
    nsp: NextSentenceModel
    encoder: Encoder
    parser: Parser
    resolver: Resolver

    @classmethod
    async def load(cls, models: ModelLoader, settings: BoundarySettings) -> Self:
        return cls(
            await models.load(NextSentenceModel, settings.nsp_spec),
            await models.load(Encoder, settings.encoder_spec),
            await models.load(Parser, settings.pipeline_spec),
            settings.boundary_resolver or resolve,
        )

    @property
    def info(self) -> ModelInfo:
        return self.nsp.info + self.encoder.info + self.parser.info

    @property
    def identities(self) -> tuple[FittedOn, FittedOn]:
        nsp, encoder = (FittedOn(model.info.names[0], model.fingerprint) for model in (self.nsp, self.encoder))
        return nsp, encoder

    async def analyse(self, pairs: Sequence[tuple[str, str]]) -> list[AnalysedPair]:
        return await self.conclude(pairs, lambda _, pair: pair)

    async def conclude(self, pairs: Sequence[tuple[str, str]], conclusion: Callable[[int, AnalysedPair], T]) -> list[T]:
        """Keep only a conclusion from each pair and its index, so that few sentences are held parsed at a time."""
        tokens = await off_loop_unless_short(self.nsp.tokenize(first, second) for first, second in pairs)
        windows = await off_loop_unless_short((_tail(first), _head(second)) for first, second in pairs)

        def apply_rules(index: int, sentences: dict[str, Sentence], log_odds: list[float]) -> T:
            first, second = (sentences[text] for text in windows[index])
            rules = Rules(
                coreference(first, second, self.resolver),
                semantic_chain(first, second),
                parallelism(first, second),
                transition_marker(first, second),
                logical_continuity(first, second, log_odds[index]),
                tense_aspect(first, second),
            )
            skipped = len(pairs[index][0]) - len(first.text)
            windowed = tokens[index].windowed or windows[index] != pairs[index]
            return conclusion(index, AnalysedPair(first, second, log_odds[index], rules, skipped, windowed))

        conclusions: list[T] = []
        try:
            async with asyncio.TaskGroup() as tasks:
                predicting = tasks.create_task(self.nsp.log_odds(tokens))
                async for indexes in self.parser.slices(range(len(pairs)), windows.__getitem__):
                    parsed = await self.parse(text for index in indexes for text in windows[index])
                    conclusions += await off_loop(map(apply_rules, indexes, repeat(parsed), repeat(await predicting)))
        except ExceptionGroup as group:
            raise group.exceptions[0] from None
        return conclusions

    async def point_back(self, pairs: Sequence[tuple[str, str]]) -> list[bool]:
        """Whether a pronoun or a marker ties each second sentence to the first. Only the parser runs."""
        windows = [(_tail(first), _head(second)) for first, second in pairs]
        doubtful = {window: window for window in windows if _POINTER.search(window[1], 0, _OPENING_CHARACTERS)}

        def is_tied(_: object, first: Sentence, second: Sentence) -> bool:
            return coreference(first, second, self.resolver).linked or transition_marker(first, second).linked

        tied = set(await self.parser.select(doubtful, is_tied))
        return [window in tied for window in windows]

    async def parse(self, texts: Iterable[str]) -> dict[str, Sentence]:
        """Parse each text, and give vectors to it and to its nouns and verbs."""
        parsed = await self.parser.parse(texts)
        sentences = parsed.values()
        words = [word for sentence in sentences for word in sentence.words if word.is_noun or word.pos == "VERB"]
        vectors = await self.unit_vectors([sentence.text for sentence in sentences] + [word.lemma for word in words])
        for sentence, vector in zip(sentences, vectors, strict=False):
            sentence.vector = vector
        for word, vector in zip(words, vectors[len(sentences) :], strict=True):
            word.vector = vector
        return parsed

    async def unit_vectors(self, texts: Sequence[str]) -> list[Floats]:
        distinct = list(dict.fromkeys(texts))
        by_text = dict(zip(distinct, unit(await self.encoder.embed(distinct)), strict=True))
        return [by_text[text] for text in texts]


def _head(text: str) -> str:
    return text if len(text) <= _WINDOW_CHARACTERS else re.sub(r"\s\S{1,40}$", "", text[:_WINDOW_CHARACTERS])


def _tail(text: str) -> str:
    return _head(text[: -_WINDOW_CHARACTERS - 2 : -1])[::-1]
