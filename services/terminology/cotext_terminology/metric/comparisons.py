"""What each text is compared with: its reference, or else its source."""

from collections.abc import Mapping, Sequence
from functools import partial

from cotext.api.terminology import Severity
from cotext.inference.encoder import Encoder
from cotext.runtime.threads import off_loop
from cotext_terminology.alignment.aligner import Aligner, align_as_one
from cotext_terminology.checking.segments import SegmentCheck
from cotext_terminology.fidelity.judge import FidelityJudge
from cotext_terminology.matching.abbreviations import is_abbreviation
from cotext_terminology.matching.index import TermIndex
from cotext_terminology.metric.similarity import Comparison, TermSpan
from cotext_terminology.termbase import GERMAN, ITALIAN, Concept, Term
from cotext_terminology.verdicts import valid_terms


async def comparisons(
    encoder: Encoder, index: TermIndex, checks: Sequence[SegmentCheck], references: Sequence[SegmentCheck]
) -> list[Comparison | None]:
    """A reference takes the source's place, and is aligned and checked against as a source is."""
    compared = [SegmentCheck(check.text, reference.text) for check, reference in zip(checks, references, strict=True)]
    with_reference = [each for each in compared if each.source]
    await Aligner(encoder).align(with_reference, GERMAN)
    await FidelityJudge(encoder).judge(with_reference, GERMAN)
    return await off_loop(map(partial(_comparison, index.concepts), checks, references, compared))


def _comparison(
    concepts: Mapping[str, Concept], check: SegmentCheck, reference: SegmentCheck, with_reference: SegmentCheck
) -> Comparison | None:
    compared = with_reference if with_reference.source else check
    if compared.source is None:
        return None
    if compared.is_translation is False:
        align_as_one(compared)
    anchor_terms = _german_terms(reference, concepts) if reference.text else _rendered_terms(check, concepts)
    faults = [finding for finding in compared.findings if finding.concept is None]
    return Comparison(
        check.text, compared.source, compared.alignment, faults, _german_terms(check, concepts), anchor_terms
    )


def _german_terms(check: SegmentCheck, concepts: Mapping[str, Concept]) -> list[TermSpan]:
    """A wrong abbreviation is not written out as the right term."""
    terms = []
    for finding in check.findings:
        if finding.concept and finding.text and finding.start is not None and finding.end is not None:
            synonyms = valid_terms(concepts[finding.concept]) if finding.severity is Severity.OK else []
            terms.append(TermSpan(finding.start, finding.end, _full_form(Term(finding.text, GERMAN), synonyms)))
    return terms


def _rendered_terms(check: SegmentCheck, concepts: Mapping[str, Concept]) -> list[TermSpan]:
    """The source's terms for which the text has one."""
    return [
        TermSpan(span.start, span.end, _full_form(Term(span.text, ITALIAN), concepts[each.concept].terms_in(ITALIAN)))
        for each in check.findings
        if each.concept and each.text and (span := each.source_span)
    ]


def _full_form(written: Term, synonyms: Sequence[Term]) -> str | None:
    full_forms = (term.text for term in synonyms if not is_abbreviation(term))
    return next(full_forms, None) if is_abbreviation(written) else None
