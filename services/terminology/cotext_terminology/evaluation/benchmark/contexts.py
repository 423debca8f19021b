"""The positives: sentences in which the matcher confirms a concept's South Tyrolean term, and finds no wrong one."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum

from cotext.api.terminology import Finding, Severity, Verdict
from cotext_terminology.checking.checker import check_by_words
from cotext_terminology.checking.segments import SegmentCheck
from cotext_terminology.evaluation.benchmark.swaps import Marked
from cotext_terminology.matching.index import Matcher, TermIndex
from cotext_terminology.termbase import GERMAN, ITALIAN, Concept, Term
from cotext_terminology.verdicts import valid_terms

LONGEST = 600
"""Characters. A longer context is a passage, in which one term hardly moves a score."""


class ContextOrigin(StrEnum):
    TERMBASE = "termbase"
    PARALLEL = "parallel"
    GENERATED = "generated"


@dataclass(frozen=True, slots=True)
class ConfirmedContext:
    concept: Concept
    term: Term
    german: Marked
    origin: ContextOrigin
    terms: tuple[str, ...]
    """Every term in the sentence, as the termbase spells it."""
    mentioned: frozenset[str]
    """The ids of their concepts."""
    italian: Marked | None = None
    italian_term: Term | None = None
    reference: str | None = None
    """Another right translation of the Italian."""
    translated: bool = False
    """Whether a chat model wrote the Italian."""


class ContextFilter:
    def __init__(self, index: TermIndex) -> None:
        self._concepts = index.concepts
        self._matcher = Matcher(index)

    def confirm(
        self, concept: Concept, text: str, source: str | None, origin: ContextOrigin
    ) -> ConfirmedContext | None:
        """With a `source`, that must have the concept's Italian term."""
        text, source = " ".join(text.split()), source and " ".join(source.split())
        if max(len(text), len(source or "")) > LONGEST:
            return None
        check = check_by_words(self._matcher, SegmentCheck(text, source, [concept]))
        found = [finding for finding in check.findings if finding.term]
        own = next((each for each in found if each.concept == concept.id and each.severity is Severity.OK), None)
        if own is None or own.start is None or own.end is None or any(map(_is_fault, check.findings)):
            return None
        term = next((term for term in valid_terms(concept) if term.text == own.term), None)
        if term is None:
            return None
        terms = tuple(dict.fromkeys(finding.term for finding in found if finding.term))
        mentioned = frozenset(finding.concept for finding in found if finding.concept)
        context = ConfirmedContext(concept, term, Marked(text, own.start, own.end), origin, terms, mentioned)
        if not source:
            return context
        match = next((each.match for each in check.mentions if each.span == own.source_span), None)
        if match is None:
            return None
        italian_term = next((entry.term for entry in match.entries if entry.concept is concept), None)
        return replace(context, italian=Marked(source, match.start, match.end), italian_term=italian_term)

    def of_termbase(self, *, aligned: bool) -> Iterator[ConfirmedContext]:
        """`aligned` says that a concept's Italian contexts translate its German ones, in the same order."""
        for concept in self._concepts.values():
            valid = valid_terms(concept)
            german = [(text, term in valid) for term in concept.terms_in(GERMAN) for text in term.contexts]
            sources = [text for term in concept.terms_in(ITALIAN) for text in term.contexts]
            paired = aligned and len(sources) == len(german)
            for position, (text, is_valid) in enumerate(german):
                parallel = self.confirm(concept, text, sources[position], ContextOrigin.TERMBASE) if paired else None
                if is_valid and (context := parallel or self.confirm(concept, text, None, ContextOrigin.TERMBASE)):
                    yield context

    def of_parallels(self, pairs: Iterable[tuple[str, str | None]]) -> Iterator[ConfirmedContext]:
        """Each German text and its source, once for each of its concepts. The German term settles a homonym."""
        for text, source in pairs:
            findings = check_by_words(self._matcher, SegmentCheck(text, source)).findings
            fitting = (each for each in findings if each.severity is Severity.OK or each.verdict is Verdict.AMBIGUOUS)
            for name in dict.fromkeys(finding.concept for finding in fitting if finding.concept):
                if context := self.confirm(self._concepts[name], text, source, ContextOrigin.PARALLEL):
                    yield context


def _is_fault(finding: Finding) -> bool:
    return finding.scored and finding.severity is not Severity.OK
