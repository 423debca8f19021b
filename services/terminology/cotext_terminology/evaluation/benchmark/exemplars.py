"""An authentic context, and the faulty versions of it that fill the scale below."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from itertools import islice

from cotext.api.terminology import Verdict
from cotext.language.spelling import fold
from cotext_terminology.evaluation.benchmark.contexts import ConfirmedContext
from cotext_terminology.evaluation.benchmark.splits import hash_fraction
from cotext_terminology.evaluation.benchmark.swaps import Marked, swap
from cotext_terminology.termbase import GERMAN, ITALIAN, Concept, Term
from cotext_terminology.verdicts import valid_terms, verdict_of

MOST_OF_A_KIND = 3
_TRIES = 10
_SHORTEST_TO_CUT = 12
_MOST_SHARED_WORDS = 0.4


class Kind(StrEnum):
    AUTHENTIC = "authentic"
    VARIANT = "variant"
    OBSOLETE = "obsolete"
    FOREIGN = "foreign"
    UNTRANSLATED = "untranslated"
    WRONG_SENSE = "wrong_sense"
    TRUNCATED = "truncated"
    OTHER_CONCEPT = "other_concept"
    UNRELATED = "unrelated"
    TERM_LIST = "term_list"
    OFF_TOPIC = "off_topic"


SCORES = {
    Kind.AUTHENTIC: 1.0,
    Kind.VARIANT: 0.9,
    Kind.OBSOLETE: 0.7,
    Kind.FOREIGN: 0.6,
    Kind.UNTRANSLATED: 0.5,
    Kind.WRONG_SENSE: 0.4,
    Kind.TRUNCATED: 0.4,
    Kind.OTHER_CONCEPT: 0.3,
    Kind.UNRELATED: 0.2,
    Kind.TERM_LIST: 0.1,
    Kind.OFF_TOPIC: 0.0,
}
NEED_A_SOURCE = frozenset({Kind.TRUNCATED, Kind.UNRELATED})
"""A draft may say anything about its concept, so these are no fault in one."""
WRONG_TERMS = frozenset({Kind.OBSOLETE, Kind.FOREIGN, Kind.UNTRANSLATED, Kind.WRONG_SENSE})

_KINDS = {
    Verdict.FOREIGN: Kind.FOREIGN,
    Verdict.OBSOLETE: Kind.OBSOLETE,
    Verdict.DEPRECATED: Kind.OBSOLETE,
}


class Distractors:
    """The terms that a writer might wrongly take for a concept."""

    def __init__(self, concepts: Iterable[Concept]) -> None:
        self._senses: dict[str, list[Concept]] = defaultdict(list)
        for concept in concepts:
            for term in concept.terms_in(ITALIAN):
                self._senses[fold(term.text)].append(concept)

    def of(self, concept: Concept, italian: Sequence[Term]) -> dict[Kind, list[Term]]:
        """`italian` are the terms whose other senses count. A mere spelling of a right term is no distractor."""
        candidates = [(_KINDS.get(verdict_of(term)), term) for term in concept.terms_in(GERMAN)]
        senses = (sense for term in italian for sense in self._senses[fold(term.text)])
        candidates += [(Kind.WRONG_SENSE, term) for sense in senses for term in valid_terms(sense)[:1]]
        seen = {fold(term.text) for term in valid_terms(concept)}
        distractors: dict[Kind, list[Term]] = defaultdict(list)
        for kind, term in candidates:
            if kind and fold(term.text) not in seen:
                seen.add(fold(term.text))
                distractors[kind].append(term)
        return distractors


class Perturber:
    """Makes the versions of `contexts`, which all lie in one split, and borrows from no other."""

    def __init__(self, contexts: Sequence[ConfirmedContext], distractors: Distractors, seed: int) -> None:
        self._contexts, self._distractors, self._seed = contexts, distractors, seed
        self._by_concept: dict[str, list[ConfirmedContext]] = defaultdict(list)
        for context in contexts:
            self._by_concept[context.concept.id].append(context)

    def versions(self, context: ConfirmedContext) -> Iterator[tuple[Kind, Marked | str]]:
        """A plain string has no term of the concept to point at."""
        yield Kind.AUTHENTIC, context.german
        for kind, terms in self._substitutes(context).items():
            drawn = sorted(terms, key=lambda term: hash_fraction(self._seed, context.german.text, term.text))
            swapped = filter(None, (swap(context.german, context.term, term) for term in drawn))
            for version in islice(swapped, MOST_OF_A_KIND if kind is Kind.FOREIGN else 1):
                yield kind, version
        if truncated := _truncated(context.german):
            yield Kind.TRUNCATED, truncated
        if unrelated := next(self._unrelated(context), None):
            yield Kind.UNRELATED, unrelated
        if len(context.german.text.split()) > len(" ".join(context.terms).split()) + 2:
            yield Kind.TERM_LIST, ", ".join(context.terms)
        if other := next(self._unrelated_contexts(context), None):
            yield Kind.OFF_TOPIC, other.german.text

    def _substitutes(self, context: ConfirmedContext) -> dict[Kind, list[Term]]:
        italian = [context.italian_term] if context.italian_term else context.concept.terms_in(ITALIAN)
        left = [Term(context.italian.term.lower(), ITALIAN)] if context.italian else italian[:1]
        right = {fold(term.text) for term in valid_terms(context.concept)}
        return {
            Kind.VARIANT: [term for term in valid_terms(context.concept) if fold(term.text) != fold(context.term.text)],
            **self._distractors.of(context.concept, italian),
            Kind.UNTRANSLATED: [term for term in left if fold(term.text) not in right],
            Kind.OTHER_CONCEPT: [unrelated.term for unrelated in self._unrelated_contexts(context)],
        }

    def _unrelated_contexts(self, context: ConfirmedContext) -> Iterator[ConfirmedContext]:
        """Contexts that have nothing to do with this one's concept."""
        own = {fold(term.text) for term in context.concept.terms}
        for attempt in range(_TRIES):
            other = self._contexts[
                int(hash_fraction(self._seed, context.german.text, str(attempt)) * len(self._contexts))
            ]
            if context.concept.id not in other.mentioned and own.isdisjoint(fold(t.text) for t in other.concept.terms):
                yield other

    def _unrelated(self, context: ConfirmedContext) -> Iterator[Marked]:
        """The right term in a sentence that says something else: a real one if there is any."""
        siblings = self._by_concept[context.concept.id]
        for sibling in sorted(
            siblings, key=lambda each: hash_fraction(self._seed, context.german.text, each.german.text)
        ):
            if _shared_words(sibling.german.text, context.german.text) < _MOST_SHARED_WORDS:
                yield sibling.german
        yield from filter(
            None, (swap(other.german, other.term, context.term) for other in self._unrelated_contexts(context))
        )


def _shared_words(first: str, second: str) -> float:
    ours, theirs = set(first.lower().split()), set(second.lower().split())
    return len(ours & theirs) / len(ours | theirs)


def _truncated(sentence: Marked) -> Marked | None:
    """The half of the words that has the term."""
    words = sentence.text.split(" ")
    head, tail = " ".join(words[: len(words) // 2]), " ".join(words[len(words) // 2 :])
    cut = len(head) + 1
    if len(words) < _SHORTEST_TO_CUT or sentence.start < cut <= sentence.end:
        return None
    if sentence.end < cut:
        return sentence._replace(text=head)
    return Marked(tail, sentence.start - cut, sentence.end - cut)
