"""Findings on what a translation says, whatever its terms."""

from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from functools import partial
from itertools import groupby

from cotext.api.envelope import Span
from cotext.api.terminology import Finding, SentencePair, Verdict
from cotext.inference.encoder import Encoder
from cotext.inference.rows import Floats
from cotext.inference.vectors import unit
from cotext.language.paragraphs import trimmed
from cotext.runtime.threads import off_loop
from cotext_terminology.checking.segments import SegmentCheck
from cotext_terminology.fidelity import messages
from cotext_terminology.fidelity.faults import EncoderQuery, fault
from cotext_terminology.fidelity.lengths import judge_length
from cotext_terminology.fidelity.modality import judge_modality
from cotext_terminology.fidelity.moves import moved_passages
from cotext_terminology.fidelity.negation import judge_negation
from cotext_terminology.fidelity.numbers import judge_numbers
from cotext_terminology.fidelity.passages import Passage, PassagePair
from cotext_terminology.fidelity.untranslated import is_untranslated, judge_italian_words
from cotext_terminology.termbase import GERMAN, ITALIAN


class _State(Enum):
    TRANSLATED = auto()
    ITALIAN = auto()
    UNPAIRED = auto()


class FidelityJudge:
    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder

    async def judge(self, checks: Sequence[SegmentCheck], source_language: str = ITALIAN) -> None:
        """Add the findings to each aligned check. The metric gives a German reference as the source."""
        steps = await off_loop((check, each) for check in checks for each in _judge(check, source_language))
        queries = [each for _, each in steps if isinstance(each, EncoderQuery)]
        vectors = unit(await self._encoder.embed(text for query in queries for text in query.texts))
        await off_loop(_record(steps, vectors))


def _record(steps: list[tuple[SegmentCheck, Finding | EncoderQuery | None]], vectors: Floats) -> Iterator[None]:
    """`vectors` are those of the queries' texts, in their order."""
    for check, each in steps:
        if isinstance(each, EncoderQuery):
            finding, vectors = each.settle(vectors[: len(each.texts)]), vectors[len(each.texts) :]
        else:
            finding = each
        if finding:
            check.findings.append(finding)
        yield


def _judge(check: SegmentCheck, language: str) -> Iterator[Finding | EncoderQuery | None]:
    """None marks a step of the work that has no finding."""
    source, text = Passage(check.source or "", language), Passage(check.text, GERMAN)
    if not check.text.strip() or (_says_something(source) and not _says_something(text)):
        yield fault(Verdict.UNTRANSLATED, messages.EMPTY, _trimmed(source), None, is_sure=True)
    elif check.is_translation is False:
        yield fault(Verdict.UNTRANSLATED, messages.NO_TRANSLATION, _trimmed(source), _trimmed(text), is_sure=True)
    else:
        yield from _judge_aligned(source, text, check.alignment)


def _judge_aligned(
    source: Passage, text: Passage, alignment: Iterable[SentencePair]
) -> Iterator[Finding | EncoderQuery | None]:
    """Sentences in a row that have the same fault get one finding."""
    dropped, added = [], []
    for state, group in groupby(alignment, partial(_state, source, text)):
        run = []
        for spans in group:
            run.append(spans)
            yield from _judge_pair(_pair(source, text, [spans])) if state is _State.TRANSLATED else [None]
        if state is _State.ITALIAN:
            yield fault(Verdict.UNTRANSLATED, messages.COPIED, *_pair(source, text, run), is_sure=True)
        elif state is _State.UNPAIRED:
            if in_source := [spans.source for spans in run if spans.source]:
                dropped.append(_cover(source, in_source))
            if in_text := [spans.text for spans in run if spans.text]:
                added.append(_cover(text, in_text))
    yield from _judge_unpaired(dropped, added)


def _says_something(passage: Passage) -> bool:
    return any(map(str.isalnum, passage.text))


def _state(source: Passage, text: Passage, spans: SentencePair) -> _State:
    if spans.source is None or spans.text is None:
        return _State.UNPAIRED
    pair = _pair(source, text, [spans])
    return _State.ITALIAN if is_untranslated(pair.source.text, pair.text.text) else _State.TRANSLATED


def _judge_pair(pair: PassagePair) -> Iterator[Finding | EncoderQuery | None]:
    """Words that are still in Italian would pass for a dropped negation or modal."""
    italian = list(judge_italian_words(pair)) if pair.source.language == ITALIAN else []
    yield from italian
    for judge in (judge_numbers,) if italian else (judge_length, judge_numbers, judge_negation, judge_modality):
        yield from judge(pair)
    yield None


def _judge_unpaired(dropped: list[Passage], added: list[Passage]) -> Iterator[Finding | EncoderQuery | None]:
    for pair in list(moved_passages(dropped, added)):
        dropped.remove(pair.source)
        added.remove(pair.text)
        yield fault(Verdict.ADDED, messages.SENTENCES_MOVED, *pair, is_sure=False)
        yield from _judge_pair(pair)
    for source in dropped:
        yield fault(Verdict.UNTRANSLATED, messages.SENTENCES_DROPPED, source, None, is_sure=True)
    for text in added:
        yield fault(Verdict.ADDED, messages.SENTENCES_ADDED, None, text, is_sure=False)


def _pair(source: Passage, text: Passage, run: Sequence[SentencePair]) -> PassagePair:
    return PassagePair(_cover(source, [each.source for each in run]), _cover(text, [each.text for each in run]))


def _cover(whole: Passage, spans: Sequence[Span | None]) -> Passage:
    present = [span for span in spans if span]
    return whole.part(present[0].start, present[-1].end)


def _trimmed(whole: Passage) -> Passage:
    return _cover(whole, [trimmed(whole.text, 0, len(whole.text))])
