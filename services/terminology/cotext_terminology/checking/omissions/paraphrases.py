"""German that has a term's stems in another shape: as a verb, in a compound, as a phrase, or for either sex."""

from collections.abc import Iterator
from enum import IntEnum, auto
from functools import cached_property
from typing import NamedTuple

from cotext.language.german.derivation import infinitive, stem
from cotext.language.german.phrases import PREPOSITIONS, adjective_stem
from cotext.language.spelling import fold
from cotext_terminology.checking.omissions.constituents import (
    NEUTRAL_HEADS,
    Reading,
    TermReading,
    is_verb_or_adjective,
    names_person,
    readings_at,
    term_readings,
)
from cotext_terminology.checking.omissions.contexts import OmissionContext
from cotext_terminology.checking.termhood import has_modifier, is_complement
from cotext_terminology.matching.abbreviations import is_abbreviation

# How many words may lie between a head and another part of its term.
MOST_WORDS_IN_PHRASE = 4
MOST_WORDS_IN_CLAUSE = 15


class Likeness(IntEnum):
    CLOSE = auto()
    """It may be right, or a slip."""
    EQUIVALENT = auto()


class Paraphrase(NamedTuple):
    likeness: Likeness
    words: str


class _Head(NamedTuple):
    """The part at `position`, in one `reading` of the sentence's `word`."""

    word: int
    reading: Reading
    position: int


def paraphrase_in(context: OmissionContext) -> Paraphrase | None:
    search = _Search(context)
    terms = (term.text for term in context.terms if not is_abbreviation(term) or len(term.text) > 2)
    return max((each for term in terms for each in search.paraphrases(term)), default=None)


class _Search:
    def __init__(self, context: OmissionContext) -> None:
        self._context, self._german = context, context.sentence.german
        self._parts: dict[str, list[_Head]] = {}
        for word in context.spare_words:
            for reading in readings_at(self._german, word):
                for position, part in enumerate(reading):
                    self._parts.setdefault(stem(part), []).append(_Head(word, reading, position))

    def paraphrases(self, text: str) -> Iterator[Paraphrase]:
        for term in term_readings(text):
            for head in self._heads(term):
                as_verb = is_verb_or_adjective(self._german, head.word)
                words = self._other_parts(term, head, as_verb and infinitive(self._german.words[head.word]) is not None)
                if words is None:
                    continue
                likeness = self._as_verb(term, head) if as_verb else self._as_noun(text, term, head, words)
                if likeness:
                    yield Paraphrase(likeness, self._context.quote(min(words), max(words)))

    def _heads(self, term: TermReading) -> Iterator[_Head]:
        yield from self._parts.get(stem(term.head), ())
        if not term.names_person:  # A verb made from a noun takes a prefix: beantragen, verpfänden.
            prefixed = (head for prefix in ("be", "ver") for head in self._parts.get(prefix + stem(term.head), ()))
            yield from (head for head in prefixed if self._german.words[head.word].islower())

    def _other_parts(self, term: TermReading, head: _Head, is_verb: bool) -> set[int] | None:
        """The words that hold the whole term, if each part is near its head."""
        reach = MOST_WORDS_IN_CLAUSE if is_verb else MOST_WORDS_IN_PHRASE + len(term.stems)
        words = {head.word}
        for wanted in term.stems - {stem(term.head)}:
            places = (part.word for part in self._parts.get(wanted, ()))
            nearest = min(places, key=lambda word: abs(word - head.word), default=None)
            if nearest is None or abs(nearest - head.word) > reach:
                return None
            words.add(nearest)
        return words

    def _as_verb(self, term: TermReading, head: _Head) -> Likeness | None:
        if self._is_source_verb(head):
            return None
        word = adjective_stem(self._german.word(head.word))
        describes_person = word.endswith("nd") or fold(term.head).startswith(fold(word)) or self._has_relative_clause
        return Likeness.EQUIVALENT if describes_person or not term.names_person else None

    def _as_noun(self, text: str, term: TermReading, head: _Head, words: set[int]) -> Likeness | None:
        before, (part, *after) = head.reading[: head.position], head.reading[head.position :]
        modifiers, heads = ([stem(each) for each in side if stem(each) not in term.stems] for side in (before, after))
        if term.names_person and heads[:1] and heads[0] in NEUTRAL_HEADS:
            return Likeness.EQUIVALENT
        if not self._is_same_noun(term, part, head) and (term.names_person or not heads):
            return Likeness.CLOSE if term.names_person == names_person(part) else None
        if heads and term.names_person and not is_complement(self._context.sentence.italian, self._context.own_words):
            return None
        if len(words) == 1 and not heads and not modifiers and " " not in text:
            return self._as_respelling(text, term, head)
        return Likeness.CLOSE if modifiers and not self._accounts_for_modifier(head) else Likeness.EQUIVALENT

    def _is_same_noun(self, term: TermReading, part: str, head: _Head) -> bool:
        """Or else its participle, its infinitive or its collective: die Antragstellenden, die Volksanwaltschaft."""
        noun, own = fold(part), fold(term.head)
        if adjective_stem(noun) == adjective_stem(own) or noun == infinitive(part):
            return names_person(part) == names_person(term.head) or not names_person(part)
        if not term.names_person:
            return False
        is_collective = noun.endswith(("ung", "ion")) and self._german.word_before(head.word) not in PREPOSITIONS
        return is_collective or adjective_stem(noun).endswith(("nd", "schaft", "in", "inn"))

    def _as_respelling(self, text: str, term: TermReading, head: _Head) -> Likeness:
        """A linking -s- is free. Any other change inside a compound is a slip, or the everyday word."""
        written, listed = (fold(word).replace("s", "") for word in (self._german.words[head.word], text))
        keeps_modifier = written.startswith(listed[: -len(fold(term.head).replace("s", ""))])
        has_head = len(head.reading) == 1 or written[len(listed) - len(fold(term.head).replace("s", "")) :].startswith(
            fold(term.head).replace("s", "")[:1]
        )
        return Likeness.EQUIVALENT if keeps_modifier and has_head else Likeness.CLOSE

    def _accounts_for_modifier(self, head: _Head) -> bool:
        """Bankbürgschaft is a fideiussione bancaria, while a Staatsanwalt is no kind of avvocato."""
        context = self._context
        return not context.is_in_term(head.word) and has_modifier(context.sentence.italian, context.own_words)

    @cached_property
    def _has_relative_clause(self) -> bool:
        return any(word.lower() in ("wer", "person", "personen") for word in self._german.words)

    def _is_source_verb(self, head: _Head) -> bool:
        """In "l'acquirente acquista", the German verb is there for the Italian verb."""
        italian, own = self._context.sentence.italian, self._context.own_words
        root = italian.word(own.start)[:-2] if len(own) == 1 else ""
        others = (index for index in range(len(italian.words)) if italian.word(index) != italian.word(own.start))
        return len(root) > 4 and any(italian.word(index).startswith(root) for index in others)
