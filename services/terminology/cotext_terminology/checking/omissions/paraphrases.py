"""German that has a term's stems in another shape: as a verb, in a compound, as a phrase, or for either sex."""

from collections import defaultdict
from collections.abc import Iterator
from enum import IntEnum, auto
from typing import NamedTuple

from cotext.language.german.derivation import infinitive, stem
from cotext.language.german.phrases import ARTICLES, adjective_stem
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
from cotext_terminology.checking.termhood import has_modifier, is_complement

# How many other words may lie among those of a term.
MOST_WORDS_IN_PHRASE = 4
MOST_WORDS_IN_CLAUSE = 15
LONGEST_ENDING = 3


class Likeness(IntEnum):
    PARTIAL = auto()
    """It may be right, unless another noun stands in the term's place."""
    CLOSE = auto()
    """It may be right, or a slip."""
    EQUIVALENT = auto()


class Paraphrase(NamedTuple):
    likeness: Likeness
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


class _Search:
    def __init__(self, context: OmissionContext) -> None:
        self._context, self._german = context, context.sentence.german
        self._parts: dict[str, list[Part]] = defaultdict(list)
        for word in context.spare_words:
            for part in parts_at(self._german, word):
                self._parts[stem(part.lemma)].append(part)

    def of(self, term: TermReading) -> Iterator[Paraphrase]:
        heads = list(self._heads(term))
        for head in heads if len({head.word for head in heads}) > self._context.relatives else ():
            others = [self._nearest(wanted, term, head) for wanted in term.stems - {stem(term.head)}]
            candidate = _Candidate(term, head, list(filter(None, others)))
            if all(others) and (likeness := self._likeness(candidate)):
                yield Paraphrase(likeness, self._context.quote(candidate.words[0], candidate.words[-1]))
        if verb := self._verb_for_modifier(term):
            yield Paraphrase(Likeness.PARTIAL, self._context.quote(verb.word, verb.word))

    def _heads(self, term: TermReading) -> Iterator[Part]:
        """A Bußgeld is no Geldbuße: no other part of the term follows its head."""
        yield from (part for part in self._parts[stem(term.head)] if term.stems.isdisjoint(part.after))
        if not term.names_person:  # A verb made from a noun takes a prefix: beantragen, verpfänden.
            prefixed = (part for prefix in ("be", "ver") for part in self._parts[prefix + stem(term.head)])
            yield from filter(self._is_verb, prefixed)

    def _nearest(self, wanted: str, term: TermReading, head: Part) -> Part | None:
        """It stands before the head in one word, or ends another word."""
        parts = (
            part
            for part in self._parts[wanted]
            if (wanted in head.before if part.word == head.word else term.stems.issuperset(part.after))
        )
        return min(parts, key=lambda part: (abs(part.word - head.word), len(part.before)), default=None)

    def _likeness(self, candidate: _Candidate) -> Likeness | None:
        first, last = candidate.words[0], candidate.words[-1]
        among = [index for index in range(first, last) if index not in candidate.words]
        if any(self._german.mark_before(index + 1) not in ("", "-") for index in range(first, last)):
            return None
        if self._is_verb(candidate.head):
            return self._as_verb(candidate) if len(among) <= MOST_WORDS_IN_CLAUSE else None
        if len(among) > MOST_WORDS_IN_PHRASE or any(self._german.words[index][0].isupper() for index in among):
            return None
        if is_verb_or_adjective(self._german, candidate.head.word):
            return self._as_verb(candidate)
        return None if first < last and self._context.is_one_term(first, last) else self._as_noun(candidate)

    def _as_verb(self, candidate: _Candidate) -> Likeness | None:
        """A person needs a participle, the noun's own adjective or a relative clause: wer den Antrag stellt."""
        term, word = candidate.term, adjective_stem(self._german.word(candidate.head.word))
        if any(candidate.extra(part.before) for part in candidate.others if part.word != candidate.head.word):
            return None
        describes_person = word.endswith("nd") or fold(word).endswith(adjective_stem(fold(term.head)))
        earlier = map(self._german.word, range(candidate.head.word - MOST_WORDS_IN_CLAUSE, candidate.head.word))
        is_right = not term.names_person or describes_person or not {"wer", "person", "personen"}.isdisjoint(earlier)
        return Likeness.EQUIVALENT if is_right else None

    def _as_noun(self, candidate: _Candidate) -> Likeness | None:
        term, head, others = candidate
        italian, own = self._context.sentence.italian, self._context.own_words
        modified = {part.word for part in (head, *others) if candidate.extra(part.before)}
        if term.names_person and NEUTRAL_HEADS.intersection(head.after[:1]):
            return Likeness.EQUIVALENT
        if len(modified) > 1 or (head.after and term.names_person and not is_complement(italian, own)):
            return None
        if not self._is_same_noun(term, head) and (term.names_person or not head.after):
            return Likeness.CLOSE if term.names_person == names_person(head.lemma) else None
        # Bankbürgschaft is a fideiussione bancaria, while a Staatsanwalt is no kind of avvocato.
        if modified and (not has_modifier(italian, own) or any(map(self._context.is_in_term, modified))):
            return Likeness.CLOSE
        return Likeness.CLOSE if not modified and self._alters_term(candidate) else Likeness.EQUIVALENT

    def _is_same_noun(self, term: TermReading, head: Part) -> bool:
        """Or else its infinitive, its participle or its collective: die Antragstellenden, die Volksanwaltschaft."""
        noun = fold(head.lemma)
        if noun == fold(term.head) or noun == infinitive(noun):
            return True
        if not term.names_person:
            return adjective_stem(noun) == adjective_stem(fold(term.head)) and not names_person(head.lemma)
        is_collective = noun.endswith(("ung", "ion")) and self._german.word_before(head.word) in ARTICLES
        return is_collective or adjective_stem(noun).endswith(("nd", "schaft", "in", "inn")) or names_person(head.lemma)

    def _alters_term(self, candidate: _Candidate) -> bool:
        """By an adjective, as in soziale Bindung, or by another joint than -s-, as in Sicherheitsmaßnahme."""
        term, head, others = candidate
        if len(candidate.words) > 1:
            apart = (part for part in others if part.word != head.word and stem(part.lemma) not in term.attributes)
            return any(part.word < head.word or self._german.words[part.word].islower() for part in apart)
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

    def _is_verb(self, part: Part) -> bool:
        return is_verb_or_adjective(self._german, part.word) and infinitive(self._german.words[part.word]) is not None
