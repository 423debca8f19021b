"""Verdicts on a translation, sentence by sentence: the Italian terms say which concepts the German must have."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import chain

from cotext.api.envelope import Span
from cotext.api.terminology import Finding, Verdict
from cotext_terminology.checking.drafts import judge_draft
from cotext_terminology.checking.findings import TermFindings, unsupported
from cotext_terminology.checking.glosses import glosses_among
from cotext_terminology.checking.pairing.confusions import confusions_in
from cotext_terminology.checking.pairing.paired_sentences import PairedSentence, Pairing
from cotext_terminology.checking.pairing.repetitions import refers_back
from cotext_terminology.checking.pairing.substitutes import Substitutes
from cotext_terminology.checking.pairing.unsupported import unsupported_terms
from cotext_terminology.checking.segments import Omission, SegmentCheck, Use
from cotext_terminology.checking.source.foreign_law import is_of_country_of
from cotext_terminology.checking.source.mentions import SourceTerm
from cotext_terminology.checking.source.requirements import wanted_for
from cotext_terminology.checking.source.termhood import Termhood
from cotext_terminology.checking.swaps.evidence import swaps_in
from cotext_terminology.matching.matches import Match
from cotext_terminology.verdicts import VALID


def judge_translation(check: SegmentCheck, domain: str | None) -> Iterator[Finding | None]:
    """Give the findings on terms that the text has, and fill in the `omissions`. None marks a step of the work."""
    if check.is_translation is False:
        yield from judge_draft(check, check.matches, domain)
        return
    as_draft = replace(check, named=())
    for sentence in check.sentences:
        judge = _SentenceJudge(sentence, check.uses)
        yield from judge.findings(judge_draft(as_draft, sentence.matches, domain))
        check.omissions += _omissions(judge.omitted(), sentence)
    check.omissions += _named_omissions(check)


def _named_omissions(check: SegmentCheck) -> list[Omission]:
    """A concept that only the request names may be rendered in any sentence."""
    if not check.named or not check.source or not check.sentences:
        return []
    paired = {pairing.mention for sentence in check.sentences for pairing in sentence.pairings}
    spans = Span(0, len(check.source)), Span(0, len(check.text))
    whole = PairedSentence(check.source, check.text, *spans, check.mentions, check.matches)
    return _omissions((mention for mention in check.mentions if not mention.span and mention not in paired), whole)


def _omissions(mentions: Iterable[SourceTerm], sentence: PairedSentence) -> list[Omission]:
    return [Omission(mention, wanted, sentence) for mention in mentions if any(wanted := wanted_for(mention))]


class _SentenceJudge:
    def __init__(self, sentence: PairedSentence, uses: dict[Match, Use]) -> None:
        self._sentence, self._uses = sentence, uses
        self._substitutes = Substitutes(sentence, sentence.words) if sentence.words and sentence.unrendered else None
        self._confusions = list(confusions_in(sentence, self._substitutes)) if self._substitutes else []

    def findings(self, drafted: Iterable[Finding | None]) -> Iterator[Finding | None]:
        """A fault that the source shows outranks one that the German alone does, and that outranks a right term."""
        sentence = self._sentence
        pairings = [*swaps_in(sentence), *self._confusions, *sentence.pairings, *sentence.surplus]
        paired = {(pairing.match.start, pairing.match.end) for pairing in pairings}
        return _without_overlaps(
            chain(
                (self._finding(pairing) for pairing in pairings if not pairing.fits),
                (
                    each
                    for each in drafted
                    if not each or ((each.start, each.end) not in paired and self._is_fault(each))
                ),
                (self._finding(pairing) for pairing in pairings if pairing.fits),
                (unsupported(sentence.text, *each) for each in unsupported_terms(sentence)),
            )
        )

    def omitted(self) -> Iterator[SourceTerm]:
        """The mentions that no term renders, and that don't just repeat one that is rendered."""
        sentence, confused = self._sentence, {pairing.mention for pairing in self._confusions}
        for mention in sentence.unrendered:
            if mention.span and mention not in confused and not refers_back(sentence, mention, self._substitutes):
                yield mention
        yield from (each.mention for each in sentence.pairings if each.mention.span and self._is_no_rendering(each))

    def _finding(self, pairing: Pairing) -> Finding | None:
        if self._is_no_rendering(pairing) or (not pairing.fits and self._is_right_here(pairing)):
            return None
        mention, match, assessment, _ = pairing
        return TermFindings(assessment, mention.span).at(self._sentence.text, match, certain=self._is_certain(pairing))

    def _is_no_rendering(self, pairing: Pairing) -> bool:
        """A gloss is neither right nor wrong, and whether a compound will do is a question about the omission."""
        if pairing.assessment.verdict is Verdict.UNTRANSLATED:
            return pairing.mention.termhood < Termhood.LIKELY or pairing.match in self._glosses
        return pairing.fits and pairing.match.part is not None

    def _is_right_here(self, pairing: Pairing) -> bool:
        """Whether both languages name a foreign body, or use a word in its everyday sense, as curatore and Kurator."""
        mention, use, term = pairing.mention, self._uses.get(pairing.match), pairing.assessment.entry.term
        if mention.match is None or pairing.assessment.verdict is Verdict.SWAPPED:
            return False
        if use is Use.FOREIGN_NAME or (use is Use.EVERYDAY and mention.termhood < Termhood.CERTAIN):
            return True
        is_foreign = pairing.assessment.verdict is Verdict.FOREIGN
        return is_foreign and is_of_country_of(self._sentence.source, mention.match, term)

    def _is_certain(self, pairing: Pairing) -> bool:
        mention, match, assessment, is_sure = pairing
        if assessment.verdict is Verdict.WRONG_SENSE and assessment.entry.concept in mention.possible:
            return False
        if self._uses.get(match) is Use.EVERYDAY and mention.span and " " not in mention.span.text:
            return mention.is_named  # However rare, a single word may have the German one's everyday sense too.
        return is_sure and (mention.termhood >= Termhood.LIKELY or self._uses.get(match, Use.LEGAL) is Use.LEGAL)

    def _is_fault(self, drafted: Finding) -> bool:
        """Whether a finding on the German alone is a fault, and not a foreign term that the source itself cites."""
        return drafted.text not in self._cited if drafted.verdict is Verdict.FOREIGN else drafted.verdict not in VALID

    @cached_property
    def _cited(self) -> set[str]:
        return set(self._sentence.italian.words)

    @cached_property
    def _glosses(self) -> set[Match]:
        return set(glosses_among(self._sentence.text, self._sentence.matches))


def _without_overlaps(findings: Iterable[Finding | None]) -> Iterator[Finding | None]:
    """Of two that overlap, the first is kept."""
    covered: set[int] = set()
    for finding in findings:
        characters = range(finding.start or 0, finding.end or 0) if finding else range(0)
        if covered.isdisjoint(characters):
            covered.update(characters)
            yield finding
