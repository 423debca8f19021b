"""Verdicts on a translation, sentence by sentence: the Italian terms say which concepts the German must have."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import chain

from cotext.api.envelope import Span
from cotext.api.terminology import Finding, Severity, Verdict
from cotext_terminology.checking.drafts import judge_draft
from cotext_terminology.checking.findings import occurrence
from cotext_terminology.checking.foreign_law import systems_named
from cotext_terminology.checking.glosses import is_gloss
from cotext_terminology.checking.mentions import SourceTerm
from cotext_terminology.checking.paired_sentences import PairedSentence, Pairing
from cotext_terminology.checking.requirements import wanted_for
from cotext_terminology.checking.segments import Omission, SegmentCheck, Use
from cotext_terminology.checking.substitutes import Substitutes, is_repeated
from cotext_terminology.checking.swaps import swaps_in
from cotext_terminology.checking.termhood import Termhood, neighbours
from cotext_terminology.checking.verdicts import VALID
from cotext_terminology.matching.matches import Match, longest
from cotext_terminology.termbase import GERMAN, System


def judge_translation(check: SegmentCheck, domain: str | None) -> Iterator[Finding | None]:
    """Give the findings on terms that the text has, and fill in the `omissions`. None marks a step of the work."""
    if check.is_translation is False:
        yield from judge_draft(check, check.matches, domain)
        return
    draft = replace(check, named=())
    for sentence in check.sentences:
        judge = _SentenceJudge(check, sentence)
        yield from judge.findings(judge_draft(draft, sentence.matches, domain))
        check.omissions += _omissions(judge.omitted(), sentence)
    if check.source and check.sentences:
        paired = {pairing.mention for sentence in check.sentences for pairing in sentence.pairings}
        only_named = (mention for mention in check.mentions if not mention.span and mention not in paired)
        spans = Span(0, len(check.source)), Span(0, len(check.text))
        whole = PairedSentence(check.source, check.text, *spans, check.mentions, check.matches)
        check.omissions += _omissions(only_named, whole)


def _omissions(mentions: Iterable[SourceTerm], sentence: PairedSentence) -> list[Omission]:
    return [Omission(mention, wanted, sentence) for mention in mentions if any(wanted := wanted_for(mention))]


class _SentenceJudge:
    def __init__(self, check: SegmentCheck, sentence: PairedSentence) -> None:
        self._check, self._sentence = check, sentence
        self._substitutes = sentence.words and Substitutes(sentence, sentence.words)
        self._unrendered = [mention for mention in sentence.unrendered if mention.span]
        self._confusions = {pairing.mention: pairing for pairing in self._confused()}

    def findings(self, drafted: Iterable[Finding | None]) -> Iterator[Finding | None]:
        """Of findings that overlap, a fault that the source shows comes first, and then one of the German alone."""
        pairings = [
            *swaps_in(self._sentence),
            *self._confusions.values(),
            *self._sentence.pairings,
            *self._sentence.surplus,
        ]
        judged = {(pairing.match.start, pairing.match.end) for pairing in pairings}
        faults = (self._finding(pairing) for pairing in pairings if not pairing.fits)
        unpaired = (
            each if each and (each.start, each.end) not in judged and self._stands(each) else None for each in drafted
        )
        fitting = (self._finding(pairing) for pairing in pairings if pairing.fits)
        return _without_overlaps(chain(faults, unpaired, fitting))

    def omitted(self) -> Iterator[SourceTerm]:
        """The mentions that no term renders, and that don't just repeat one that is rendered."""
        for mention in self._unrendered:
            if mention not in self._confusions and not self._refers_back(mention):
                yield mention
        for pairing in self._sentence.pairings:
            if pairing.mention.span and self._is_no_rendering(pairing):
                yield pairing.mention

    def _confused(self) -> Iterable[Pairing]:
        terms = (mention for mention in self._unrendered if mention.termhood >= Termhood.LIKELY)
        found = filter(None, map(self._substitutes.confusion, terms)) if self._substitutes else ()
        return {pairing.match: pairing for pairing in found}.values()

    def _refers_back(self, mention: SourceTerm) -> bool:
        if self._substitutes and mention.termhood >= Termhood.LIKELY:
            return self._substitutes.refers_back(mention)
        return is_repeated(self._sentence, mention)

    def _finding(self, pairing: Pairing) -> Finding | None:
        severity = None if self._is_no_rendering(pairing) else self._severity(pairing)
        if severity is None:
            return None
        mention, match, assessment, _ = pairing
        return occurrence(self._check.text, match, assessment, certain=severity is Severity.ERROR, span=mention.span)

    def _is_no_rendering(self, pairing: Pairing) -> bool:
        """A gloss is neither right nor wrong, and whether a compound will do is a question about the omission."""
        if pairing.assessment.verdict is Verdict.UNTRANSLATED:
            return pairing.mention.termhood < Termhood.LIKELY or pairing.match in self._glosses
        return pairing.fits and pairing.match.part is not None

    def _severity(self, pairing: Pairing) -> Severity | None:
        """How sure it is that a term is wrong, if it is. None where the source shows it to be right here."""
        mention, match, assessment, is_sure = pairing
        use = self._check.uses.get(match, Use.LEGAL)
        if pairing.fits:
            return Severity.OK
        if not is_sure:
            return Severity.WARNING
        if use is Use.FOREIGN_NAME or (use is Use.EVERYDAY and _may_be_everyday(mention)):
            return None
        if assessment.verdict is Verdict.FOREIGN and self._is_abroad(assessment.entry.term.systems):
            following = neighbours(self._sentence.source, mention.match)[1] if mention.match else []
            return None if systems_named(" ".join(following)) else Severity.WARNING
        return Severity.ERROR if use is Use.LEGAL or mention.termhood >= Termhood.LIKELY else Severity.WARNING

    def _stands(self, drafted: Finding) -> bool:
        """Whether a finding on the German alone is a fault, and the source doesn't cite that term or its country."""
        if drafted.verdict is Verdict.FOREIGN:
            return not self._is_abroad(drafted.systems) and drafted.text not in self._italian_words
        return drafted.verdict not in VALID

    def _is_abroad(self, systems: Iterable[System]) -> bool:
        return not self._countries.isdisjoint(systems)

    @cached_property
    def _countries(self) -> set[System]:
        return systems_named(self._sentence.italian.text)

    @cached_property
    def _italian_words(self) -> set[str]:
        return set(self._sentence.italian.words)

    @cached_property
    def _glosses(self) -> set[Match]:
        glosses, german_end = set(), len(self._check.text)
        for match in longest(self._sentence.matches):
            if match.entries[0].term.language == GERMAN:
                german_end = match.end
            elif is_gloss(self._check.text, match, german_end):
                glosses.add(match)
        return glosses


def _may_be_everyday(mention: SourceTerm) -> bool:
    """A single Italian word, such as curatore, has the German one's everyday sense too."""
    return mention.span is not None and mention.span.text.isalpha() and not mention.span.text.isupper()


def _without_overlaps(findings: Iterable[Finding | None]) -> Iterator[Finding | None]:
    """Of two that overlap, the first is kept."""
    covered: set[int] = set()
    for finding in findings:
        characters = range(finding.start or 0, finding.end or 0) if finding else range(0)
        if covered.isdisjoint(characters):
            covered.update(characters)
            yield finding
