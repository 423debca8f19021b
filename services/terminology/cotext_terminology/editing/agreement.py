"""Making the words of a sentence agree with a noun that takes another's place."""

from collections.abc import Iterator

from cotext.api.terminology import Edit
from cotext.language.german.phrases import CONTRACTIONS, Slot, adjective_ending, determiner_for
from cotext_terminology.editing.clauses import RELATIVE_PRONOUNS
from cotext_terminology.editing.doubt import UnsureError, only
from cotext_terminology.editing.noun_phrases import other_noun_phrase
from cotext_terminology.editing.places import Place, slots_without_determiner
from cotext_terminology.editing.pronouns import pronoun_edits
from cotext_terminology.editing.slots import Slots, noun_slots
from cotext_terminology.editing.substitutions import Substitution
from cotext_terminology.editing.words import ADJECTIVE, COMMA, CONJUNCTION, DETERMINER, INVARIANT, JOINS, NOUN

_CONTRACTED = {parts: word for word, parts in CONTRACTIONS.items() if word not in ("aufs", "durchs", "fürs", "ums")}


def agreement_edits(place: Place, new: Substitution) -> list[Edit]:
    """The edits of all words but the term's own."""
    slots = place.phrase.slots
    try:
        edits = _phrase_edits(place, new, slots)
        changes = only([new.gender_changes(slots)])
    except UnsureError:
        slots = place.likely_slots
        edits, changes = _phrase_edits(place, new, slots), only([new.gender_changes(slots)])
    if not changes:
        return edits
    _check_own_phrase(place)
    pronouns = only(tuple(pronoun_edits(place, old, gender)) for old, gender in changes)
    return [*edits, *(_conjunct_edits(place) if edits else ()), *pronouns]


def _phrase_edits(place: Place, new: Substitution, slots: Slots) -> list[Edit]:
    phrase, passage = place.phrase, place.passage
    shared = place.shared_with or phrase
    written = passage.words[shared.determiner].text if shared.determiner else ""
    old = CONTRACTIONS[written][1] if written in CONTRACTIONS else written
    readings = only([new.readings(slots)])
    determiner, ending = only(_agreeing(old, bool(phrase.adjectives), own) for own in readings)
    edits = [edit for index in phrase.adjectives for edit in passage.edit(index, passage.words[index].stem + ending)]
    if determiner == old:
        return edits
    return [*(_inserted(place, written, determiner) if place.shared_with else _changed(place, old, determiner)), *edits]


def _agreeing(determiner: str, has_adjectives: bool, slot: Slot) -> tuple[str, str]:
    return determiner and only([determiner_for(determiner, slot)]), adjective_ending(slot) if has_adjectives else ""


def _changed(place: Place, old: str, new: str) -> list[Edit]:
    """A writer who kept "von dem" apart meant it, and a relative clause wants the full article."""
    passage, index, preposition = place.passage, place.phrase.determiner, place.phrase.preposition
    contracted = _CONTRACTED.get((preposition, new))
    if passage.words[index].text in CONTRACTIONS:
        return passage.edit(index, contracted or f"{preposition} {new}")
    if not contracted or (preposition, old) in _CONTRACTED or new == "das" or _has_relative_clause(place):
        return passage.edit(index, new)
    (_, gap_start), (start, end) = passage.span(index - 1), passage.span(index)
    gap, after = passage.text[gap_start:start], passage.text[end : end + 1]
    if not gap.isspace() or " " not in (gap, after):  # Emphasis or a line break would be lost.
        return passage.edit(index, new)
    return [
        *passage.edit(index - 1, contracted),
        Edit(start, end + 1, "") if after == " " else Edit(gap_start, end, ""),
    ]


def _has_relative_clause(place: Place) -> bool:
    comma, *rest = place.passage.words[place.phrase.head + 1 : place.phrase.head + 3]
    return comma.kind is COMMA and rest[0].text in RELATIVE_PRONOUNS


def _inserted(place: Place, shared: str, new: str) -> list[Edit]:
    """The determiner that the term no longer shares with an earlier noun."""
    if place.shared_with and place.shared_with.adjectives:  # They may describe both nouns.
        raise UnsureError
    preposition = place.phrase.preposition
    written = _CONTRACTED.get((preposition, new), f"{preposition} {new}") if shared in CONTRACTIONS else new
    return [Edit(place.start, place.start, written + " ")]


def _conjunct_edits(place: Place) -> Iterator[Edit]:
    """A later noun that shared the old determiner gets it for itself."""
    passage, phrase, first = place.passage, place.phrase, place.shared_with or place.phrase
    rest = passage.kinds[phrase.head + 1 :]
    start = len(passage.kinds) - len(rest.lstrip(CONJUNCTION + COMMA))
    head = len(passage.kinds) - len(passage.kinds[start:].lstrip(ADJECTIVE + INVARIANT))
    if not first.determiner or rest[0] not in JOINS or passage.words[head].kind is not NOUN:
        return
    second = other_noun_phrase(passage, head)
    shares = phrase.may_be(slots_without_determiner(passage, second, noun_slots(passage.words[head].text)))
    is_list = rest[0] != COMMA or passage.words[head + 1].kind in JOINS
    if shares and is_list:
        if first.adjectives or phrase.adjectives:  # They may describe both nouns.
            raise UnsureError
        yield Edit(*passage.span(start), f"{passage.words[first.determiner].text} {passage.tokens[start]}")


def _check_own_phrase(place: Place) -> None:
    if place.phrase.is_doubtful or _has_earlier_words(place) or _may_have_relative_pronoun(place):
        raise UnsureError


def _has_earlier_words(place: Place) -> bool:
    """Whether words before the phrase may belong to its noun too: der alte oder der neue, der eine."""
    phrase, words = place.phrase, place.passage.words
    index = len(place.passage.kinds[: phrase.start].rstrip(CONJUNCTION)) - 1
    word = words[index]
    if index < phrase.start - 1:
        return word.kind in (DETERMINER, ADJECTIVE) and word.text != "ein" and not word.verb
    is_numeral = word.kind is DETERMINER and words[phrase.start].text in ("eine", "einen")
    return is_numeral and index in place.sentence.phrases and index - place.clause.opening > 1


def _may_have_relative_pronoun(place: Place) -> bool:
    """In "Mieter, die Wohnbeihilfe beziehen", what looks like the article is one."""
    phrase, words = place.phrase, place.passage.words
    if words[phrase.start - 1].kind is not COMMA or words[phrase.determiner].text not in RELATIVE_PRONOUNS:
        return False
    could_be_bare = all(words[index].ending != "en" for index in phrase.adjectives)
    is_listed = words[phrase.head + 1].kind in JOINS
    return could_be_bare and not is_listed and place.clause.may_be_relative and place.clause.opening == phrase.start
