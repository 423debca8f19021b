"""Verdicts on a text with no source. Nothing says which concept a word means, so its best verdict counts."""

from collections.abc import Iterator
from functools import cache

from cotext.api.terminology import Finding, Verdict
from cotext_terminology.checking.assessments import Assessment
from cotext_terminology.checking.findings import TermFindings, missing
from cotext_terminology.checking.glosses import glosses_among
from cotext_terminology.checking.segments import SegmentCheck, Use
from cotext_terminology.checking.source.mentions import in_domain
from cotext_terminology.checking.uses.proper_names import is_legal_form
from cotext_terminology.grammar.languages import language_of
from cotext_terminology.matching.matches import Match, longest
from cotext_terminology.matching.trie import ConceptTerm
from cotext_terminology.termbase import ITALIAN
from cotext_terminology.verdicts import PRECEDENCE, VALID, valid_terms, verdict_of

_WINDOW = 60

KnownTerms = dict[int, TermFindings]
"""By the identity of the list of entries, which all matches of one term share."""


def judge_draft(
    check: SegmentCheck, matches: list[Match], domain: str | None, known: KnownTerms | None = None
) -> Iterator[Finding]:
    """Judge some of the check's matches by the German alone. The segments of a request may share what is `known`."""
    text, named = check.text, check.named
    unseen = {concept.id: concept for concept in named}
    named_ids = frozenset(unseen)
    unrendered = named_ids and named_ids - _rendered(matches)
    terms = {} if known is None or named else known
    glosses = cache(lambda: set(glosses_among(text, matches)))
    for match in longest(matches):
        term = terms.get(id(match.entries))
        if term is None:
            entries = [entry for entry in match.entries if entry.concept.id in unrendered] or match.entries
            term = terms[id(match.entries)] = TermFindings(_most_favourable(entries, named_ids, domain))
            for entry in entries:
                unseen.pop(entry.concept.id, None)
        if term.is_valid:
            if match.part is None:  # A valid term counts only as a whole word.
                yield term.at(text, match)
            continue
        use = check.uses.get(match, Use.LEGAL)
        if term.assessment.verdict is Verdict.UNTRANSLATED:
            is_exempt = match in glosses() or is_legal_form(text, match) or _amid_italian(text, match)
        else:
            is_exempt = _is_no_fault(use, term.assessment, named_ids)
        if not is_exempt:
            yield term.at(text, match, certain=use is Use.LEGAL)
    for concept in unseen.values():
        if concept.id in unrendered and (wanted := valid_terms(concept)):
            yield missing([concept], wanted, None, certain=False)


def _is_no_fault(use: Use, assessment: Assessment, named: frozenset[str]) -> bool:
    """A named concept rules out an everyday sense."""
    return use is Use.FOREIGN_NAME or (use is Use.EVERYDAY and assessment.entry.concept.id not in named)


def _amid_italian(text: str, match: Match) -> bool:
    """A bilingual document has Italian passages, and their terms are no fault."""
    before = text[max(match.start - _WINDOW, 0) : match.start].rpartition("\n\n")[2]
    after = text[match.end : match.end + _WINDOW].partition("\n\n")[0]
    return language_of(f"{before} {after}") == ITALIAN


def _rendered(matches: list[Match]) -> set[str]:
    return {concept.id for match in matches for concept, term in match.entries if verdict_of(term) in VALID}


def _most_favourable(entries: list[ConceptTerm], named: frozenset[str], domain: str | None) -> Assessment:
    if len(entries) == 1:
        return Assessment(verdict_of(entries[0].term), entries[0], (entries[0].concept,))
    eligible = [entry for entry in entries if verdict_of(entry.term) in VALID] or entries
    eligible = [entry for entry in eligible if entry.concept.id in named] or eligible
    eligible = [entry for entry in eligible if in_domain(entry.concept, domain)] or eligible
    eligible = sorted(eligible, key=lambda entry: PRECEDENCE[verdict_of(entry.term)])
    concepts = {entry.concept.id: entry.concept for entry in eligible}
    return Assessment(verdict_of(eligible[0].term), eligible[0], list(concepts.values()))
