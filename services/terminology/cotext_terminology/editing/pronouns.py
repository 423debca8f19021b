"""Which anaphors refer to a term. One does if no other noun can be meant, and is left alone if another is likelier."""

from collections.abc import Iterator

from cotext.api.terminology import Edit
from cotext_terminology.editing.anaphors import POSSESSIVES, Anaphor, AnaphorKind, anaphor_at, candidates
from cotext_terminology.editing.antecedents import (
    belongs_to,
    competitors_of,
    has_other_antecedent,
    is_coargument,
    is_prominent,
)
from cotext_terminology.editing.persons import names_person
from cotext_terminology.editing.syntax.clauses import Clause, Order
from cotext_terminology.editing.syntax.noun_phrases import NounPhrase
from cotext_terminology.editing.syntax.slots import AGREEING, NOMINATIVE
from cotext_terminology.editing.syntax.term_syntax import TermSyntax
from cotext_terminology.editing.syntax.words import COMMA, CONJUNCTION, NOUN, PREPOSITION
from cotext_terminology.editing.unanimity import UnsureError


def pronoun_edits(syntax: TermSyntax, old: str, new: str) -> Iterator[Edit]:
    """In the term's sentence and the next, up to where the term is repeated: the rest is that finding's to change."""
    window, head = syntax.window, syntax.phrase.head
    own = window.sentence(head)
    stop = max(window.sentence(min(own.stop + 1, len(window.words) - 1)).stop, own.stop)
    for index in candidates(window, own, stop, old, new):
        if index < head and not _may_anticipate(syntax, index, old):
            continue
        if any(syntax.repeats_term(each) for each in range(head + 1, index)):
            return
        anaphor = anaphor_at(syntax.sentence_of(index), index, old)
        if anaphor is None:
            continue
        if old not in (agreements := anaphor.agreements(old)):
            _check_other_antecedent(syntax, anaphor, agreements)
        elif _refers(syntax, anaphor, old, agreements):
            yield from window.edit(index, anaphor.form(old, new))
        elif head < index < own.stop and not has_other_antecedent(syntax, anaphor, agreements):
            raise UnsureError


def _check_other_antecedent(syntax: TermSyntax, anaphor: Anaphor, agreements: set[str]) -> None:
    """A relative pronoun right after the term that agrees with no noun has had its case misread."""
    is_next = anaphor.kind is AnaphorKind.RELATIVE and anaphor.clause.opening == syntax.phrase.head + 2
    if is_next and not competitors_of(syntax, anaphor, agreements):
        raise UnsureError


def _may_anticipate(syntax: TermSyntax, index: int, gender: str) -> bool:
    """Zu seiner Gültigkeit bedarf der Vertrag der Schriftform."""
    phrase = syntax.phrase
    is_possessive = syntax.window.words[index].text.startswith(POSSESSIVES[gender])
    is_in_clause = COMMA not in syntax.window.kinds[index : phrase.start]
    if not (is_possessive and is_in_clause and index < phrase.start and phrase.may_be(NOMINATIVE)):
        return False
    return index in syntax.clause.indexes and index in syntax.sentence.inside and syntax.likely_slots <= NOMINATIVE


def _refers(syntax: TermSyntax, anaphor: Anaphor, gender: str, agreements: set[str]) -> bool:
    competitors = competitors_of(syntax, anaphor, agreements)
    if anaphor.kind is AnaphorKind.RELATIVE:
        host = _host(anaphor.clause)
        if host is None or syntax.phrase.head not in host.indexes:
            return False
        return _is_nearest(syntax, anaphor, [phrase for phrase in competitors if phrase.head in host.indexes])
    if anaphor.kind in (AnaphorKind.DEMONSTRATIVE, AnaphorKind.ELLIPSIS):
        later = (each for each in competitors if each.head > syntax.phrase.head)
        if agreements >= {"m", "f"} and {each.may_be(AGREEING[gender]) for each in later} == {False}:
            raise UnsureError  # Dieser is a masculine subject or a feminine object.
        return _is_nearest(syntax, anaphor, competitors)
    return not is_coargument(syntax, anaphor, syntax.phrase) and _is_most_prominent(
        syntax, anaphor, gender, competitors
    )


def _is_nearest(syntax: TermSyntax, anaphor: Anaphor, competitors: list[NounPhrase]) -> bool:
    """In "die Kopie der Verordnung, die", either noun can be meant."""
    own, sentence, is_relative = syntax.phrase, syntax.sentence, anaphor.kind is AnaphorKind.RELATIVE
    later = [phrase for phrase in competitors if phrase.head > own.head]
    nouns = [each for each in later if each.preposition or not each.is_noun_alone]  # The others may be names.
    if any(not (is_relative and belongs_to(sentence, each, own)) for each in nouns):
        return False
    if anaphor.position == own.head + 1:  # der Besitzer derselben
        return False
    is_next = syntax.window.kinds[own.head + 1 : anaphor.position].strip(PREPOSITION) in (COMMA, CONJUNCTION)
    if later or any(not is_next or belongs_to(sentence, own, phrase) for phrase in competitors):
        raise UnsureError
    return True


def _is_most_prominent(syntax: TermSyntax, anaphor: Anaphor, gender: str, competitors: list[NounPhrase]) -> bool:
    prominent = [phrase for phrase in competitors if is_prominent(syntax, phrase)]
    if prominent and _yields_to(syntax, anaphor, prominent):
        return False
    if prominent or anaphor.position < syntax.phrase.head:
        raise UnsureError
    if "plural" in anaphor.agreements(gender) and (_is_coordinated(syntax) or _has_plural_subject(syntax, anaphor)):
        raise UnsureError
    if not competitors and (is_prominent(syntax, syntax.phrase) or not _has_earlier_topic(syntax, gender)):
        return True
    if syntax.likely_slots <= NOMINATIVE and _continues_subject(syntax, anaphor, competitors):
        return True
    raise UnsureError


def _yields_to(syntax: TermSyntax, anaphor: Anaphor, prominent: list[NounPhrase]) -> bool:
    """But in "die Abberufung der Leiterin und ihrer Vertreter", an attribute is as likely as its noun."""
    own, is_possessive = syntax.phrase, anaphor.kind is AnaphorKind.POSSESSIVE
    if not is_prominent(syntax, own):
        if syntax.sentence.is_actor(own) and not any(_may_be_person(syntax, each) for each in prominent):
            return False  # Die Klage der Mutter ist zulässig, wenn sie davon weiß.
        return bool(own.preposition) or not (is_possessive and any(each.head == own.start - 1 for each in prominent))
    has_own_subject = any(each.head in anaphor.clause.indexes for each in prominent)
    return is_possessive and has_own_subject and anaphor.clause is not syntax.clause


def _may_be_person(syntax: TermSyntax, phrase: NounPhrase) -> bool:
    return syntax.window.words[phrase.head].kind is not NOUN or syntax.sentence.is_actor(phrase)


def _continues_subject(syntax: TermSyntax, anaphor: Anaphor, competitors: list[NounPhrase]) -> bool:
    """Lesser nouns do not count at a sentence's start, beside the only person, or as the subject's own attributes."""
    if anaphor.sentence is not syntax.sentence and anaphor.position == anaphor.sentence.indexes.start:
        return True
    nouns = (syntax.window.tokens[each.head] for each in competitors)
    if names_person(syntax.window.tokens[syntax.phrase.head]) and not any(map(names_person, nouns)):
        return True
    is_after_verb = anaphor.clause is syntax.clause and anaphor.position > syntax.clause.finite > syntax.phrase.head
    return is_after_verb and all(belongs_to(syntax.sentence, each, syntax.phrase) for each in competitors)


def _is_coordinated(syntax: TermSyntax) -> bool:
    words, phrase = syntax.window.words, syntax.phrase
    return CONJUNCTION in (words[phrase.start - 1].kind, words[phrase.head + 1].kind)


def _has_plural_subject(syntax: TermSyntax, anaphor: Anaphor) -> bool:
    """Whether a possessive follows a plural "sie" in its clause: das sie in ihren Haushalt aufnehmen."""
    words, clause = syntax.window.words, anaphor.clause
    follows_pronoun = any(words[index].text == "sie" for index in clause.indexes if index < anaphor.position)
    return follows_pronoun and words[clause.finite].is_plural_verb


def _has_earlier_topic(syntax: TermSyntax, gender: str) -> bool:
    """The subject of the sentence before may still be what the text is about."""
    last = syntax.sentence.indexes.start - 2
    if last < 1 or not syntax.window.sentence(last):
        return False
    phrases = syntax.sentence_of(last).phrases.values()
    others = (each for each in phrases if not syntax.repeats_term(each.head))
    return any(each.may_be(AGREEING[gender]) and is_prominent(syntax, each) for each in others)


def _host(relative: Clause) -> Clause | None:
    """The clause that has a relative clause's noun. Joined relative clauses share it."""
    while relative.follows_conjunction and relative.previous and relative.previous.order is Order.LAST:
        relative = relative.previous
    return relative.previous
