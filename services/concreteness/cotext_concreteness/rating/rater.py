"""The encoder and its head, answering for targets, for whole texts and for words alone."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from statistics import fmean
from typing import NamedTuple, Self

from cotext.api.concreteness import TargetItem, TargetScore, TextScore, WordRating, WordScore
from cotext.api.envelope import ModelInfo, Span
from cotext.inference.loading import Loadable, ModelLoader
from cotext.inference.rows import Floats
from cotext.inference.slices import in_slices
from cotext.inference.store import sha256
from cotext.runtime.context import this_request
from cotext.runtime.threads import off_loop_unless_short
from cotext_concreteness.rating.encoder import Prepared, WordEncoder
from cotext_concreteness.rating.head import Head
from cotext_concreteness.service import ConcretenessSettings
from cotext_concreteness.words import contexts
from cotext_concreteness.words.languages import ServedLanguages
from cotext_concreteness.words.lexicality import is_lexical
from cotext_concreteness.words.targets import locate
from cotext_concreteness.words.tokens import LANGUAGES

# A large request's contexts take some hundred times its size, so they are counted first and made again when due.
_MOST_HELD_CHARACTERS = 50_000


class Reading(NamedTuple):
    language: str | None
    tokens: int
    contexts: Iterable[Prepared]


class Target(NamedTuple):
    span: Span
    reading: Reading


class Entry(NamedTuple):
    word: str
    known: bool | None
    reading: Reading


class _Rated(NamedTuple):
    words: list[WordScore]
    sentences: list[Span]


_NOTHING_TO_RATE = Reading(None, 0, ())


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
    """The methods that read belong off the event loop."""

    def __init__(self, model: RatingModel, head_revision: str) -> None:
        self._encoder, self._head = model.encoder, model.head
        self._encoder.projection = self._head.projection()
        self.languages = _languages_of(self._head)
        with_grammar = [name for code, name in self.languages.names.items() if code in LANGUAGES]
        self.text_languages = self.languages
        if len(with_grammar) < len(self.languages.names):
            remedy = "name the words through targets, since texts needs a list of the language's function words"
            self.text_languages = ServedLanguages(with_grammar, remedy)
        self.info = self._encoder.info + ModelInfo(("concreteness-head",), (head_revision,))

    @classmethod
    async def load(cls, models: ModelLoader, settings: ConcretenessSettings) -> Self:
        rater = cls(await RatingModel.load(models, settings), sha256(settings.concreteness_head)[:12])
        rater.languages.load_word_lists()
        return rater

    def read_target(self, item: TargetItem, language: str) -> Target:
        span = locate(item, language)

        def around() -> Iterator[contexts.WordContext]:
            yield contexts.around(item.text, span, language)

        return Target(span, self._read(around, language))

    def read_text(self, text: str, language: str | None) -> Reading:
        return self._read(partial(contexts.covering, text, language), language) if language else _NOTHING_TO_RATE

    def read_word(self, word: str, language: str | None) -> Entry:
        context = contexts.alone(word, language or "")
        if not language or not context:
            return Entry(word, False, _NOTHING_TO_RATE)
        known = is_lexical(contexts.headword(word), self.languages.code_of(language))
        return Entry(word, known, self._read(lambda: iter([context]), language))

    async def rate_targets(self, targets: Sequence[Target]) -> list[TargetScore]:
        rated = await self._rate([target.reading for target in targets])
        return [
            TargetScore(_mean(words), span.start, span.end, reading.language)
            for (span, reading), (words, _) in zip(targets, rated, strict=True)
        ]

    async def rate_texts(self, texts: Sequence[Reading]) -> list[TextScore]:
        rated = zip(texts, await self._rate(texts), strict=True)
        return await off_loop_unless_short(
            TextScore(_mean(words) if words else None, words, text.language, sentences)
            for text, (words, sentences) in rated
        )

    async def rate_words(self, entries: Sequence[Entry]) -> list[WordRating]:
        rated = zip(entries, await self._rate([entry.reading for entry in entries]), strict=True)
        return await off_loop_unless_short(
            WordRating(entry.word, _mean(words) if words else None, entry.known) for entry, (words, _) in rated
        )

    def _read(self, find: Callable[[], Iterator[contexts.WordContext]], language: str) -> Reading:
        prepared = map(self._encoder.prepare, find())
        if this_request().characters > _MOST_HELD_CHARACTERS:
            tokens = sum(each.tokenized.tokens for each in prepared)
            return Reading(language, tokens, map(self._encoder.prepare, find()))
        held = list(prepared)
        return Reading(language, sum(each.tokenized.tokens for each in held), held)

    async def _rate(self, readings: Sequence[Reading]) -> list[_Rated]:
        rated = [_Rated([], []) for _ in readings]

        def score(owned: tuple[int, Prepared], rows: Floats) -> None:
            index, (context, _, pieces) = owned
            language = readings[index].language
            assert language
            words, sentences = rated[index]
            words += _word_scores(context, self._head.scores(context, rows, pieces, language).tolist())
            sentences += filter(None, [context.sentence])

        prepared = ((index, each) for index, reading in enumerate(readings) for each in reading.contexts)
        total = sum(reading.tokens for reading in readings)
        async for part in in_slices(
            prepared, lambda owned: owned[1].tokenized.tokens, total, self._encoder.seconds_per_token
        ):
            await off_loop_unless_short(map(score, part, await self._encoder.vectors([each for _, each in part])))
        return rated


def rated_language(head: Head, tag: str) -> str:
    return _languages_of(head).named(tag)


def _languages_of(head: Head) -> ServedLanguages:
    return ServedLanguages(
        head.calibrations, "fit and measure a head on your own ratings with `cotext train concreteness`"
    )


def _word_scores(context: contexts.WordContext, scores: list[float]) -> list[WordScore]:
    tokens = (context.tokens[at] for at in context.targets)
    return [WordScore(token.start, token.end, score) for token, score in zip(tokens, scores, strict=True)]


def _mean(words: list[WordScore]) -> float:
    return fmean(word.score for word in words)
