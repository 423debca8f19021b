"""Making the words of a sentence agree with a noun that takes another's place."""

from collections.abc import Iterator
from functools import cached_property

from cotext.api.terminology import Edit
from cotext.language.german.phrases import CONTRACTIONS, Case, Slot, adjective_ending, determiner_for
from cotext_terminology.editing.cases import GENITIVE, likely_slots
from cotext_terminology.editing.clauses import Order, Sentence, is_relative
from cotext_terminology.editing.doubt import UnsureError, only
from cotext_terminology.editing.noun_phrases import NounPhrase, noun_phrase, other_noun_phrase
from cotext_terminology.editing.passages import Passage
from cotext_terminology.editing.pronouns import Referrers
from cotext_terminology.editing.slots import AGREEING, BARE, PLURAL, SINGULAR, Slots, cases_of
from cotext_terminology.editing.substitutions import Substitution
from cotext_terminology.editing.words import Kind

_CONTRACTED = {parts: word for word, parts in CONTRACTIONS.items() if word not in ("aufs", "durchs", "fürs", "ums")}
_JOINS = (Kind.CONJUNCTION, Kind.COMMA)


class Place:
    """Where a noun term stands in its sentence. The sentence is only parsed for what the phrase leaves open."""

    def __init__(self, passage: Passage, slots: Slots) -> None:
        self._passage, self._words = passage, passage.words
        self.phrase = self._phrase(slots)

    def _phrase(self, slots: Slots) -> NounPhrase:
        passage = self._passage
        phrase = noun_phrase(passage, passage.term, slots)
        before = self._words[phrase.start - 1]
        if not phrase.determiner and before.kind in (Kind.DETERMINER, Kind.ADJECTIVE) or not phrase.slots:
            # The text knows the old term's gender better than the dictionary does.
            any_gender = frozenset(slot._replace(agreement=each) for slot in slots & SINGULAR for each in "mfn")
            wider = noun_phrase(passage, passage.term, any_gender)
            opens_clause = self._words[wider.start - 1].kind is Kind.COMMA and is_relative(before)
            if wider.slots and wider.determiner and not opens_clause and before.text not in ("ihr", "dieser", "diese"):
                return wider
        return phrase if phrase.determiner else self._with_shared_determiner(phrase, slots)

    def _with_shared_determiner(self, phrase: NounPhrase, slots: Slots) -> NounPhrase:
        """In "der Verwahrer oder Verwalter", the second noun has the slots of the first."""
        self._sharing: NounPhrase | None = None
        near = phrase.adjectives[0] if phrase.adjectives else phrase.head
        index = near - 1
        if phrase.preposition or self._words[index].kind not in _JOINS:
            return phrase
        while self._words[index].kind in _JOINS:
            index -= 1
        while self._words[index].kind is Kind.NOUN:
            first = other_noun_phrase(self._passage, index)
            shared = first.slots & slots & noun_phrase_slots(self._passage, phrase, slots)
            is_attribute = self._words[first.start - 1].kind is Kind.NOUN and not first.preposition
            if (
                first.determiner
                and shared
                and not (is_attribute and first.slots & GENITIVE and phrase.slots and self._heads_attribute(phrase))
            ):
                self._sharing = first
                return phrase._replace(slots=shared, preposition=first.preposition, start=near)
            if first.determiner or first.preposition or self._words[first.start - 1].kind not in _JOINS:
                break
            index = first.start - 2
        return phrase

    def _heads_attribute(self, phrase: NounPhrase) -> bool:
        return self._words[phrase.head + 1].text in ("des", "der", "eines", "einer", "von")

    @cached_property
    def _sentence(self) -> Sentence:
        return Sentence(self._passage, self._passage.sentence(self.phrase.head), self.phrase)

    @cached_property
    def _likely_slots(self) -> Slots:
        return likely_slots(self._sentence, self.phrase)

    @property
    def cases(self) -> frozenset[Case]:
        return cases_of(self._likely_slots)

    @property
    def start(self) -> int:
        """Where the phrase starts in the text, with its preposition."""
        return self._passage.span(self.phrase.start)[0]

    def form(self, new: Substitution) -> tuple[str, ...]:
        """The new term's words."""
        try:
            return only(form and form.words for form in map(new.form, self.phrase.slots))
        except UnsureError:
            return only(form and form.words for form in map(new.form, self._likely_slots))

    def changes_gender(self, new: Substitution) -> bool:
        forms = [(slot, new.form(slot)) for slot in self.phrase.slots & SINGULAR - BARE]
        return bool(forms) and all(form is not None and slot.agreement not in form.agreements for slot, form in forms)

    def edits(self, new: Substitution) -> list[Edit]:
        """The edits of all words but the term's own."""
        try:
            old, own, edits = self._phrase_edits(new, self.phrase.slots)
        except UnsureError:
            old, own, edits = self._phrase_edits(new, self._likely_slots)
        if old == PLURAL or not old:
            self._check_partitive(new)
        if own == {old} or not old:
            return edits
        self._check_context()
        referrers = Referrers(self._passage, self.phrase, self._sentence, old)
        return [*edits, *self._conjunct_edits(edits), *only(tuple(referrers.edits(gender)) for gender in own)]

    def _phrase_edits(self, new: Substitution, slots: Slots) -> tuple[str, set[str], list[Edit]]:
        """The old agreement, if it changes, the new genders, and the edits of the determiner and the adjectives."""
        readings = [
            (slot, slot._replace(agreement=agreement))
            for slot in slots
            for agreement in only([new.form(slot)]).agreements
        ]
        edits = only(tuple(self._agreeing(slot, own)) for slot, own in readings)
        changing = [(slot.agreement, own.agreement) for slot, own in readings if slot.agreement != own.agreement]
        olds = {old for old, _ in changing}
        old = min(olds, default="") if olds <= {"m", "n"} else only(olds)
        return old, {own for _, own in changing}, list(edits)

    def _agreeing(self, slot: Slot, own: Slot) -> Iterator[Edit]:
        if slot == own:
            return
        phrase = self.phrase
        if phrase.determiner:
            yield from self._determiner_edits(own)
        elif self._sharing:
            yield from self._own_determiner(self._sharing, slot, own)
        for index in phrase.adjectives:
            word = self._words[index]
            yield from self._passage.edit(index, word.text.lower().removesuffix(word.ending) + adjective_ending(own))

    def _determiner_edits(self, slot: Slot) -> list[Edit]:
        passage, index, preposition = self._passage, self.phrase.determiner, self.phrase.preposition
        written = self._words[index].text
        old = CONTRACTIONS[written][1] if written in CONTRACTIONS else written
        new = only([determiner_for(old, slot)])
        if new == old:
            return []
        contracted = _CONTRACTED.get((preposition, new))
        if written in CONTRACTIONS:
            return passage.edit(index, contracted or f"{preposition} {new}")
        (_, gap_start), (start, end) = passage.span(index - 1), passage.span(index)
        stays_apart = (preposition, old) in _CONTRACTED or self._has_relative_clause() or new == "das"
        gap, after = passage.text[gap_start:start], passage.text[end : end + 1]
        if not contracted or stays_apart or not gap.isspace() or " " not in (gap, after):
            return passage.edit(index, new)
        deletion = Edit(start, end + 1, "") if after == " " else Edit(gap_start, end, "")
        return [*passage.edit(index - 1, contracted), deletion]

    def _has_relative_clause(self) -> bool:
        head = self.phrase.head
        return self._words[head + 1].kind is Kind.COMMA and is_relative(self._words[head + 2])

    def _own_determiner(self, first: NounPhrase, slot: Slot, own: Slot) -> list[Edit]:
        """The determiner that the term no longer shares, as an insertion before its phrase."""
        written = self._words[first.determiner].text
        old = CONTRACTIONS[written][1] if written in CONTRACTIONS else written
        new = only([determiner_for(old, own)])
        if new == old:
            return []
        if first.adjectives:  # They may describe both nouns.
            raise UnsureError
        if written in CONTRACTIONS:
            new = _CONTRACTED.get((first.preposition, new), f"{first.preposition} {new}")
        start, _ = self._passage.span(self.phrase.start)
        return [Edit(start, start, new + " ")]

    def _conjunct_edits(self, edits: list[Edit]) -> list[Edit]:
        """A noun that shared the old determiner gets it for itself."""
        phrase, words, sentence = self.phrase, self._words, self._sentence
        first = phrase if phrase.determiner else self._sharing
        index = phrase.head + 1
        if not edits or words[index].kind not in _JOINS:
            return []
        while words[index].kind in _JOINS:
            index += 1
        head = next(
            (each for each in range(index, len(words)) if words[each].kind not in (Kind.ADJECTIVE, Kind.INVARIANT)),
            index,
        )
        if (
            words[head].kind is not Kind.NOUN
            or sentence.clause_of[head].order is Order.INFINITIVE
            and sentence.clause_of[head] is not sentence.clause_of[phrase.head]
        ):
            return []
        second = other_noun_phrase(self._passage, head)
        if not first or not noun_phrase_slots(self._passage, second, None) & phrase.slots:
            return []
        if phrase.adjectives or first.adjectives:
            raise UnsureError
        start, end = self._passage.span(index)
        return [Edit(start, end, f"{words[first.determiner].text} {self._passage.tokens[index]}")]

    def _check_context(self) -> None:
        """Words before the phrase may belong to its noun as well: der alte oder der neue Vertrag."""
        phrase, words = self.phrase, self._words
        index = phrase.start - 1
        while words[index].kind is Kind.CONJUNCTION:
            index -= 1
        is_elliptic = index < phrase.start - 1 and words[index].kind in (Kind.DETERMINER, Kind.ADJECTIVE)
        if phrase.is_doubtful or (is_elliptic and index not in self._sentence.clause_of[index].verbs):
            raise UnsureError
        clause = self._sentence.clause_of[phrase.head]
        opens = (
            phrase.determiner and clause.is_subordinate and phrase.start <= clause.indexes[clause.follows_conjunction]
        )
        if opens and is_relative(words[phrase.determiner]) and self._may_be_relative():
            raise UnsureError

    def _may_be_relative(self) -> bool:
        """In "Mieter, die Wohnbeihilfe beziehen", what looks like an article is a pronoun."""
        phrase = self.phrase
        is_strong = (
            all(self._words[index].ending == "e" for index in phrase.adjectives)
            or phrase.adjectives[0] > phrase.determiner + 1
            and self._words[phrase.adjectives[0]].ending != "en"
        )
        return (
            is_strong
            and self._words[phrase.start - 1].kind is Kind.COMMA
            and self._words[phrase.head + 1].kind not in _JOINS
        )

    def _check_partitive(self, new: Substitution) -> None:
        """In "einer der Verträge", the first word has the gender of the plural."""
        index = self.phrase.start - 1
        word = self._words[index]
        is_partitive = word.kind is Kind.DETERMINER and word.text.startswith(("ein", "jed", "kein", "welch", "jen"))
        is_partitive |= word.kind is Kind.ADJECTIVE and self._words[index - 1].kind is Kind.DETERMINER
        if is_partitive and self.phrase.slots & AGREEING[PLURAL] and not new.keeps_gender:
            raise UnsureError


def noun_phrase_slots(passage: Passage, phrase: NounPhrase, slots: Slots | None) -> Slots:
    """The slots that a phrase's noun and adjectives allow after any determiner."""
    from cotext_terminology.editing.slots import WITH_ENDING, noun_slots

    allowed = noun_slots(passage.words[phrase.head].text) if slots is None else slots
    return allowed.intersection(*(WITH_ENDING[passage.words[index].ending] for index in phrase.adjectives))
