"""Verdicts on a text with no source. Nothing says which concept a word means, so it has the benefit of the doubt."""

from collections.abc import Iterator, Sequence

from cotext.api.terminology import Finding, Verdict
from cotext_terminology.checking.findings import Ruling, missing, occurrence
from cotext_terminology.checking.glosses import is_gloss
from cotext_terminology.checking.mentions import in_domain
from cotext_terminology.checking.standing import LENIENCY, VALID, standing, valid_terms
from cotext_terminology.checking.usage import ends_company_name
from cotext_terminology.grammar.languages import italian_lead
from cotext_terminology.matching.matches import Match, longest
from cotext_terminology.matching.trie import Entry
from cotext_terminology.termbase import Concept

_REACH = 60


def judge_draft(text: str, matches: list[Match], named: Sequence[Concept], domain: str | None) -> Iterator[Finding]:
    """`named` are the concepts that the request says are meant."""
    unseen = {concept.id: concept for concept in named}
    named_ids = frozenset(unseen)
    unrendered = named_ids and named_ids - _rendered(matches)
    rulings: dict[int, Ruling] = {}  # All matches of one term share their list of entries.
    german_end = len(text)
    for match in longest(matches):
        entries = match.entries
        if unrendered:
            entries = [entry for entry in entries if entry.concept.id in unrendered] or entries
        ruling = rulings.get(id(match.entries))
        if ruling is None:
            ruling = rulings[id(match.entries)] = _most_lenient(entries, named_ids, domain)
        if unseen:
            for entry in entries:
                unseen.pop(entry.concept.id, None)
        if ruling.verdict is not Verdict.UNTRANSLATED or not (
            is_gloss(text, match, german_end) or ends_company_name(text, match) or _amid_italian(text, match)
        ):
            yield occurrence(text, match, ruling, sourced=False)
        if ruling.verdict is not Verdict.UNTRANSLATED:
            german_end = match.end
    for concept in unseen.values():
        if concept.id in unrendered and (terms := valid_terms(concept)):
            yield missing([concept], terms, None, certain=False)


def _amid_italian(text: str, match: Match) -> bool:
    """A bilingual document has Italian passages, and their terms are no fault."""
    before = text[max(match.start - _REACH, 0) : match.start].rpartition("\n\n")[2]
    return italian_lead(before) + italian_lead(text[match.end : match.end + _REACH].partition("\n\n")[0]) > 0


def _rendered(matches: list[Match]) -> set[str]:
    return {concept.id for match in matches for concept, term in match.entries if standing(term) in VALID}


def _most_lenient(entries: list[Entry], named: frozenset[str], domain: str | None) -> Ruling:
    if len(entries) == 1:
        return Ruling(standing(entries[0].term), entries[0], (entries[0].concept,))
    eligible = [entry for entry in entries if standing(entry.term) in VALID] or entries
    eligible = [entry for entry in eligible if entry.concept.id in named] or eligible
    eligible = [entry for entry in eligible if in_domain(entry.concept, domain)] or eligible
    eligible = sorted(eligible, key=lambda entry: LENIENCY[standing(entry.term)])
    concepts = {entry.concept.id: entry.concept for entry in eligible}
    return Ruling(standing(eligible[0].term), eligible[0], list(concepts.values()))
