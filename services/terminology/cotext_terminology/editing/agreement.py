"""Making the words of a sentence agree with a noun that takes another's place."""

from collections.abc import Iterator
from functools import lru_cache

from cotext.api.terminology import Edit
from cotext.language.german.function_words import RELATIVE_PRONOUNS
from cotext.language.german.phrases import CONTRACTIONS, adjective_ending, determiner_for
from cotext_terminology.editing.pronouns import pronoun_edits
from cotext_terminology.editing.substitutions import Substitution
from cotext_terminology.editing.syntax.noun_phrases import other_noun_phrase
from cotext_terminology.editing.syntax.slots import BARE, GENITIVE, Slots, noun_slots
from cotext_terminology.editing.syntax.term_syntax import TermSyntax, slots_without_determiner
from cotext_terminology.editing.syntax.words import ADJECTIVE, COMMA, CONJUNCTION, DETERMINER, INVARIANT, JOINS, NOUN
from cotext_terminology.editing.unanimity import UnsureError, unanimous

_CONTRACTED = {parts: word for word, parts in CONTRACTIONS.items() if word not in ("aufs", "durchs", "fürs", "ums")}


def agreement_edits(syntax: TermSyntax, new: Substitution) -> list[Edit]:
    """The edits of all words but the term's own."""
    slots = syntax.phrase.slots
    try:
        edits = _phrase_edits(syntax, new, slots)
        changes = unanimous([new.gender_changes(slots)])
    except UnsureError:
        slots = syntax.likely_slots
        edits, changes = _phrase_edits(syntax, new, slots), unanimous([new.gender_changes(slots)])
    if not changes:
        return edits
    _check_own_phrase(syntax)
    pronouns = unanimous([tuple(pronoun_edits(syntax, old, gender)) for old, gender in changes])
    return [*edits, *(_conjunct_edits(syntax) if edits else ()), *pronouns]


def _phrase_edits(syntax: TermSyntax, new: Substitution, slots: Slots) -> list[Edit]:
    phrase, window = syntax.phrase, syntax.window
    shared = syntax.shared_with or phrase
    written = window.words[shared.determiner].text if shared.determiner else ""
    old = CONTRACTIONS[written][1] if written in CONTRACTIONS else written
    determiner, ending = _agreeing(old, bool(phrase.adjectives), new.readings(slots))
    edits = [edit for index in phrase.adjectives for edit in window.edit(index, window.words[index].stem + ending)]
    if determiner == old:
        return edits
    return [
        *(_inserted(syntax, written, determiner) if syntax.shared_with else _changed(syntax, old, determiner)),
        *edits,
    ]


@lru_cache(maxsize=2**12)
def _agreeing(determiner: str, has_adjectives: bool, slots: Slots | None) -> tuple[str, str]:
    """The form of the determiner, and the ending of the adjectives, that all the slots ask for."""
    if not slots:
        raise UnsureError
    form = unanimous(determiner_for(determiner, slot) for slot in slots) if determiner else ""
    return form, unanimous(map(adjective_ending, slots)) if has_adjectives else ""


def _changed(syntax: TermSyntax, old: str, new: str) -> list[Edit]:
    """A writer who kept "von dem" apart meant it, and a relative clause wants the full article."""
    window, index, preposition = syntax.window, syntax.phrase.determiner, syntax.phrase.preposition
    contracted = _CONTRACTED.get((preposition, new))
    if window.words[index].text in CONTRACTIONS:
        return window.edit(index, contracted or f"{preposition} {new}")
    if not contracted or (preposition, old) in _CONTRACTED or new == "das" or _has_relative_clause(syntax):
        return window.edit(index, new)
    (_, gap_start), (start, end) = window.span(index - 1), window.span(index)
    gap, after = window.text[gap_start:start], window.text[end : end + 1]
    if not gap.isspace() or " " not in (gap, after):  # Emphasis or a line break would be lost.
        return window.edit(index, new)
    return [
        *window.edit(index - 1, contracted),
        Edit(start, end + 1, "") if after == " " else Edit(gap_start, end, ""),
    ]


def _has_relative_clause(syntax: TermSyntax) -> bool:
    comma, *rest = syntax.window.words[syntax.phrase.head + 1 : syntax.phrase.head + 3]
    return comma.kind is COMMA and rest[0].text in RELATIVE_PRONOUNS


def _inserted(syntax: TermSyntax, shared: str, new: str) -> list[Edit]:
    """The determiner that the term no longer shares with an earlier noun."""
    if syntax.shared_with and syntax.shared_with.adjectives:  # They may describe both nouns.
        raise UnsureError
    preposition = syntax.phrase.preposition
    written = _CONTRACTED.get((preposition, new), f"{preposition} {new}") if shared in CONTRACTIONS else new
    return [Edit(syntax.start, syntax.start, written + " ")]


def _conjunct_edits(syntax: TermSyntax) -> Iterator[Edit]:
    """A later noun that shared the old determiner gets it for itself."""
    window, phrase, first = syntax.window, syntax.phrase, syntax.shared_with or syntax.phrase
    rest = window.kinds[phrase.head + 1 :]
    if not first.determiner or rest[0] not in JOINS:
        return
    start = len(window.kinds) - len(rest.lstrip(CONJUNCTION + COMMA))
    head = len(window.kinds) - len(window.kinds[start:].lstrip(ADJECTIVE + INVARIANT))
    if window.words[head].kind is not NOUN:
        return
    second = other_noun_phrase(window, head)
    shares = phrase.may_be(slots_without_determiner(window, second, noun_slots(window.words[head].text)))
    is_list = rest[0] != COMMA or window.words[head + 1].kind in JOINS
    if shares and is_list:
        if first.adjectives or phrase.adjectives:  # They may describe both nouns.
            raise UnsureError
        yield Edit(*window.span(start), f"{window.words[first.determiner].text} {window.tokens[start]}")


def _check_own_phrase(syntax: TermSyntax) -> None:
    phrase = syntax.phrase
    is_name = phrase.is_noun_alone and not phrase.preposition and phrase.must_be(GENITIVE & BARE)  # die Lage Tirols
    if phrase.is_doubtful or is_name or _has_earlier_words(syntax) or _may_have_relative_pronoun(syntax):
        raise UnsureError


def _has_earlier_words(syntax: TermSyntax) -> bool:
    """Whether words before the phrase may belong to its noun too: der alte oder der neue, der eine."""
    phrase, words = syntax.phrase, syntax.window.words
    index = len(syntax.window.kinds[: phrase.start].rstrip(CONJUNCTION)) - 1
    word = words[index]
    if index < phrase.start - 1:
        return word.kind in (DETERMINER, ADJECTIVE) and word.text != "ein" and not word.verb
    is_numeral = word.kind is DETERMINER and words[phrase.start].text in ("eine", "einen")
    return is_numeral and index in syntax.sentence.phrases and index - syntax.clause.opening > 1


def _may_have_relative_pronoun(syntax: TermSyntax) -> bool:
    """In "Mieter, die Wohnbeihilfe beziehen", what looks like the article is one."""
    phrase, words = syntax.phrase, syntax.window.words
    if words[phrase.start - 1].kind is not COMMA or words[phrase.determiner].text not in RELATIVE_PRONOUNS:
        return False
    could_be_bare = all(words[index].ending != "en" for index in phrase.adjectives)
    is_listed = words[phrase.head + 1].kind in JOINS
    return could_be_bare and not is_listed and syntax.clause.may_be_relative and syntax.clause.opening == phrase.start
