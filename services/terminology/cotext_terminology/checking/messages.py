"""The wording of the findings on terms."""

from collections.abc import Iterable, Sequence

from cotext.api.terminology import SourceSpan, Verdict
from cotext_terminology.checking.assessments import Assessment
from cotext_terminology.editing.replacements import Replacements
from cotext_terminology.locale import quoted, tr, translatable
from cotext_terminology.matching.trie import ConceptTerm
from cotext_terminology.termbase import ITALIAN, Concept, Status, System, Term

MOST_NAMED = 3
_PLACES = {
    System.ST: translatable("in South Tyrol"),
    System.AT: translatable("in Austria"),
    System.DE: translatable("in Germany"),
    System.CH: translatable("in Switzerland"),
    System.EU: translatable("in EU law"),
    System.INT: translatable("in international law"),
    System.OTHER: translatable("in other legal systems"),
}
_APPROVAL = translatable("{german} is a South Tyrolean term.")
_APPROVALS: dict[Status | None, str] = {
    Status.STANDARDISED: translatable("{german} is the standardised South Tyrolean term."),
    Status.RECOMMENDED: translatable("{german} is the recommended South Tyrolean term."),
    Status.OBSOLETE: translatable("{german} is obsolete, as the Italian term is."),
}


def approval(term: Term) -> str:
    return tr(_APPROVALS.get(term.status, _APPROVAL), german=quoted(term.text))


def fault(assessment: Assessment, offered: Replacements, span: SourceSpan | None, *, certain: bool) -> str:
    concept, term = assessment.entry
    meant = _name(assessment.meant[0])
    fields = {
        "german": quoted(term.text),
        "italian": quoted(span.text) if span else meant,
        "meant": meant,
        "other": _name(concept),
        "places": _listed([tr(_PLACES[system]) for system in term.systems], tr("and")),
        "domain": f" ({concept.domains[0]})" if concept.domains else "",
        "terms": _either(offered.terms),
    }
    cause = tr(_cause(assessment, has_source=span is not None, certain=certain), **fields)
    if not offered.terms:
        return f"{cause} {tr('The termbase has no South Tyrolean term for it.')}"
    message = f"{cause} {tr(_remedy(assessment.verdict, certain=certain), **fields)}"
    return message if offered.edits or assessment.verdict is Verdict.AMBIGUOUS else with_rewording(message)


def with_rewording(message: str) -> str:
    return f"{message} {tr('Reword the sentence to fit.')}"


def omission(concept: Concept, span: SourceSpan | None, terms: list[str], paraphrase: str | None, certain: bool) -> str:
    italian = quoted(span.text) if span else _name(concept)
    if paraphrase:
        cause = tr("The text has no known term for {italian}, only {other}.", italian=italian, other=quoted(paraphrase))
    else:
        cause = tr("The text has no known term for {italian}.", italian=italian)
    remedy = translatable("Use {terms}.") if certain else translatable("If the legal term is meant, use {terms}.")
    return f"{cause} {tr(remedy, terms=_either(terms))}"


def no_source(entry: ConceptTerm) -> str:
    return tr(
        "{german} translates {italian}, which the source does not have. Check whether it means something else.",
        german=quoted(entry.term.text),
        italian=_name(entry.concept),
    )


def _cause(assessment: Assessment, *, has_source: bool, certain: bool) -> str:
    match assessment.verdict:
        case Verdict.FOREIGN if assessment.is_another_term:
            return translatable("{german} is the term for {other} {places}, and the source has {italian}.")
        case Verdict.FOREIGN if has_source:
            return translatable("{german} is the term for {italian} {places}.")
        case Verdict.FOREIGN:
            return translatable("{german} is the term {places}.")
        case Verdict.OBSOLETE:
            return translatable("{german} is no longer in force.")
        case Verdict.DEPRECATED:
            return translatable("The termbase forbids {german}.")
        case Verdict.UNTRANSLATED:
            return translatable("{german} is Italian.")
        case Verdict.SWAPPED if certain:
            return translatable("{german} stands where the source has {italian}: two terms have changed places.")
        case Verdict.SWAPPED:
            return translatable("{german} stands where the source has {italian}: two terms may have changed places.")
        case Verdict.WRONG_SENSE:
            return _other_sense(assessment, certain=certain)
    return translatable("{german} fits one sense of {italian}{domain}, and nothing settles which is meant.")


def _other_sense(assessment: Assessment, *, certain: bool) -> str:
    if assessment.is_another_term:
        return translatable("{german} translates {other}, but the source has {italian}.")
    if certain:
        return translatable("{german} translates another sense of {italian}{domain}.")
    return translatable("{german} seems to translate another sense of {italian}{domain}.")


def _remedy(verdict: Verdict, *, certain: bool) -> str:
    match verdict:
        case Verdict.AMBIGUOUS:
            return translatable("If another one is, use {terms}.")
        case Verdict.WRONG_SENSE | Verdict.SWAPPED:
            return translatable("Use {terms}.") if certain else translatable("Check whether it should be {terms}.")
        case Verdict.FOREIGN if not certain:
            return translatable("If {meant} is meant, South Tyrol uses {terms}.")
    return translatable("South Tyrol uses {terms}.")


def _name(concept: Concept) -> str:
    return next((quoted(term.text) for term in concept.terms if term.language == ITALIAN), None) or tr("the legal term")


def _either(names: Iterable[str]) -> str:
    return _listed(list(map(quoted, names))[:MOST_NAMED], tr("or"))


def _listed(items: Sequence[str], conjunction: str) -> str:
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}" if len(items) > 1 else "".join(items)
