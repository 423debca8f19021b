"""The concepts that a source requires in its translation."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from operator import attrgetter

from cotext.api.terminology import Verdict
from cotext_terminology.checking.findings import Assessment
from cotext_terminology.checking.mentions import SourceTerm
from cotext_terminology.checking.termhood import Termhood
from cotext_terminology.checking.verdicts import PRECEDENCE, VALID, valid_terms, verdict_of
from cotext_terminology.matching.matches import Match
from cotext_terminology.matching.trie import ConceptTerm
from cotext_terminology.termbase import Concept, Term


@dataclass(eq=False)
class Requirement:
    """All the mentions that require the same German terms, and the matches that are right for them."""

    mentions: list[SourceTerm] = field(default_factory=list)
    met_by: list[Match] = field(default_factory=list)
    has_finding: bool = False
    """Whether some term in the text, right or wrong, was reported as its translation."""

    @property
    def meant(self) -> list[Concept]:
        return self.mentions[0].meant

    @cached_property
    def most_certain(self) -> SourceTerm:
        return max(self.mentions, key=attrgetter("termhood"))

    @property
    def termhood(self) -> Termhood:
        return self.most_certain.termhood

    @property
    def surplus(self) -> int:
        """How many more right terms the text has than the source has mentions."""
        return len(self.met_by) - len(self.mentions)

    @cached_property
    def starts(self) -> list[int]:
        return [mention.span.start if mention.span else 0 for mention in self.mentions]

    def assess(self, entries: Iterable[ConceptTerm]) -> Assessment:
        """The verdict on a word that is a term of at least one sense."""
        mention = self.mentions[0]
        assessments = [
            Assessment(verdict_of(entry.term, source_obsolete=obsolete), entry, self.meant, obsolete)
            for entry in entries
            if any(entry.concept is sense for sense in mention.senses)
            for obsolete in [mention.is_obsolete_for(entry.concept)]
        ]
        assessments.sort(key=lambda assessment: PRECEDENCE[assessment.verdict])
        meant_ids = {concept.id for concept in self.meant}
        own = [assessment for assessment in assessments if assessment.entry.concept.id in meant_ids]
        if not own:
            best = assessments[0]
            return best._replace(verdict=Verdict.WRONG_SENSE) if best.verdict in VALID else best
        fitted = {assessment.entry.concept.id for assessment in own if assessment.verdict in VALID}
        return own[0]._replace(verdict=Verdict.AMBIGUOUS) if fitted and fitted != meant_ids else own[0]

    def wanted(self) -> list[list[Term]]:
        return [valid_terms(sense, source_obsolete=self.mentions[0].is_obsolete_for(sense)) for sense in self.meant]


def requirements_of(mentions: Iterable[SourceTerm]) -> list[Requirement]:
    requirements: dict[object, Requirement] = defaultdict(Requirement)
    for mention in mentions:
        meant = tuple((sense.id, mention.is_obsolete_for(sense)) for sense in mention.meant)
        requirements[meant, tuple(sense.id for sense in mention.senses)].mentions.append(mention)
    return list(requirements.values())
