"""How grave it is that a translation has no term for a concept of its source."""

from collections.abc import Sequence

from cotext.inference.encoder import Encoder
from cotext.runtime.threads import off_loop
from cotext_terminology.checking.findings import missing
from cotext_terminology.checking.paraphrases import Paraphrases
from cotext_terminology.checking.segments import SegmentCheck
from cotext_terminology.checking.termhood import Termhood
from cotext_terminology.matching.index import TermIndex
from cotext_terminology.termbase import Term


class OmissionJudge:
    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder

    async def judge(self, index: TermIndex, checks: Sequence[SegmentCheck]) -> None:
        """Add a finding for each of their `omissions` that is a fault."""
        await off_loop(map(judge_omissions_by_words, checks))


def judge_omissions_by_words(check: SegmentCheck) -> None:
    paraphrases = Paraphrases(check.text, check.source or "", check.matches)
    for mention, wanted, _ in check.omissions:
        if mention.termhood >= Termhood.LIKELY:
            terms = [term for each in wanted for term in each]
            paraphrase = paraphrases.of(mention.match, terms) if mention.match else None
            certain = mention.termhood is Termhood.CERTAIN and not paraphrase and _share_a_term(wanted)
            check.findings.append(missing(mention.meant, terms, mention.span, certain=certain, paraphrase=paraphrase))


def _share_a_term(wanted: Sequence[Sequence[Term]]) -> bool:
    """Whether it doesn't matter which sense is meant, as where a termbase has one concept twice."""
    return bool(set.intersection(*({term.text for term in terms} for terms in wanted)))
