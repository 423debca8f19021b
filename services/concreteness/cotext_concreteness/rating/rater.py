"""The encoder and its head, answering for targets and for whole texts."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from statistics import fmean
from typing import NamedTuple, Self

from cotext.api.concreteness import TargetItem, TargetScore, TextScore, WordScore
from cotext.api.envelope import ModelInfo, Span
from cotext.api.errors import InvalidInputError
from cotext.inference.loading import Loadable, ModelLoader
from cotext.inference.rows import Floats
from cotext.inference.slices import in_slices
from cotext.inference.store import sha256
from cotext.language.tags import language_code
from cotext.runtime.context import this_request
from cotext.runtime.threads import off_loop_unless_short
from cotext_concreteness.rating.encoder import Prepared, WordEncoder
from cotext_concreteness.rating.head import Head
from cotext_concreteness.service import ConcretenessSettings
from cotext_concreteness.words import contexts
from cotext_concreteness.words.function_words import LANGUAGES
from cotext_concreteness.words.targets import locate

# A large request's contexts take some hundred times its size, so they are counted first and made again when due.
_MOST_HELD_CHARACTERS = 50_000


class Reading(NamedTuple):
    tokens: int
    contexts: Iterable[Prepared]


class Target(NamedTuple):
    span: Span
    reading: Reading


@dataclass(frozen=True)
class RatingModel(Loadable[ConcretenessSettings]):
    """The encoder, and a head that was fitted on it."""

    encoder: WordEncoder
    head: Head

    @classmethod
    async def load(cls, models: ModelLoader, settings: ConcretenessSettings) -> Self:
        head = Head.load(settings.concreteness_head)
        encoder = await models.load(WordEncoder, settings.encoder_spec)
        head.check_encoder(settings.concreteness_encoder, encoder.fingerprint, settings.concreteness_layers)
        return cls(encoder, head)


class WordRater(Loadable[ConcretenessSettings]):
    """`read_target` and `read_text` belong off the event loop."""

    def __init__(self, model: RatingModel, head_revision: str) -> None:
        self._encoder, self._head = model.encoder, model.head
        self._encoder.projection = self._head.projection()
        self.info = self._encoder.info + ModelInfo(("concreteness-head",), (head_revision,))

    @classmethod
    async def load(cls, models: ModelLoader, settings: ConcretenessSettings) -> Self:
        return cls(await RatingModel.load(models, settings), sha256(settings.concreteness_head)[:12])

    def language_of_targets(self, tag: str) -> str:
        return rated_language(self._head, tag)

    def language_of_texts(self, tag: str) -> str:
        remedy = "name the words through targets, since texts needs a list of the language's function words"
        return _served(self.language_of_targets(tag), LANGUAGES, remedy)

    def read_target(self, item: TargetItem, language: str) -> Target:
        span = locate(item, language)

        def around() -> Iterator[contexts.WordContext]:
            yield contexts.around(item.text, span, language)

        return Target(span, self._read(around))

    def read_text(self, text: str, language: str) -> Reading:
        return self._read(partial(contexts.covering, text, language))

    async def rate_targets(self, targets: Sequence[Target], language: str) -> list[TargetScore]:
        rated = await self._rate([target.reading for target in targets], language)
        return [
            TargetScore(_mean(words), span.start, span.end) for (span, _), words in zip(targets, rated, strict=True)
        ]

    async def rate_texts(self, texts: Sequence[Reading], language: str) -> list[TextScore]:
        rated = await self._rate(texts, language)
        return await off_loop_unless_short(TextScore(_mean(words) if words else None, words) for words in rated)

    def _read(self, find: Callable[[], Iterator[contexts.WordContext]]) -> Reading:
        prepared = map(self._encoder.prepare, find())
        if this_request().characters > _MOST_HELD_CHARACTERS:
            return Reading(sum(each.tokenized.tokens for each in prepared), map(self._encoder.prepare, find()))
        held = list(prepared)
        return Reading(sum(each.tokenized.tokens for each in held), held)

    async def _rate(self, readings: Sequence[Reading], language: str) -> list[list[WordScore]]:
        rated: list[list[WordScore]] = [[] for _ in readings]

        def score(owned: tuple[int, Prepared], rows: Floats) -> None:
            index, (context, _, pieces) = owned
            rated[index] += _word_scores(context, self._head.scores(context, rows, pieces, language).tolist())

        prepared = ((index, each) for index, reading in enumerate(readings) for each in reading.contexts)
        total = sum(reading.tokens for reading in readings)
        async for part in in_slices(
            prepared, lambda owned: owned[1].tokenized.tokens, total, self._encoder.seconds_per_token
        ):
            await off_loop_unless_short(map(score, part, await self._encoder.vectors([each for _, each in part])))
        return rated


def rated_language(head: Head, tag: str) -> str:
    return _served(
        tag, head.calibrations, "fit and measure a head on your own ratings with `cotext train concreteness`"
    )


def _served(tag: str, languages: Collection[str], remedy: str) -> str:
    by_code = {language_code(each) or each: each for each in languages}  # A user's head may call German "deu".
    if language := by_code.get(language_code(tag) or tag.lower()):
        return language
    raise InvalidInputError(
        f'language: "{tag[:40]}" is not served. Send one of: {", ".join(languages)}; or {remedy}.',
        code="unsupported_language",
    )


def _word_scores(context: contexts.WordContext, scores: list[float]) -> list[WordScore]:
    tokens = (context.tokens[at] for at in context.targets)
    return [WordScore(token.start, token.end, score) for token, score in zip(tokens, scores, strict=True)]


def _mean(words: list[WordScore]) -> float:
    return fmean(word.score for word in words)
