"""Aligning each segment's text with its source."""

from collections.abc import Generator, Iterator, Sequence

from cotext.api.terminology import SentencePair
from cotext.inference.encoder import Encoder
from cotext.inference.vectors import unit
from cotext.language.paragraphs import trimmed
from cotext.runtime.threads import off_loop
from cotext_terminology.alignment.bitext import Bitext
from cotext_terminology.alignment.sentences import Sentence, sentences_of
from cotext_terminology.checking.segments import SegmentCheck
from cotext_terminology.termbase import GERMAN, ITALIAN


class Aligner:
    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder

    async def align(self, checks: Sequence[SegmentCheck], source_language: str = ITALIAN) -> None:
        """Fill in the `alignment` and `is_translation` of each. The metric gives a German reference as the source."""
        bitexts: list[Bitext] = []
        await off_loop(step for check in checks for step in _align_by_words(check, source_language, bitexts))
        doubtful = [bitext.doubtful_sentences() for bitext in bitexts]
        vectors = iter(await self._encoder.embed(sentence.wording for each in doubtful for sentence in each))

        def steps() -> Iterator[None]:
            for check, bitext, sentences in zip(checks, bitexts, doubtful, strict=True):
                yield from bitext.realign({sentence: unit(next(vectors)) for sentence in sentences})
                check.alignment, check.is_translation = bitext.pairs(), bitext.is_translation
                yield

        await off_loop(steps())


def _align_by_words(check: SegmentCheck, source_language: str, bitexts: list[Bitext]) -> Iterator[None]:
    mentioned = [mention.match for mention in check.mentions if mention.match]
    source = yield from _listed(sentences_of(check.source or "", source_language, mentioned, source_language))
    text = yield from _listed(sentences_of(check.text, GERMAN, check.matches, source_language))
    bitexts.append(Bitext(source, text, source_language))
    yield from bitexts[-1].align()


def _listed(sentences: Iterator[Sentence]) -> Generator[None, None, list[Sentence]]:
    listed = []
    for sentence in sentences:
        listed.append(sentence)
        yield
    return listed


def align_as_one(check: SegmentCheck) -> None:
    """Pair the whole text with the whole source, as suits a single sentence."""
    if check.source is not None:
        text = trimmed(check.text, 0, len(check.text)) if check.text.strip() else None
        check.alignment = [SentencePair(trimmed(check.source, 0, len(check.source)), text)]
