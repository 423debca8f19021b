"""A sentence and its translation, with the terms in them that belong together."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from cotext.api.envelope import Span
from cotext.api.terminology import Verdict
from cotext.language.italian import stem
from cotext_terminology.alignment.words import SentenceTokens, WordAlignment
from cotext_terminology.checking.assessments import Assessment, valid_entries
from cotext_terminology.checking.source.mentions import SourceTerm
from cotext_terminology.matching.italian import Italian
from cotext_terminology.matching.matches import Match, longest
from cotext_terminology.matching.tokens import Tokens
from cotext_terminology.termbase import GERMAN, ITALIAN, Concept
from cotext_terminology.verdicts import VALID


class Pairing(NamedTuple):
    """A German `match`, and the verdict on it as the translation of `mention`."""

    mention: SourceTerm
    match: Match
    assessment: Assessment
    is_sure: bool = True
    """False where the match may yet be right."""

    @property
    def fits(self) -> bool:
        return self.assessment.verdict in VALID or self.assessment.verdict is Verdict.AMBIGUOUS


@dataclass(eq=False)
class PairedSentence:
    """`source` and `text` are the whole segment's. A sentence that was added has an empty `source_span`."""

    source: str
    text: str
    source_span: Span
    text_span: Span
    mentions: list[SourceTerm]
    matches: list[Match]
    antecedents: frozenset[str] = frozenset()
    """The ids of the concepts that the sentence before speaks of."""
    pairings: list[Pairing] = field(default_factory=list)
    """A match is in one at most. A mention is in two where a formula renders it: "der Mieter oder die Mieterin"."""
    surplus: list[Pairing] = field(default_factory=list)
    """The further terms for a concept whose mentions are all rendered."""
    unrendered: list[SourceTerm] = field(default_factory=list)
    words: WordAlignment | None = None
    """Only for a sentence whose terms leave a doubt."""

    @cached_property
    def italian(self) -> SentenceTokens:
        return SentenceTokens(self.source, self.source_span)

    @cached_property
    def german(self) -> SentenceTokens:
        return SentenceTokens(self.text, self.text_span)

    def italian_words(self, mention: SourceTerm) -> range:
        return self.italian.indexes(mention.span.start, mention.span.end) if mention.span else range(0)

    def german_words(self, match: Match) -> range:
        return self.german.indexes(match.start, match.end)

    def relative_position(self, term: SourceTerm | Match) -> float:
        """How far into its sentence a term stands, from 0 to 1."""
        span, sentence = (term, self.text_span) if isinstance(term, Match) else (term.span, self.source_span)
        return (span.start - sentence.start) / (sentence.end - sentence.start) if span else 1

    @cached_property
    def rendered(self) -> frozenset[str]:
        """The ids of the concepts for which the text has a term, right or wrong."""
        return frozenset(concept.id for pairing in self.pairings for concept in _concepts_rendered(pairing))

    @cached_property
    def spare_terms(self) -> list[Match]:
        """The German terms that render no mention."""
        taken = {index for pairing in self.pairings for index in range(pairing.match.start, pairing.match.end)}
        whole = (match for match in longest(self.matches) if not match.elliptic and not match.part)
        german = (match for match in whole if match.entries[0].term.language == GERMAN)
        return [match for match in german if taken.isdisjoint(range(match.start, match.end))]

    def has_short_form_for(self, match: Match) -> bool:
        """Whether the source may mean a concept that `match` is right for: il Consiglio, for Gemeinderat."""
        names = (term.text for concept, _ in valid_entries(match) for term in concept.terms_in(ITALIAN))
        return any(head in self._other_stems for name in names for head in italian_stems(name)[:1])

    @cached_property
    def _other_stems(self) -> set[str]:
        """Those of the Italian words that are the head of no term."""
        heads = {index for mention in self.mentions for index in self.italian_words(mention)[:1]}
        return set(_stems(word for index, word in enumerate(self.italian.words) if index not in heads))


def _concepts_rendered(pairing: Pairing) -> Iterator[Concept]:
    """Once "Provincia autonoma di Bolzano" is rendered as Land, so is a plain "Provincia"."""
    yield from pairing.mention.meant
    head = italian_stems(pairing.mention.span.text)[:1] if pairing.mention.span else []
    for concept, _ in valid_entries(pairing.match) if head else ():
        if any(italian_stems(term.text) == head for term in concept.terms_in(ITALIAN)):
            yield concept


def italian_stems(name: str) -> list[str]:
    """Those of its content words, whatever their number and gender."""
    return list(_stems(Tokens(name).words))


def _stems(words: Iterable[str]) -> Iterator[str]:
    content = (word for word in map(str.lower, words) if len(word) > 2 and word not in Italian.function_words)
    return map(stem, content)
