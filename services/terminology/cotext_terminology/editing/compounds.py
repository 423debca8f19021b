"""A term inside a longer word, or one that a coordination cuts short: what stands there once the term is replaced."""

import re
from dataclasses import replace
from functools import lru_cache

from cotext.language.german import nouns
from cotext.language.german.compounds import compound_parts
from cotext.language.german.endings import changed, predicted
from cotext.language.german.phrases import TermPhrase, adjective_stem
from cotext.language.lexicon import is_known
from cotext.language.spelling import HYPHENS, capitalised, fold, letters, with_umlaut
from cotext_terminology.editing.unanimity import UnsureError
from cotext_terminology.matching.abbreviations import is_abbreviation
from cotext_terminology.termbase import GERMAN, Term

_HYPHENS = tuple(HYPHENS)
_DERIVING_SUFFIX = re.compile("(?:lich|isch|haft|keit|heit|schaft).{0,6}")
_ALWAYS_WITH_S = ("ung", "heit", "keit", "schaft", "ion", "tät", "ling", "tum")


def with_modifier(modifier: str, term: TermPhrase) -> TermPhrase:
    """The compound of which the term is the head."""
    head = term.head
    if term.attributes or term.complement or (not head.lemma.istitle() and not modifier.endswith(_HYPHENS)):
        raise UnsureError

    def joined(form: str) -> str:
        return modifier + (form if modifier.endswith(_HYPHENS) else form.lower())

    genitive, plural = (form and joined(form) for form in (head.genitive, head.plural))
    return replace(term, head=replace(head, lemma=joined(head.lemma), genitive=genitive, plural=plural))


@lru_cache(maxsize=2**14)
def with_other_modifier(before: str, part: str, after: str, old: Term, new: Term) -> str:
    """The word whose `part` is the old term with its linking element."""
    if " " in new.text or new.text[0].islower() != (old.text[0].islower() and old.language == GERMAN):
        raise UnsureError
    if is_abbreviation(new) or "-" in new.text:  # Only a hyphen joins these to a noun.
        if part[0].islower() or _DERIVING_SUFFIX.fullmatch(after):
            raise UnsureError
        return before + new.text + (after if after.startswith(_HYPHENS) else "-" + capitalised(after))
    if head := shared_head(old.text, new.text):  # They link alike: Tarifvertrags-, Kollektivvertrags-.
        form = capitalised(new.text[: -len(head)] + letters(part)[len(letters(old.text)) - len(head) :].lower())
    else:
        form = _linking_form(new.text, after)
    if is_abbreviation(old) and after.startswith(_HYPHENS) and after[1:].istitle() and not before:
        return form + after[1:].lower()
    is_capital = part[0].isupper() or old.language != GERMAN
    return before + (form if is_capital else form.lower()) + after


def shared_head(first: str, second: str) -> str:
    """The last part of both words, in lower case, if it is the same."""
    heads = {parts[-1].lower() if (parts := compound_parts(word)) else "" for word in (first, second)}
    head = heads.pop()
    return head if not heads and first.lower().endswith(head) and second.lower().endswith(head) else ""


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
    written = fragment.strip(HYPHENS)
    if " " in old.text + new.text or not fold(old.text).startswith(fold(written)):
        raise UnsureError
    omitted = letters(old.text)[len(letters(written)) :]
    if not omitted or not new.text.endswith(omitted):
        raise UnsureError
    return fragment.replace(written, new.text.removesuffix(omitted))
