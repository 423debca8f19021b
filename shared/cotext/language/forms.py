"""Whether a word in a text is a form of a given word.

A dictionary has one lemma for each form, and many forms have two. For English, German, Italian and Spanish, rules of
inflection propose the others, and the dictionary rules out those that are only other words.
"""

from cotext.language import english, italian
from cotext.language.german import forms as german
from cotext.language.lexicon import LONGEST_WORD, lemma
from cotext.language.spanish import forms as spanish

_IN_LOWER_CASE = {"en": english.is_form_of, "es": spanish.is_form_of, "it": italian.is_form_of}


def is_form_of(form: str, word: str, language: str) -> bool:
    """Both are composed (NFC). The word itself counts in any case, as a text may be all in lower case.

    In its other forms, German tells a noun by its capital: "Fragen" is a form of "Frage", and "fragen" is none.
    """
    if _lowered(form) == _lowered(word):
        return True
    if not form or not word or max(len(form), len(word)) > LONGEST_WORD:
        return False
    if language == "de":
        return german.is_form_of(form, word)
    form, word = _lowered(form), _lowered(word)
    if language in _IN_LOWER_CASE:
        return _IN_LOWER_CASE[language](form, word)
    return _lowered(lemma(form, language) or lemma(form.capitalize(), language) or "") == word


def readings(word: str, language: str) -> list[str]:
    """The words to look for, in turn. A list may capitalise a German verb or adjective, as in "Spielen" and "Klein"."""
    lower = word.lower()
    return [word, lower] if language == "de" and word != lower and lemma(lower, language) == lower else [word]


def _lowered(word: str) -> str:
    # Russian mostly leaves the dots off.
    return word.lower().replace("ё", "е")
