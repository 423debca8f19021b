"""The differences of spelling that never make another word."""

import re
import unicodedata

INVISIBLE = "\u00ad\u200b\u200c\u200d\u2060\ufeff"
HYPHENS = "-\u2010\u2011"

_WITHOUT_INVISIBLE = str.maketrans("", "", INVISIBLE)
_WITHOUT_UMLAUTS = str.maketrans("äöü", "aou")
_LINE_END_HYPHEN = re.compile(rf"[{HYPHENS}]\s+(?=[a-zäöüß])")
_NOT_A_LETTER = re.compile(r"[\W_]")
# What the reform of 1996 changed in stems: Schiffahrt, selbständig, Paragraph, potentiell, aufwendig.
_REFORMED = {"selbstst": "selbst", "graph": "graf", "phon": "fon", "phot": "fot", "ntiell": "nziell"}
_REFORMED |= {"ntial": "nzial", "aufwändig": "aufwendig", "platzier": "plazier", "nummerier": "numerier"}
_REFORMED |= {letter * 3: letter * 2 for letter in "flmnprst"}
_REFORMED_STEM = re.compile("|".join(_REFORMED))
_LAST_VOWEL = re.compile(r"(au|(?<!a)a|(?<!o)o|(?<![ae])u)(?=[^aeiouäöü]*(?:e[lnr])?$)", re.IGNORECASE)
_UMLAUTS = {"a": "ä", "o": "ö", "u": "ü", "au": "äu", "A": "Ä", "O": "Ö", "U": "Ü", "Au": "Äu"}


def tidy(written: str) -> str:
    """A word as a reader sees it: composed, and without soft hyphens or the hyphen of a line break."""
    if written.isalpha():
        return written if written.isascii() else unicodedata.normalize("NFKC", written)
    return unicodedata.normalize("NFKC", _LINE_END_HYPHEN.sub("", written.translate(_WITHOUT_INVISIBLE)))


def letters(written: str) -> str:
    """A word without its hyphens, dots and gender marks, in its own case."""
    word = tidy(written)
    return word if word.isalnum() else _NOT_A_LETTER.sub("", word)


def fold(written: str) -> str:
    """The spelling that a word shares with its capitalised, hyphenated, Swiss and older spellings."""
    plain = written.lower() if written.isascii() and written.isalnum() else letters(written).casefold()
    return _REFORMED_STEM.sub(lambda stem: _REFORMED[stem[0]], plain)


def with_umlaut(word: str) -> str:
    """The word with its last stressed vowel fronted, as in Vertrag, Verträge."""
    return _LAST_VOWEL.sub(lambda vowel: _UMLAUTS.get(vowel[0], vowel[0]), word, count=1)


def without_umlauts(folded: str) -> str:
    return folded if folded.isascii() else folded.translate(_WITHOUT_UMLAUTS)


def capitalised(word: str) -> str:
    return word[:1].upper() + word[1:]
