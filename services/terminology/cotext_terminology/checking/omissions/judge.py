"""Whether it is a fault that a translation has no term for a concept of its source, and how grave."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from cotext.inference.encoder import Encoder
from cotext.inference.rows import Floats
from cotext.runtime.threads import off_loop
from cotext_terminology.checking.examples import ExampleEncoder
from cotext_terminology.checking.findings import missing
from cotext_terminology.checking.mentions import SourceTerm
from cotext_terminology.checking.omissions.contexts import OmissionContext, contexts_in
from cotext_terminology.checking.omissions.counterparts import is_bare_head, phrase_around
from cotext_terminology.checking.omissions.meaning import THRESHOLD, Evidence, evidence_of, log_odds, texts_for
from cotext_terminology.checking.omissions.paraphrases import Likeness, Paraphrase, paraphrase_in
from cotext_terminology.checking.omissions.short_forms import has_other_form
from cotext_terminology.checking.segments import SegmentCheck
from cotext_terminology.checking.substitutes import Substitutes
from cotext_terminology.checking.termhood import SHORTEST_ACRONYM, Termhood, acronym
from cotext_terminology.checking.word_alignment import align_words
from cotext_terminology.matching.abbreviations import is_abbreviation
from cotext_terminology.matching.index import TermIndex
from cotext_terminology.termbase import Term


@dataclass(eq=False)
class Suspect:
    """An omission that words alone don't excuse. The `substitute` is the German phrase in the term's place."""

    context: OmissionContext
    paraphrase: Paraphrase | None
    substitute: str | None = None
    evidence: Evidence | None = None


class OmissionJudge:
    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        self._examples = ExampleEncoder(encoder)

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
        texts = {text for suspect in suspects for text in texts_for(suspect.context)}
        vectors = (await self._examples.embed(index, texts, set())).examples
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
        else:
            paraphrase = paraphrase_in(context)
            yield None if paraphrase and paraphrase.likeness is Likeness.EQUIVALENT else Suspect(context, paraphrase)


def _examine(suspect: Suspect, vectors: Mapping[str, Floats]) -> None:
    context, words = suspect.context, suspect.context.sentence.words
    if words is None:
        return
    noun = Substitutes(context.sentence, words).noun(context.mention)
    if noun is not None and (phrase := phrase_around(noun, context, words)):
        suspect.substitute = context.quote(phrase[0], phrase[-1])
    if _may_have_other_sense(context.mention):
        suspect.evidence = evidence_of(context, words, noun, vectors)


def _may_have_other_sense(mention: SourceTerm) -> bool:
    """A long abbreviation has one reading."""
    if mention.match is None or mention.is_named:
        return False
    term = mention.match.entries[0].term
    return not is_abbreviation(term) or mention.termhood < Termhood.CERTAIN or len(acronym(term)) <= SHORTEST_ACRONYM


def _report(suspect: Suspect) -> None:
    context, mention = suspect.context, suspect.context.mention
    is_everyday = suspect.evidence is not None and log_odds(suspect.evidence) < THRESHOLD
    if is_everyday and mention.termhood < Termhood.CERTAIN:
        return
    close = _close_words(suspect)
    is_term = (mention.termhood is Termhood.CERTAIN or mention.in_domain) and not is_everyday
    certain = is_term and not close and _share_a_term(context.wanted)
    context.check.findings.append(
        missing(mention.meant, context.terms, mention.span, certain=certain, paraphrase=close or suspect.substitute)
    )


def _close_words(suspect: Suspect) -> str | None:
    """German that so nearly is the term that it may be right."""
    paraphrase, substitute = suspect.paraphrase, suspect.substitute
    if paraphrase and (paraphrase.likeness is Likeness.CLOSE or not substitute):
        return paraphrase.words
    return substitute if substitute and is_bare_head(substitute, suspect.context.terms) else None


def _share_a_term(wanted: Sequence[Sequence[Term]]) -> bool:
    """Whether it doesn't matter which sense is meant, as where a termbase has one concept twice."""
    return bool(set.intersection(*({term.text for term in terms} for terms in wanted)))
