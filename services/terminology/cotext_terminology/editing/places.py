"""Where a noun term stands: its phrase, and the slots that its sentence leaves for it."""

from functools import cached_property

from msgspec.structs import replace

from cotext.language.german.phrases import ARTICLES, CONTRACTIONS, Case
from cotext_terminology.editing.cases import governed_slots, likely_slots
from cotext_terminology.editing.clauses import RELATIVE_PRONOUNS, Clause, Sentence
from cotext_terminology.editing.noun_phrases import NounPhrase, agrees, noun_phrase, other_noun_phrase
from cotext_terminology.editing.passages import Passage
from cotext_terminology.editing.slots import GENITIVE, NO_SLOT, SINGULAR, WITH_ENDING, Slots, in_same_cases
from cotext_terminology.editing.words import ADJECTIVE, ADVERB, COMMA, DETERMINER, JOINS, NOUN, PREPOSITION, VERB

_OPENS_ATTRIBUTE = ("des", "der", "eines", "einer", "von")


class Place:
    """`slots` are those that the term's own form allows. A sentence is only parsed for what the phrase leaves open."""

    def __init__(self, text: str, start: int, end: int, slots: Slots) -> None:
        self.passage = Passage(text, start, end)
        self._sentences: dict[range, Sentence] = {}
        self.phrase = noun_phrase(self.passage, self.passage.term, slots)
        self.shared_with: NounPhrase | None = None
        """The earlier noun whose determiner serves the term too: der Verwahrer oder Verwalter."""
        if not self.phrase.determiner:
            self._look_for_determiner(slots)

    def _look_for_determiner(self, slots: Slots) -> None:
        kind = self.passage.words[self.phrase.start - 1].kind
        if kind in JOINS and not self.phrase.preposition and (first := self._first_conjunct(slots)):
            shared = first.slots & slots_without_determiner(self.passage, self.phrase, slots)
            self.shared_with, self.phrase = first, replace(self.phrase, slots=shared, preposition=first.preposition)
        elif kind in (DETERMINER, ADJECTIVE) or not self.phrase.slots:
            self.phrase = self._with_texts_gender(slots) or self.phrase
        if not self.phrase.determiner and not self.phrase.preposition:
            self.phrase.is_doubtful |= self._follows_unclaimed_article(slots)

    def _follows_unclaimed_article(self, slots: Slots) -> bool:
        """Then a word between them was misread. After a comma, it is a relative pronoun."""
        words = self.passage.words
        index = len(self.passage.kinds[: self.phrase.start].rstrip(ADJECTIVE + ADVERB + VERB)) - 1
        before = words[index - 1 - (words[index - 1].kind is PREPOSITION)]
        is_article = words[index].text in CONTRACTIONS or (words[index].text in ARTICLES and before.kind is not COMMA)
        return is_article and agrees(words[index], slots)

    def _with_texts_gender(self, slots: Slots) -> NounPhrase | None:
        """An article that disagrees knows the old term's gender better than the dictionary, unless it is a pronoun."""
        words = self.passage.words
        for wider in (SINGULAR & in_same_cases(slots & SINGULAR), SINGULAR if slots & SINGULAR else NO_SLOT):
            phrase = noun_phrase(self.passage, self.passage.term, wider)
            text = words[phrase.determiner].text
            may_be_pronoun = text in RELATIVE_PRONOUNS and words[phrase.start - 1].kind in JOINS
            phrase.is_doubtful |= words[phrase.start - 1].kind is DETERMINER  # des einen Teils
            if (text in ARTICLES or text in CONTRACTIONS) and not may_be_pronoun:
                return phrase
        return None

    def _first_conjunct(self, slots: Slots) -> NounPhrase | None:
        words, index = self.passage.words, self.phrase.start - 1
        own = slots_without_determiner(self.passage, self.phrase, slots)
        while words[index].kind in JOINS:
            index -= 1
            if words[index].kind is not NOUN:
                continue
            first = other_noun_phrase(self.passage, index)
            # In "auf Antrag der Partei oder Anordnung des Richters", the term is joined to Antrag.
            is_attribute = words[first.start - 1].kind is NOUN and first.may_be(GENITIVE) and not first.preposition
            if first.determiner:
                has_own_attribute = words[self.phrase.head + 1].text in _OPENS_ATTRIBUTE
                return first if first.may_be(own) and not (is_attribute and has_own_attribute) else None
            index = first.start - (words[first.start].kind is not PREPOSITION)
        return None

    def sentence_of(self, index: int) -> Sentence:
        indexes = self.passage.sentence(index)
        if indexes not in self._sentences:
            self._sentences[indexes] = Sentence(self.passage, indexes, self.phrase)
        return self._sentences[indexes]

    @property
    def sentence(self) -> Sentence:
        return self.sentence_of(self.phrase.head)

    @property
    def clause(self) -> Clause:
        return self.sentence.clause_of(self.phrase.head)

    @cached_property
    def likely_slots(self) -> Slots:
        return governed_slots(self.phrase) if self.phrase.preposition else likely_slots(self.sentence, self.phrase)

    @property
    def cases(self) -> frozenset[Case]:
        return frozenset(slot.case for slot in self.likely_slots)

    @property
    def start(self) -> int:
        """Where the phrase starts in the text, with its preposition."""
        return self.passage.span(self.phrase.start)[0]

    def repeats_term(self, index: int) -> bool:
        term, token = self.passage.tokens[self.phrase.head], self.passage.tokens[index]
        return token == term or (token[:3] == term[:3] and _without_genitive(token) == _without_genitive(term))


def slots_without_determiner(passage: Passage, phrase: NounPhrase, slots: Slots) -> Slots:
    """Those of a noun's `slots` that its adjectives allow after any determiner."""
    return slots.intersection(*(WITH_ENDING[passage.words[index].ending] for index in phrase.adjectives))


def _without_genitive(noun: str) -> str:
    return noun.removesuffix("es") if noun.endswith("es") else noun.removesuffix("s")
