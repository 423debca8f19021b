"""Whether it is a fault that a translation has no term for a concept of its source, and how grave."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from cotext.inference.encoder import Encoder
from cotext.runtime.threads import off_loop
from cotext_terminology.alignment.words import align_words
from cotext_terminology.checking.examples import Embedded, ExampleEncoder
from cotext_terminology.checking.findings import missing
from cotext_terminology.checking.omissions.contexts import OmissionContext, contexts_in
from cotext_terminology.checking.omissions.meaning import THRESHOLD, Evidence, evidence_of, log_odds, texts_for
from cotext_terminology.checking.omissions.paraphrases import Equivalence, Paraphrase, paraphrase_in
from cotext_terminology.checking.omissions.short_forms import has_other_form
from cotext_terminology.checking.omissions.substitute_phrases import is_bare_head, phrase_around
from cotext_terminology.checking.pairing.substitutes import Substitutes
from cotext_terminology.checking.segments import SegmentCheck
from cotext_terminology.checking.source.acronyms import acronym
from cotext_terminology.checking.source.termhood import Termhood
from cotext_terminology.matching.abbreviations import SHORTEST_ACRONYM, is_abbreviation
from cotext_terminology.matching.index import TermIndex
from cotext_terminology.termbase import Term

_FEWEST_WORDS = 5
"""A shorter sentence gives the encoder nothing to go by."""
_SURE = 1.0
"""The log odds that an error needs, unless the request's domain vouches for the term."""


@dataclass(eq=False)
class UnexplainedOmission:
    """One with no full paraphrase or abbreviation. The `substitute` is the German phrase in the term's place."""

    context: OmissionContext
    paraphrase: Paraphrase | None
    substitute: str | None = None
    evidence: Evidence | None = None


class OmissionJudge:
    def __init__(self, encoder: Encoder, examples: ExampleEncoder) -> None:
        self._encoder, self._examples = encoder, examples

    async def judge(self, index: TermIndex, checks: Sequence[SegmentCheck]) -> None:
        """Add a finding for each of their `omissions` that is a fault."""
        await off_loop(map(_report, await self.examine(index, checks)))

    async def examine(self, index: TermIndex, checks: Sequence[SegmentCheck]) -> list[UnexplainedOmission]:
        """The unexplained omissions, with all that the encoder can tell about each."""
        omissions = list(filter(None, await off_loop(each for check in checks for each in _unexplained_in(check))))
        if not omissions:
            return []
        sentences = list({each.context.sentence: None for each in omissions if each.context.sentence.words is None})
        aligned = await align_words(self._encoder, [(sentence.italian, sentence.german) for sentence in sentences])
        for sentence, words in zip(sentences, aligned, strict=True):
            sentence.words = words
        texts = {text for omission in omissions for text in texts_for(omission.context)}
        vectors = await self._examples.embed(index, texts, set())
        await off_loop(map(partial(_examine, vectors=vectors), omissions))
        return omissions


def judge_omissions_by_words(check: SegmentCheck) -> None:
    """With no encoder, every common word may be the term."""
    for omission in filter(None, _unexplained_in(check)):
        _report(omission)


def _unexplained_in(check: SegmentCheck) -> Iterator[UnexplainedOmission | None]:
    for context in contexts_in(check):
        if context.mention.termhood < Termhood.LIKELY or has_other_form(context):
            yield None
        else:
            paraphrase = paraphrase_in(context)
            is_rendered = paraphrase is not None and paraphrase.equivalence is Equivalence.FULL
            yield None if is_rendered else UnexplainedOmission(context, paraphrase)


def _examine(omission: UnexplainedOmission, vectors: Embedded) -> None:
    context, words = omission.context, omission.context.sentence.words
    if words is None:
        return
    noun = Substitutes(context.sentence, words).noun(context.mention)
    if noun is not None and (phrase := phrase_around(noun, context, words)):
        omission.substitute = context.quote(phrase[0], phrase[-1])
    if _may_have_other_sense(context):
        omission.evidence = evidence_of(context, words, noun, vectors)


def _may_have_other_sense(context: OmissionContext) -> bool:
    """Whether to ask the encoder. A long abbreviation has one reading, and so has a capital inside a sentence."""
    mention, italian, first = context.mention, context.sentence.italian, context.own_words.start
    if mention.match is None or mention.is_named or len(italian.words) < _FEWEST_WORDS:
        return False
    if is_abbreviation(term := mention.match.entries[0].term):
        return len(acronym(term)) <= SHORTEST_ACRONYM
    return not (italian.words[first].istitle() and italian.word_before(first))


def _report(omission: UnexplainedOmission) -> None:
    context, mention = omission.context, omission.context.mention
    odds = math.inf if omission.evidence is None else log_odds(omission.evidence)
    if odds < THRESHOLD and mention.termhood < Termhood.CERTAIN:
        return
    close = _close_words(omission)
    is_term = odds >= THRESHOLD if mention.in_domain else odds >= _SURE and mention.termhood is Termhood.CERTAIN
    certain = is_term and not close and _share_a_term(context.wanted)
    context.check.findings.append(
        missing(mention.meant, context.terms, mention.span, certain=certain, paraphrase=close or omission.substitute)
    )


def _close_words(omission: UnexplainedOmission) -> str | None:
    """German that so nearly is the term that it may be right."""
    paraphrase, substitute = omission.paraphrase, omission.substitute
    if paraphrase and (paraphrase.equivalence is Equivalence.CLOSE or not substitute):
        return paraphrase.words
    return substitute if substitute and is_bare_head(substitute, omission.context.terms) else None


def _share_a_term(wanted: Sequence[Sequence[Term]]) -> bool:
    """Whether it doesn't matter which sense is meant, as where a termbase has one concept twice."""
    return bool(set.intersection(*({term.text for term in terms} for terms in wanted)))
