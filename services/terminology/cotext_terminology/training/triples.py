"""What the contrastive metric learns from: an anchor, a positive and its negatives, each cut close to the term."""

from collections.abc import Iterator
from typing import NamedTuple

from cotext.api.envelope import Span
from cotext_terminology.evaluation.benchmark.exemplars import WRONG_TERMS, Distractors, Kind
from cotext_terminology.evaluation.benchmark.folder import Benchmark, Exemplar, items_of
from cotext_terminology.evaluation.benchmark.swaps import Marked
from cotext_terminology.termbase import ITALIAN
from cotext_terminology.verdicts import valid_terms

WORDS_AROUND = 4


class Triple(NamedTuple):
    concept: str
    anchor: Marked
    positive: Marked
    negatives: tuple[Marked, ...]


def triples_of(benchmark: Benchmark) -> list[Triple]:
    """From the training split alone."""
    translations = list(items_of(benchmark.exemplars_of("translation", "train")))
    sourced = {authentic.item for authentic, _ in translations}
    drafts = [item for item in items_of(benchmark.exemplars_of("drafting", "train")) if item[0].item not in sourced]
    return [*filter(None, (_in_context(*item) for item in [*translations, *drafts])), *_bare_terms(benchmark)]


def _in_context(authentic: Exemplar, others: list[Exemplar]) -> Triple | None:
    """With no source, the anchor is the positive itself, which dropout makes differ: that is SimCSE."""
    if authentic.term is None:
        return None
    positive = _window(authentic.text, authentic.term)
    anchor = (
        _window(authentic.source, authentic.source_term) if authentic.source and authentic.source_term else positive
    )
    # The Italian term is an easy negative, and would crowd out the few that are hard.
    hard = [each for each in others if each.kind in WRONG_TERMS - {Kind.UNTRANSLATED}]
    wrong = hard or [each for each in others if each.kind in (Kind.UNTRANSLATED, Kind.OTHER_CONCEPT)]
    return Triple(
        authentic.concept, anchor, positive, tuple(_window(each.text, each.term) for each in wrong if each.term)
    )


def _bare_terms(benchmark: Benchmark) -> Iterator[Triple]:
    """The entries themselves are parallel text, also for the concepts that have no context."""
    concepts = benchmark.concepts_of("train")
    distractors = Distractors(concepts)
    for concept in concepts:
        italian = concept.terms_in(ITALIAN)[:1]
        wrong = [
            term
            for kind, terms in distractors.of(concept, italian).items()
            if kind != Kind.WRONG_SENSE
            for term in terms
        ]
        for term in valid_terms(concept)[:2] if italian else ():
            yield Triple(concept.id, _whole(italian[0].text), _whole(term.text), tuple(_whole(t.text) for t in wrong))


def _whole(term: str) -> Marked:
    return Marked(term, 0, len(term))


def _window(text: str, term: Span) -> Marked:
    before = " ".join(text[: term.start].split(" ")[-WORDS_AROUND - 1 :])
    after = " ".join(text[term.end :].split(" ")[: WORDS_AROUND + 1])
    return Marked(before + text[term.start : term.end] + after, len(before), len(before) + term.end - term.start)
