"""Whether it is a fault that a translation has no term for a concept of its source, and how grave."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from cotext.inference.encoder import Encoder
from cotext.inference.rows import Floats
from cotext.runtime.threads import off_loop
from cotext_terminology.checking.findings import missing
from cotext_terminology.checking.omissions.contexts import OmissionContext, contexts_in
from cotext_terminology.checking.omissions.meaning import THRESHOLD, Evidence, TermVectors, evidence_of, log_odds
from cotext_terminology.checking.omissions.paraphrases import Likeness, paraphrase_in
from cotext_terminology.checking.omissions.short_forms import has_other_form
from cotext_terminology.checking.segments import SegmentCheck
from cotext_terminology.checking.substitutes import Substitutes
from cotext_terminology.checking.termhood import Termhood
from cotext_terminology.checking.word_alignment import align_words
from cotext_terminology.matching.index import TermIndex
from cotext_terminology.termbase import Term


@dataclass(eq=False)
class Suspect:
    """An omission that words alone don't excuse. `close` is German that nearly is the term."""

    context: OmissionContext
    close: str | None
    substitute: str | None = None
    evidence: Evidence | None = None


class OmissionJudge:
    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        self._vectors = TermVectors(encoder)

    async def judge(self, index: TermIndex, checks: Sequence[SegmentCheck]) -> None:
        """Add a finding for each of their `omissions` that is a fault."""
        await off_loop(map(_report, await self.suspects(index, checks)))

    async def suspects(self, index: TermIndex, checks: Sequence[SegmentCheck]) -> list[Suspect]:
        """With all that the encoder can tell about each."""
        suspects = list(filter(None, await off_loop(each for check in checks for each in _suspects_in(check))))
        if not suspects:
            return []
        sentences = list({each.context.sentence: None for each in suspects if each.context.sentence.words is None})
        aligned = await align_words(self._encoder, [(sentence.italian, sentence.german) for sentence in sentences])
        for sentence, words in zip(sentences, aligned, strict=True):
            sentence.words = words
        vectors = await self._vectors.of(index, (each.context.terms for each in suspects if _is_in_doubt(each)))
        await off_loop(_examine(suspect, vectors) for suspect in suspects)
        return suspects


def judge_omissions_by_words(check: SegmentCheck) -> None:
    """With no encoder, every common word may be the term."""
    for suspect in filter(None, _suspects_in(check)):
        _report(suspect)


def _suspects_in(check: SegmentCheck) -> Iterator[Suspect | None]:
    for context in contexts_in(check):
        if context.mention.termhood < Termhood.LIKELY or has_other_form(context):
            yield None
        elif (paraphrase := paraphrase_in(context)) is None:
            yield Suspect(context, None)
        else:
            yield Suspect(context, paraphrase.words) if paraphrase.likeness is Likeness.CLOSE else None


def _is_in_doubt(suspect: Suspect) -> bool:
    return suspect.context.mention.termhood is Termhood.LIKELY and len(suspect.context.own_words) == 1


def _examine(suspect: Suspect, vectors: dict[str, Floats]) -> None:
    context, sentence = suspect.context, suspect.context.sentence
    if sentence.words is None:
        return
    noun = Substitutes(sentence, sentence.words).noun(context.mention)
    if noun is not None:
        suspect.substitute = context.quote(noun, noun)
    if _is_in_doubt(suspect):
        suspect.evidence = evidence_of(sentence.words, context.terms, vectors, has_noun=noun is not None)


def _report(suspect: Suspect) -> None:
    context, mention = suspect.context, suspect.context.mention
    if suspect.evidence and log_odds(suspect.evidence) < THRESHOLD:
        return
    is_term = mention.termhood is Termhood.CERTAIN or mention.in_domain
    certain = is_term and not suspect.close and _share_a_term(context.wanted)
    in_its_place = suspect.close or suspect.substitute
    context.check.findings.append(
        missing(mention.meant, context.terms, mention.span, certain=certain, paraphrase=in_its_place)
    )


def _share_a_term(wanted: Sequence[Sequence[Term]]) -> bool:
    """Whether it doesn't matter which sense is meant, as where a termbase has one concept twice."""
    return bool(set.intersection(*({term.text for term in terms} for terms in wanted)))
