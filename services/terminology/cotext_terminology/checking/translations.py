"""Verdicts on a translation: the Italian terms say which concepts the German must have."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple

from msgspec.structs import replace

from cotext.api.terminology import Finding, SentencePair, Verdict
from cotext_terminology.checking.findings import Assessment, occurrence
from cotext_terminology.checking.glosses import is_gloss
from cotext_terminology.checking.mentions import SourceTerm
from cotext_terminology.checking.requirements import Requirement, requirements_of
from cotext_terminology.checking.segments import Omission, SegmentCheck
from cotext_terminology.checking.termhood import Termhood, neighbours
from cotext_terminology.checking.verdicts import PRECEDENCE, VALID, verdict_of
from cotext_terminology.matching.matches import Match, clusters, longest
from cotext_terminology.matching.tokens import Tokens
from cotext_terminology.matching.trie import ConceptTerm
from cotext_terminology.termbase import GERMAN, ITALIAN

_NEAR = 40


class Pairing(NamedTuple):
    """What a match would be, if it translated this requirement's Italian term."""

    requirement: Requirement
    assessment: Assessment

    @property
    def fits(self) -> bool:
        return self.assessment.verdict in VALID or self.assessment.verdict is Verdict.AMBIGUOUS


def judge_translation(check: SegmentCheck, domain: str | None) -> Iterator[Finding | None]:
    """Give the findings on terms that the text has, and fill in the `omissions`."""
    translation = Translation(check.text, check.source or "", check.mentions)
    yield from translation.judge(check.matches)
    check.omissions += translation.omissions(check.alignment[0])


class Translation:
    def __init__(self, text: str, source: str, mentions: Iterable[SourceTerm]) -> None:
        self._text, self._source = text, source
        self._requirements = requirements_of(mentions)
        self._by_concept: dict[str, list[Requirement]] = defaultdict(list)
        for requirement in self._requirements:
            for sense in requirement.mentions[0].senses:
                self._by_concept[sense.id].append(requirement)

    def judge(self, matches: list[Match]) -> Iterator[Finding | None]:
        """None marks a step of the work that has no finding yet, so that a long text can be given up."""
        pairings = {}
        for match in self._relevant(matches):
            pairings[match] = self._pairings(match)
            for pairing in pairings[match]:
                if pairing.fits:
                    pairing.requirement.met_by.append(match)
            yield None
        reassigned = self._reassigned(pairings)
        german_ends = sorted(match.end for match in matches if match.entries[0].term.language == GERMAN)
        entries = {(match.start, match.end): match.entries for match in matches}
        for match, possible in pairings.items():
            pairing = reassigned.get(match) or self._best(match, possible)
            if self._renders_short_form(pairing, entries[match.start, match.end]):
                continue
            if not self._is_exempt(match, pairing, german_ends):
                for other in [pairing] if pairing.fits or match in reassigned else possible:
                    other.requirement.has_finding = True
                span = self._nearest(pairing.requirement, match).span
                yield occurrence(self._text, match, pairing.assessment, certain=True, span=span)

    def _relevant(self, matches: list[Match]) -> Iterator[Match]:
        """The longest terms of the source's concepts. A fault inside a longer, valid term of any concept is none."""
        for cluster in clusters(matches):
            related = [replace(match, entries=entries) for match in cluster if (entries := self._related(match))]
            valid = list(longest(filter(_is_valid, cluster))) if related and len(cluster) > 1 else []
            for match in longest(related):
                after = bisect_left(valid, match.end, key=attrgetter("start"))
                before = valid[max(after - 1, 0) : after]
                if _is_valid(match) or not any(len(other) > len(match) and other.overlaps(match) for other in before):
                    yield match

    def _related(self, match: Match) -> list[ConceptTerm]:
        return [entry for entry in match.entries if entry.concept.id in self._by_concept]

    def _pairings(self, match: Match) -> list[Pairing]:
        requirements = dict.fromkeys(each for entry in match.entries for each in self._by_concept[entry.concept.id])
        return [Pairing(requirement, requirement.assess(match.entries)) for requirement in requirements]

    def _reassigned(self, pairings: dict[Match, list[Pairing]]) -> dict[Match, Pairing]:
        """Where consiglio comunale and giunta comunale both became Gemeinderat, one of the two is the Swiss term."""
        surplus = {requirement: requirement.surplus for requirement in self._requirements}
        unmet: dict[Requirement, list[tuple[Match, Pairing]]] = defaultdict(list)
        for match, possible in pairings.items():
            for pairing in possible:
                if not pairing.requirement.met_by:
                    unmet[pairing.requirement].append((match, pairing))
        reassigned: dict[Match, Pairing] = {}
        for requirement, candidates in unmet.items():
            transfers = [
                (match, [each.requirement for each in pairings[match] if each.fits], pairing)
                for match, pairing in candidates
            ]
            if all(met_requirements for _, met_requirements, _ in transfers):
                transfers.sort(key=lambda transfer: self._distance(requirement, transfer[0]))
                for match, met_requirements, pairing in transfers[: len(requirement.mentions)]:
                    if match not in reassigned and all(surplus[met] > 0 for met in met_requirements):
                        reassigned[match] = pairing
                        surplus |= {met: surplus[met] - 1 for met in met_requirements}
        return reassigned

    def _best(self, match: Match, possible: list[Pairing]) -> Pairing:
        def rank(pairing: Pairing) -> tuple[int, bool, float]:
            verdict = Verdict.ACCEPTED if pairing.assessment.verdict in VALID else pairing.assessment.verdict
            return PRECEDENCE[verdict], bool(pairing.requirement.met_by), self._distance(pairing.requirement, match)

        return possible[0] if len(possible) == 1 else min(possible, key=rank)

    def _is_exempt(self, match: Match, pairing: Pairing, german_ends: list[int]) -> bool:
        if pairing.assessment.verdict is Verdict.WRONG_SENSE:
            # Beside the right term it translates some other word, as Abteilung does ripartizione beside Ressort.
            return pairing.requirement.surplus >= 0
        if pairing.assessment.verdict is Verdict.UNTRANSLATED:
            earlier = bisect_left(german_ends, match.start)
            return pairing.requirement.termhood < Termhood.LIKELY or (
                earlier > 0 and is_gloss(self._text, match, german_ends[earlier - 1])
            )
        return not pairing.fits and self._belongs_elsewhere(match, pairing.requirement)

    def _renders_short_form(self, pairing: Pairing, entries: list[ConceptTerm]) -> bool:
        """Beside Gemeindeausschuss, Gemeinderat is right where the source says only il Consiglio."""
        if pairing.fits or pairing.requirement.surplus < 0:
            return False
        others = (
            concept for concept, term in entries if verdict_of(term) in VALID and concept.id not in self._by_concept
        )
        names = (term.text.lower().split() for concept in others for term in concept.terms_in(ITALIAN))
        return any(len(words) > 1 and words[0][:-1] in self._stems for words in names)

    @cached_property
    def _stems(self) -> set[str]:
        return {word.lower()[:-1] for word in Tokens(self._source).words}

    def _belongs_elsewhere(self, match: Match, requirement: Requirement) -> bool:
        """In casa di reclusione the word only qualifies another, so a term far away translates something else."""
        italian = self._nearest(requirement, match).match
        if italian is None or requirement.termhood is Termhood.CERTAIN or neighbours(self._source, italian)[0] != "di":
            return False
        return self._distance(requirement, match) > max(len(self._source) / 3, _NEAR)

    def _nearest(self, requirement: Requirement, match: Match) -> SourceTerm:
        """The mention that stands at about the same place in the source."""
        place = self._place(match)
        after = bisect_left(requirement.starts, place)
        indexes = range(max(after - 1, 0), min(after + 1, len(requirement.starts)))
        return requirement.mentions[min(indexes, key=lambda index: abs(requirement.starts[index] - place))]

    def _distance(self, requirement: Requirement, match: Match) -> float:
        span = self._nearest(requirement, match).span
        return abs(span.start - self._place(match)) if span else len(self._source)

    def _place(self, match: Match) -> float:
        return match.start * len(self._source) / len(self._text)

    def omissions(self, pair: SentencePair) -> Iterator[Omission]:
        """One for each concept, at its most certain mention."""
        seen = {sense.id for each in self._requirements if each.has_finding or each.met_by for sense in each.meant}
        for requirement in sorted(self._requirements, key=attrgetter("termhood"), reverse=True):
            wanted = requirement.wanted()
            if any(wanted) and not any(sense.id in seen for sense in requirement.meant):
                seen.update(sense.id for sense in requirement.meant)
                yield Omission(requirement.most_certain, wanted, pair)


def _is_valid(match: Match) -> bool:
    return any(verdict_of(entry.term) in VALID for entry in match.entries)
