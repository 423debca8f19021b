"""What a full stop means after a given word. Each language's words are in a TOML file of this folder."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import regex

LANGUAGES = ("de", "en", "es", "it")

_NUMBER = regex.compile(r"\d{1,3}[a-z]?|\d{1,2}(?:\.\d{1,2})+|[IVX]{2,5}")
_REFERENCE = regex.compile(r"[\d§]|(?:[IVXLC]+|\p{L})\b")
_PLAIN_REFERENCE = regex.compile(r"\d|[IVX][IVX,]+$")  # "art. 5" and "art. II", but not "I like art. I paint."
_SHORTENED = regex.compile(
    r"\p{L}|(?:\p{L}{1,4}\.)+\p{L}{1,4}"  # An initial, "c.p.c" or "D.Lgs".
    r"|[B-DF-HJ-NP-TV-Zb-df-hj-np-tv-z][b-df-hj-np-tv-xz]+"  # No vowel, and no acronym: "Rdz".
    r"|\p{L}+str|\p{Ll}+[bdfgkmnpstz]l"  # Endings that no whole word has: "Hauptstr", "vertragl".
)
_WEB_ADDRESS = regex.compile(r".*\p{Ll}{2}\.(?:com|org|net|gov|edu|eu|it|de|at|ch|es|io|pdf|txt)")


@dataclass(frozen=True)
class Abbreviations:
    """Words are listed without their last full stop. An abbreviation in lower case may also have a capital."""

    leading: frozenset[str]
    """Lead on to the next word, and never end a sentence: "Mr", "vgl"."""
    numbered: frozenset[str]
    """Stand before a number or a letter: "Abs", "lett"."""
    general: frozenset[str]
    """End a sentence only before one of `openers`."""
    words: frozenset[str]
    """End a sentence as any word does, though they look like abbreviations or sentencex lists them as such."""
    divisions: frozenset[str]
    """Parts of a document, in lower case. A number after one is neither an ordinal nor a list mark."""
    openers: frozenset[str]
    """Have a capital only at a sentence's start, and are listed in lower case."""
    ordinals: bool
    """Whether a full stop makes a number an ordinal."""

    def ends_sentence(self, previous: str, word: str, following: str) -> bool | None:
        """Judge the full stop after `word`, or give None for a word that is not known.

        `previous` has no full stop, and `following` has its own.
        """
        opens = following[:1].isupper() and following.rstrip(",").lower() in self.openers
        if _NUMBER.fullmatch(word):
            is_ordinal = self.ordinals and not self.is_division(previous)
            return opens or following == "§" or not is_ordinal
        # In "the SEC. Banks", capitals mark an acronym. In "SEC. 5" and "MR. LEE" they don't.
        is_heading = len(word) > 1 and word.isupper() and not following.istitle()
        forms = {word, word[:1].lower() + word[1:], *((word.lower(), word.title()) if is_heading else ())}
        is_name_part = len(word) == 1 and (previous.istitle() or following[1:] == ".")
        is_word = (word.lower() if is_heading else word) in self.words and not is_name_part
        is_numbered = not forms.isdisjoint(self.numbered)
        if is_numbered and (_PLAIN_REFERENCE if is_word else _REFERENCE).match(following):
            return False
        if not forms.isdisjoint(self.leading) and not (len(word) == 1 and word.isupper()):
            return False
        if is_word or (len(word) == 1 and previous.lower() in self.divisions):
            return True
        is_shortened = _SHORTENED.fullmatch(word) and not _WEB_ADDRESS.fullmatch(word)
        if is_numbered or is_shortened or not forms.isdisjoint(self.general):
            return opens
        # sentencex's lists hold acronyms too, such as "IVA".
        return True if opens or (word.isupper() and following.istitle()) else None

    def is_division(self, word: str) -> bool:
        return word.lower() in self.divisions or not self.numbered.isdisjoint({word, word.lower()})


def abbreviations_of(language: str) -> Abbreviations:
    """A language with no file gets the English words, which are the likeliest in its Latin script."""
    return _read(language if language in LANGUAGES else "en")


@cache
def _read(language: str) -> Abbreviations:
    common, own = (
        tomllib.loads((files(__name__) / f"{name}.toml").read_text("utf-8")) for name in ("common", language)
    )
    ordinals = own.pop("ordinals", False)
    lists = {key: frozenset(f"{common.get(key, '')} {words}".split()) for key, words in own.items()}
    return Abbreviations(**lists, ordinals=ordinals)
