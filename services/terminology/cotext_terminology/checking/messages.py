"""The wording of the findings on terms."""

from collections.abc import Iterable, Sequence

from cotext.api.terminology import SourceSpan, Verdict
from cotext_terminology.checking.assessments import Assessment
from cotext_terminology.editing.replacements import Replacements
from cotext_terminology.matching.trie import ConceptTerm
from cotext_terminology.termbase import ITALIAN, Concept, Status, System, Term

MOST_NAMED = 3
REWORD = " Reword the sentence to fit."
_PLACES = {
    System.ST: "South Tyrol",
    System.AT: "Austria",
    System.DE: "Germany",
    System.CH: "Switzerland",
    System.EU: "EU law",
    System.INT: "international law",
    System.OTHER: "other legal systems",
}
_APPROVAL: dict[Status | None, str] = {
    Status.STANDARDISED: "the standardised South Tyrolean term",
    Status.RECOMMENDED: "the recommended South Tyrolean term",
    Status.OBSOLETE: "obsolete, as the Italian term is",
}


def approval(term: Term) -> str:
    return f'"{term.text}" is {_APPROVAL.get(term.status, "a South Tyrolean term")}.'


def fault(assessment: Assessment, offered: Replacements, span: SourceSpan | None, *, certain: bool) -> str:
    return f"{_cause(assessment, span, certain)} {_remedy(assessment, offered, certain)}"


def omission(concept: Concept, span: SourceSpan | None, terms: list[str], paraphrase: str | None, certain: bool) -> str:
    italian = _quoted(span.text) if span else _name(concept)
    remark = f", only {_quoted(paraphrase)}" if paraphrase else ""
    advice = "Use" if certain else "If the legal term is meant, use"
    return f"The text has no known term for {italian}{remark}. {advice} {_either(terms)}."


def no_source(entry: ConceptTerm) -> str:
    german, italian = _quoted(entry.term.text), _name(entry.concept)
    return f"{german} translates {italian}, which the source does not have. Check whether it means something else."


def _cause(assessment: Assessment, span: SourceSpan | None, certain: bool) -> str:
    concept, term = assessment.entry
    german, italian = _quoted(term.text), _quoted(span.text) if span else _name(assessment.meant[0])
    match assessment.verdict:
        case Verdict.FOREIGN if assessment.is_another_term:
            return f"{german} is the term for {_name(concept)} in {_places(term)}, and the source has {italian}."
        case Verdict.FOREIGN:
            return f"{german} is the term{f' for {italian}' if span else ''} in {_places(term)}."
        case Verdict.OBSOLETE:
            return f"{german} is no longer in force."
        case Verdict.DEPRECATED:
            return f"The termbase forbids {german}."
        case Verdict.UNTRANSLATED:
            return f"{german} is Italian."
        case Verdict.SWAPPED:
            change = "have changed" if certain else "may have changed"
            return f"{german} stands where the source has {italian}: two terms {change} places."
        case Verdict.WRONG_SENSE if assessment.is_another_term:
            return f"{german} translates {_name(concept)}, but the source has {italian}."
        case Verdict.WRONG_SENSE:
            verb = "translates" if certain else "seems to translate"
            return f"{german} {verb} another sense of {italian}{_domain(concept)}."
    return f"{german} fits one sense of {italian}{_domain(concept)}, and nothing settles which is meant."


def _remedy(assessment: Assessment, offered: Replacements, certain: bool) -> str:
    if not offered.terms:
        return "The termbase has no South Tyrolean term for it."
    terms = _either(offered.terms)
    rewording = "" if offered.edits else REWORD
    match assessment.verdict:
        case Verdict.AMBIGUOUS:
            return f"If another one is, use {terms}."
        case Verdict.WRONG_SENSE | Verdict.SWAPPED:
            return f"{'Use' if certain else 'Check whether it should be'} {terms}.{rewording}"
        case Verdict.FOREIGN if not certain:
            return f"If {_name(assessment.meant[0])} is meant, South Tyrol uses {terms}.{rewording}"
    return f"South Tyrol uses {terms}.{rewording}"


def _name(concept: Concept) -> str:
    return next((_quoted(term.text) for term in concept.terms if term.language == ITALIAN), "the legal term")


def _places(term: Term) -> str:
    return _listed([_PLACES[system] for system in term.systems], "and")


def _domain(concept: Concept) -> str:
    return f" ({concept.domains[0]})" if concept.domains else ""


def _quoted(words: str) -> str:
    return f'"{" ".join(words.split())}"'


def _either(names: Iterable[str]) -> str:
    return _listed(list(map(_quoted, names))[:MOST_NAMED], "or")


def _listed(items: Sequence[str], conjunction: str) -> str:
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}" if len(items) > 1 else "".join(items)
