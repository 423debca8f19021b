"""German that has a term's stems in another shape: as a verb, in a compound, as a phrase, or for either sex."""

from collections import defaultdict
from collections.abc import Iterator
from enum import IntEnum, auto
from typing import NamedTuple

from cotext.language.german.derivation import infinitive, stem
from cotext.language.german.phrases import ARTICLES, adjective_stem
from cotext.language.italian import PREPOSITIONS
from cotext.language.spelling import fold, without_umlauts
from cotext_terminology.checking.omissions.constituents import (
    NEUTRAL_HEADS,
    Part,
    TermReading,
    is_verb_or_adjective,
    names_person,
    parts_at,
    term_readings,
)
from cotext_terminology.checking.omissions.contexts import OmissionContext
from cotext_terminology.checking.source.neighbours import has_modifier, is_complement
from cotext_terminology.matching.german import GENITIVE_ARTICLES

# How many other words may lie among those of a term.
MOST_WORDS_IN_PHRASE = 4
MOST_WORDS_IN_CLAUSE = 15
LONGEST_ENDING = 3


class Equivalence(IntEnum):
    PARTIAL = auto()
    """It may be right, unless another noun stands in the term's place."""
    CLOSE = auto()
    """It may be right, or a slip."""
    FULL = auto()


class Paraphrase(NamedTuple):
    equivalence: Equivalence
    words: str


class _Candidate(NamedTuple):
    """The parts of German words that hold all the stems of a `term`."""

    term: TermReading
    head: Part
    others: list[Part]

    @property
    def words(self) -> list[int]:
        return sorted({part.word for part in (self.head, *self.others)})

    def extra(self, stems: tuple[str, ...]) -> list[str]:
        return [each for each in stems if each not in self.term.stems]


def paraphrase_in(context: OmissionContext) -> Paraphrase | None:
    search = _Search(context)
    found = (each for term in context.terms for reading in term_readings(term.text) for each in search.of(reading))
    return max(found, default=None)


def _is_adjective_of(word: str, person: str) -> bool:
    """Notariell is that of Notar, and verantwortlich that of Verantwortlicher."""
    return fold(person) in fold(word) or fold(word).endswith(adjective_stem(fold(person)))


class _Search:
    def __init__(self, context: OmissionContext) -> None:
        self._context, self._german = context, context.sentence.german
        self._parts: dict[str, list[Part]] = defaultdict(list)
        for word in context.spare_words:
            for part in parts_at(self._german, word):
                self._parts[stem(part.lemma)].append(part)

    def of(self, term: TermReading) -> Iterator[Paraphrase]:
        heads = list(self._heads(term))
        for head in heads if len({head.word for head in heads}) > self._context.same_root_count else ():
            others = [self._nearest(wanted, term, head) for wanted in term.stems - {stem(term.head)}]
            candidate = _Candidate(term, head, list(filter(None, others)))
            if all(others) and (equivalence := self._equivalence(candidate)):
                yield Paraphrase(equivalence, self._context.quote(candidate.words[0], candidate.words[-1]))
        if verb := self._verb_for_modifier(term):
            yield Paraphrase(Equivalence.PARTIAL, self._context.quote(verb.word, verb.word))

    def _heads(self, term: TermReading) -> Iterator[Part]:
        """A Bußgeld is no Geldbuße: no other part of the term follows its head."""
        yield from (part for part in self._parts[stem(term.head)] if term.stems.isdisjoint(part.after))
        if not term.names_person:  # A verb made from a noun takes a prefix: beantragen, verpfänden.
            prefixed = (part for prefix in ("be", "ver") for part in self._parts[prefix + stem(term.head)])
            yield from filter(self._is_verb, prefixed)

    def _nearest(self, wanted: str, term: TermReading, head: Part) -> Part | None:
        """The part with the `wanted` stem that is nearest the head: earlier in its word, or at the end of another."""
        parts = (
            part
            for part in self._parts[wanted]
            if (wanted in head.before if part.word == head.word else term.stems.issuperset(part.after))
        )
        return min(parts, key=lambda part: (abs(part.word - head.word), len(part.before)), default=None)

    def _equivalence(self, candidate: _Candidate) -> Equivalence | None:
        first, last = candidate.words[0], candidate.words[-1]
        among = [index for index in range(first, last) if index not in candidate.words]
        if any(self._german.mark_before(index + 1) not in ("", "-") for index in range(first, last)):
            return None
        if self._is_verb(candidate.head):
            return self._as_verb(candidate) if len(among) <= MOST_WORDS_IN_CLAUSE else None
        if len(among) > MOST_WORDS_IN_PHRASE or any(map(self._is_noun, among)):
            return None
        if is_verb_or_adjective(self._german, candidate.head.word):
            return self._as_verb(candidate)
        return None if first < last and self._context.is_one_term(first, last) else self._as_noun(candidate)

    def _as_verb(self, candidate: _Candidate) -> Equivalence | None:
        """A person needs a participle, the noun's own adjective or a relative clause: wer den Antrag stellt."""
        term, word = candidate.term, adjective_stem(self._german.word(candidate.head.word))
        if any(candidate.extra(part.before) for part in candidate.others if part.word != candidate.head.word):
            return None
        describes_person = word.endswith("nd") or _is_adjective_of(word, term.head)
        earlier = map(self._german.word, range(candidate.head.word - MOST_WORDS_IN_CLAUSE, candidate.head.word))
        is_right = not term.names_person or describes_person or not {"wer", "person", "personen"}.isdisjoint(earlier)
        return Equivalence.FULL if is_right else None

    def _as_noun(self, candidate: _Candidate) -> Equivalence | None:
        term, head, others = candidate
        italian, own = self._context.sentence.italian, self._context.own_words
        modified = {part.word for part in (head, *others) if candidate.extra(part.before)}
        if term.names_person and NEUTRAL_HEADS.intersection(head.after[:1]):
            return Equivalence.FULL
        if len(modified) > 1 or (head.after and term.names_person and not is_complement(italian, own)):
            return None
        if not self._is_same_noun(term, head) and (term.names_person or not head.after):
            return Equivalence.CLOSE if term.names_person == names_person(head.lemma) else None
        # Bankbürgschaft is a fideiussione bancaria, while a Staatsanwalt is no kind of avvocato.
        if any(map(self._context.is_in_term, modified)):
            return Equivalence.CLOSE
        if not all(map(self._renders_modifier, modified)) and not self._takes_any_modifier(term):
            return Equivalence.CLOSE
        return Equivalence.CLOSE if not modified and self._alters_term(candidate) else Equivalence.FULL

    def _is_same_noun(self, term: TermReading, head: Part) -> bool:
        """Whether a noun is the head, or its infinitive, participle or collective: Antragstellende, Anwaltschaft."""
        noun = fold(head.lemma)
        if noun == fold(term.head) or noun == infinitive(noun):
            return True
        if not term.names_person:
            return adjective_stem(noun) == adjective_stem(fold(term.head)) and not names_person(head.lemma)
        is_collective = noun.endswith(("ung", "ion")) and self._german.word_before(head.word) in ARTICLES
        if self._context.is_in_term(head.word):
            return False
        return is_collective or adjective_stem(noun).endswith(("nd", "schaft", "in", "inn")) or names_person(head.lemma)

    def _alters_term(self, candidate: _Candidate) -> bool:
        """By an adjective, as in soziale Bindung, or by another joint than -s-, as in Sicherheitsmaßnahme."""
        term, head, others = candidate
        if len(candidate.words) > 1:
            apart = (part for part in others if part.word != head.word and stem(part.lemma) not in term.attributes)
            return any(part.word < head.word for part in apart)
        if " " in term.text or not others:
            return False
        written, listed = (
            without_umlauts(fold(word)).replace("s", "") for word in (self._german.words[head.word], term.text)
        )
        return not written.startswith(listed[:-LONGEST_ENDING])

    def _verb_for_modifier(self, term: TermReading) -> Part | None:
        """The verb alone may say all: zurücktreten, for das Rücktrittsrecht ausüben."""
        parts = (part for wanted in term.stems - {stem(term.head)} for part in self._parts[wanted])
        verbs = (part for part in parts if self._is_verb(part) and not part.before and not part.after)
        return next(verbs, None) if len(term.stems) == 2 and not term.names_person else None

    def _renders_modifier(self, compound: int) -> bool:
        """Whether a compound's first part may translate what follows the Italian term, as no genitive after it does."""
        italian, own = self._context.sentence.italian, self._context.own_words
        has_second = any(italian.word(index) in PREPOSITIONS for index in range(own.stop + 2, own.stop + 4))
        is_rendered_apart = self._german.word_after(compound) in GENITIVE_ARTICLES and not has_second
        return has_modifier(italian, own) and not is_rendered_apart

    def _takes_any_modifier(self, term: TermReading) -> bool:
        """A Mülltonne is a Tonne. But where Landesgericht is listed beside Gericht, Amtsgericht is its rival."""
        has_rival = any(other.text.endswith(term.head.lower()) for other in self._context.terms)
        return not term.names_person and not has_rival

    def _is_noun(self, index: int) -> bool:
        """The first half of Vermögens- und Sachschäden is none."""
        return self._german.words[index][0].isupper() and not self._german.gaps[index + 1].startswith("-")

    def _is_verb(self, part: Part) -> bool:
        return is_verb_or_adjective(self._german, part.word) and infinitive(self._german.words[part.word]) is not None
