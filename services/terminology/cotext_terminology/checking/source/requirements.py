"""The German terms that a mention in the source requires."""

from collections import defaultdict
from collections.abc import Iterable

from cotext.api.terminology import Verdict
from cotext_terminology.checking.assessments import Assessment
from cotext_terminology.checking.source.mentions import SourceTerm
from cotext_terminology.matching.trie import ConceptTerm
from cotext_terminology.termbase import Term
from cotext_terminology.verdicts import PRECEDENCE, VALID, has_local_term, valid_terms, verdict_of


def by_requirement(mentions: Iterable[SourceTerm]) -> list[list[SourceTerm]]:
    """Group the mentions on whose German terms the verdicts are the same."""
    groups: dict[object, list[SourceTerm]] = defaultdict(list)
    for mention in mentions:
        meant = tuple((sense.id, mention.is_obsolete_for(sense)) for sense in mention.meant)
        groups[meant, tuple(sense.id for sense in mention.senses)].append(mention)
    return list(groups.values())


def wanted_for(mention: SourceTerm) -> list[list[Term]]:
    """The right terms for each sense that may be meant."""
    return [valid_terms(sense, source_obsolete=mention.is_obsolete_for(sense)) for sense in mention.meant]


def assess(mention: SourceTerm, entries: Iterable[ConceptTerm]) -> Assessment:
    """The verdict on a word as the mention's translation. It is a term of at least one of the mention's senses."""
    senses = {sense.id for sense in mention.senses}
    assessments = [
        Assessment(verdict_of(entry.term, source_obsolete=obsolete), entry, mention.meant, obsolete)
        for entry in entries
        if entry.concept.id in senses
        for obsolete in [mention.is_obsolete_for(entry.concept)]
    ]
    assessments.sort(key=lambda assessment: PRECEDENCE[assessment.verdict])
    meant = {concept.id for concept in mention.meant}
    own = [assessment for assessment in assessments if assessment.entry.concept.id in meant]
    if not own:
        best = assessments[0]
        return best._replace(verdict=Verdict.WRONG_SENSE) if best.verdict in VALID else best
    fitted = {assessment.entry.concept.id for assessment in own if assessment.verdict in VALID}
    has_rival = any(concept.id not in fitted and has_local_term(concept) for concept in mention.meant)
    return own[0]._replace(verdict=Verdict.AMBIGUOUS) if fitted and has_rival else own[0]
