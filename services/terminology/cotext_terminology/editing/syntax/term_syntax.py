"""Where a noun term stands: its phrase, and the slots that its sentence leaves for it."""

from functools import cached_property

from msgspec.structs import replace

from cotext.language.german.function_words import RELATIVE_PRONOUNS
from cotext.language.german.phrases import ARTICLES, CONTRACTIONS, Case
from cotext_terminology.editing.syntax.arguments import is_passive
from cotext_terminology.editing.syntax.cases import governed_slots, likely_slots
from cotext_terminology.editing.syntax.clauses import Clause, ParsedSentence
from cotext_terminology.editing.syntax.noun_phrases import NounPhrase, agrees, noun_phrase, other_noun_phrase
from cotext_terminology.editing.syntax.slots import GENITIVE, NO_SLOT, SINGULAR, WITH_ENDING, Slots, in_same_cases
from cotext_terminology.editing.syntax.windows import TokenWindow
from cotext_terminology.editing.syntax.words import ADJECTIVE, ADVERB, COMMA, DETERMINER, JOINS, NOUN, PREPOSITION, VERB

_OPENS_ATTRIBUTE = ("des", "der", "eines", "einer", "von")


class TermSyntax:
    """`slots` are those that the term's own form allows. A sentence is only parsed for what the phrase leaves open."""

    def __init__(self, text: str, start: int, end: int, slots: Slots) -> None:
        self.window = TokenWindow(text, start, end)
        self._sentences: dict[range, ParsedSentence] = {}
        self.phrase = noun_phrase(self.window, self.window.term, slots)
        self.shared_with: NounPhrase | None = None
        """The earlier noun whose determiner serves the term too: der Verwahrer oder Verwalter."""
        if not self.phrase.determiner:
            self._look_for_determiner(slots)

    def _look_for_determiner(self, slots: Slots) -> None:
        kind = self.window.words[self.phrase.start - 1].kind
        if kind in JOINS and not self.phrase.preposition and (first := self._first_conjunct(slots)):
            shared = first.slots & slots_without_determiner(self.window, self.phrase, slots)
            self.shared_with, self.phrase = first, replace(self.phrase, slots=shared, preposition=first.preposition)
        elif kind in (DETERMINER, ADJECTIVE) or not self.phrase.slots:
            self.phrase = self._with_texts_gender(slots) or self.phrase
        if not self.phrase.determiner and not self.phrase.preposition:
            self.phrase.is_doubtful |= self._follows_unclaimed_article(slots)

    def _follows_unclaimed_article(self, slots: Slots) -> bool:
        """Whether an article with no noun precedes, so that a word was misread. After a comma, it is a pronoun."""
        words = self.window.words
        index = len(self.window.kinds[: self.phrase.start].rstrip(ADJECTIVE + ADVERB + VERB)) - 1
        before = words[index - 1 - (words[index - 1].kind is PREPOSITION)]
        is_article = words[index].text in CONTRACTIONS or (words[index].text in ARTICLES and before.kind is not COMMA)
        return is_article and agrees(words[index], slots)

    def _with_texts_gender(self, slots: Slots) -> NounPhrase | None:
        """An article that disagrees knows the old term's gender better than the dictionary, unless it is a pronoun."""
        words = self.window.words
        for wider in (SINGULAR & in_same_cases(slots & SINGULAR), SINGULAR if slots & SINGULAR else NO_SLOT):
            phrase = noun_phrase(self.window, self.window.term, wider)
            text = words[phrase.determiner].text
            may_be_pronoun = text in RELATIVE_PRONOUNS and words[phrase.start - 1].kind in JOINS
            if words[phrase.start - 1].kind is DETERMINER:  # In "der einen Partei", it is no article.
                phrase.slots = NO_SLOT
            if (text in ARTICLES or text in CONTRACTIONS) and not may_be_pronoun:
                return phrase
        return None

    def _first_conjunct(self, slots: Slots) -> NounPhrase | None:
        words, index = self.window.words, self.phrase.start - 1
        own = slots_without_determiner(self.window, self.phrase, slots)
        while words[index].kind in JOINS:
            index -= 1
            if words[index].kind is not NOUN:
                continue
            first = other_noun_phrase(self.window, index)
            # In "auf Antrag der Partei oder Anordnung des Richters", the term is joined to Antrag.
            is_attribute = words[first.start - 1].kind is NOUN and first.may_be(GENITIVE) and not first.preposition
            if first.determiner:
                has_own_attribute = words[self.phrase.head + 1].text in _OPENS_ATTRIBUTE
                return first if first.may_be(own) and not (is_attribute and has_own_attribute) else None
            index = first.start - (words[first.start].kind is not PREPOSITION)
        return None

    def sentence_of(self, index: int) -> ParsedSentence:
        indexes = self.window.sentence(index)
        if indexes not in self._sentences:
            self._sentences[indexes] = ParsedSentence(self.window, indexes, self.phrase)
        return self._sentences[indexes]

    @property
    def sentence(self) -> ParsedSentence:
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
    def is_passive(self) -> bool:
        return is_passive(self.sentence, self.clause)

    @property
    def start(self) -> int:
        """Where the phrase starts in the text, with its preposition."""
        return self.window.span(self.phrase.start)[0]

    def repeats_term(self, index: int) -> bool:
        term, token = self.window.tokens[self.phrase.head], self.window.tokens[index]
        return token == term or (token[:3] == term[:3] and _without_genitive(token) == _without_genitive(term))


def slots_without_determiner(window: TokenWindow, phrase: NounPhrase, slots: Slots) -> Slots:
    """Those of a noun's `slots` that its adjectives allow after any determiner."""
    return slots.intersection(*(WITH_ENDING[window.words[index].ending] for index in phrase.adjectives))


def _without_genitive(noun: str) -> str:
    return noun.removesuffix("es") if noun.endswith("es") else noun.removesuffix("s")
