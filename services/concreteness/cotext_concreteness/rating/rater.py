"""The encoder and its head, answering for targets and for whole texts."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from statistics import fmean
from typing import NamedTuple, Self

from cotext.api.concreteness import TargetItem, TargetScore, TextScore, WordScore
from cotext.api.envelope import ModelInfo, Span
from cotext.api.errors import InvalidInputError
from cotext.inference.loading import Loadable, ModelLoader
from cotext.inference.store import sha256
from cotext.language.tags import language_code
from cotext.runtime.threads import off_loop
from cotext_concreteness.rating.encoder import Prepared, WordEncoder
from cotext_concreteness.rating.head import Head
from cotext_concreteness.service import ConcretenessSettings
from cotext_concreteness.words import contexts
from cotext_concreteness.words.function_words import LANGUAGES
from cotext_concreteness.words.targets import locate


class Target(NamedTuple):
    span: Span
    prepared: Prepared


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
        return Target(span, self._encoder.prepare(contexts.around(item.text, span, language)))

    def read_text(self, text: str, language: str) -> list[Prepared]:
        return [self._encoder.prepare(context) for context in contexts.covering(text, language)]

    async def rate_targets(self, targets: Sequence[Target], language: str) -> list[TargetScore]:
        rated = await self._rate([target.prepared for target in targets], language)
        return [
            TargetScore(_mean(words), span.start, span.end) for (span, _), words in zip(targets, rated, strict=True)
        ]

    async def rate_texts(self, texts: Sequence[list[Prepared]], language: str) -> list[TextScore]:
        rated = iter(await self._rate(list(chain.from_iterable(texts)), language))
        words = (list(chain.from_iterable(islice(rated, len(text)))) for text in texts)
        return await off_loop(TextScore(_mean(each) if each else None, each) for each in words)

    async def _rate(self, prepared: Sequence[Prepared], language: str) -> list[list[WordScore]]:
        projected = await self._encoder.vectors(prepared)
        return await off_loop(
            _word_scores(each.context, self._head.scores(each.context, rows, each.pieces, language).tolist())
            for each, rows in zip(prepared, projected, strict=True)
        )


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
