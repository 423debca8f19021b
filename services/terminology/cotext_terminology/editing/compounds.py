"""A term inside a longer word, or one that a coordination cuts short: what stands there once the term is replaced."""

import re
from dataclasses import replace
from os.path import commonprefix

from cotext.language.german import nouns
from cotext.language.german.compounds import compound_parts
from cotext.language.german.endings import changed, predicted
from cotext.language.german.phrases import Phrase, adjective_stem
from cotext.language.lexicon import is_known
from cotext.language.spelling import HYPHENS, capitalised, fold, letters, with_umlaut
from cotext_terminology.editing.doubt import UnsureError
from cotext_terminology.matching.abbreviations import is_abbreviation
from cotext_terminology.termbase import GERMAN, Term

_HYPHENS = tuple(HYPHENS)
_DERIVING_SUFFIX = re.compile("(?:lich|isch|haft|keit|heit|schaft).{0,6}")
_ALWAYS_WITH_S = ("ung", "heit", "keit", "schaft", "ion", "tät", "ling", "tum")
_JOINED_TO_FRAGMENT = re.compile(rf"[{HYPHENS}]\s*(?:[,/]|und|oder|bzw\.|sowie)\s*$")
_JOINED_FRAGMENT = re.compile(rf"\s*(?:[,/]|und|oder|bzw\.|sowie)\s*[{HYPHENS}]\w")


def with_modifier(modifier: str, term: Phrase) -> Phrase:
    """The compound of which the term is the head."""
    head = term.head
    if term.attributes or term.complement or (not head.lemma.istitle() and not modifier.endswith(_HYPHENS)):
        raise UnsureError

    def joined(form: str) -> str:
        return modifier + (form if modifier.endswith(_HYPHENS) else form.lower())

    genitive, plural = (form and joined(form) for form in (head.genitive, head.plural))
    return replace(term, head=replace(head, lemma=joined(head.lemma), genitive=genitive, plural=plural))


def with_other_modifier(before: str, part: str, after: str, old: Term, new: Term) -> str:
    """The word whose `part` is the old term with its linking element."""
    if " " in new.text or old.text[0].isupper() != new.text[0].isupper():
        raise UnsureError
    if is_abbreviation(new) or "-" in new.text:
        if (
            before
            and not before.endswith(_HYPHENS)
            or _DERIVING_SUFFIX.fullmatch(after)
            or after[:1].islower()
            and part[0].islower()
        ):
            raise UnsureError
        return before + new.text + (after if after.startswith(_HYPHENS) else "-" + capitalised(after))
    form = _with_old_link(part, old, new) or _linking_form(new.text, after)
    if is_abbreviation(old) and after.startswith(_HYPHENS) and after[1:].istitle() and not before:
        return form + after[1:].lower()
    return before + (form if part[0].isupper() else form.lower()) + after


def _with_old_link(part: str, old: Term, new: Term) -> str | None:
    """Two compounds with one head link alike: Tarifvertrags-, Kollektivvertrags-."""
    head = _shared_head(old.text, new.text)
    if not head:
        return None
    return (
        new.text[: -len(head)]
        + (part if len(head) < len(new.text) else capitalised(part))[len(old.text) - len(head) :].lower()
        if len(head) < len(new.text)
        else capitalised(part[len(old.text) - len(head) :])
    )


def _shared_head(first: str, second: str) -> str:
    shared = commonprefix([first.lower()[::-1], second.lower()[::-1]])[::-1]
    head = compound_parts(first)[-1].lower()
    return head if shared.endswith(head) and compound_parts(second)[-1].lower() == head else ""


def _linking_form(word: str, after: str) -> str:
    if _DERIVING_SUFFIX.fullmatch(after):  # Only the dictionary knows whether a noun takes a suffix.
        stems = (word, with_umlaut(word), word.removesuffix("e"))
        if stem := next((stem for stem in stems if is_known((stem + after).lower(), GERMAN)), None):
            return stem
        raise UnsureError
    noun = nouns.noun(word)
    if noun.is_plural:
        return word
    if noun.pattern is nouns.Pattern.ADJECTIVAL:
        return adjective_stem(word) + "en"
    if noun.pattern is nouns.Pattern.WEAK and noun.genitive:
        return noun.genitive
    return word + "s" if word.endswith(_ALWAYS_WITH_S) else changed(word, predicted("linking", word))


def other_fragment(fragment: str, old: Term, new: Term) -> str:
    """Tarif- becomes Kollektiv- only if the new term has the part that the coordination leaves out."""
    kept = len(letters(fragment))
    if " " not in old.text + new.text and fold(old.text).startswith(fold(fragment)):
        omitted = letters(old.text)[kept:]
        if omitted and new.text.endswith(omitted):
            return fragment.replace(fragment.strip(HYPHENS), new.text.removesuffix(omitted))
    elif " " not in old.text + new.text and (head := _shared_head(old.text, new.text)):
        omitted = old.text[: -len(head)]
        if omitted and new.text.startswith(omitted):
            return fragment
    raise UnsureError


def check_fragments(text: str, start: int, end: int, old: str, new: str) -> None:
    """In "Bau- und Lenkberechtigung", the fragment borrows a part of the term, which the new term must have too."""
    if _JOINED_TO_FRAGMENT.search(text, max(start - 12, 0), start) and not _shared_head(old, new):
        raise UnsureError
    if _JOINED_FRAGMENT.match(text, end) and compound_parts(old)[0] != compound_parts(new)[0]:
        raise UnsureError
