"""The stem that a German noun shares with its verb and its adjective: Vergabe and vergibt, Haftung and haftbar."""

import re
from collections.abc import Iterator
from functools import lru_cache

from cotext.language.german.function_words import AUXILIARIES
from cotext.language.german.phrases import adjective_stem
from cotext.language.lexicon import LONGEST_WORD, is_word, lemma
from cotext.language.spelling import fold, without_umlauts

SEPARABLE_PREFIXES = frozenset(
    "ab an auf aus bei dar durch ein fest fort frei her hin los mit nach nieder statt teil um unter vor weg weiter "
    "wieder zu zurück zusammen".split()
)

_SUFFIXES = re.compile(
    r"(?<=\w{3})(?:ung|heit|keit|schaft|nis|lich|isch|ig|bar|end|erin|ier|ation|ion|itat|iell|weise|or|en|er|e|(?<=[er][lr])n)$"
)
_MOST_SUFFIXES = 4
# The strong verbs are a closed class. Each stem stands before the forms that it takes in nouns, all without umlauts.
_ABLAUT = {
    form: verb
    for verb, *forms in map(
        str.split,
        "biet bot, bind bund, brech bruch, fahr fahrt, find fund, flieh flucht, geb gab, geh gang, greif griff, "
        "helf hilf, kenn kennt, komm kunft, leg lag, nehm nahm, reiss riss, scheid schied, schieb schub, "
        "schliess schluss, schneid schnitt, schreib schrift, schreit schritt, schwor schwur, seh sicht, setz satz, "
        "sprech spruch, steh stand, steig stieg, treib trieb, tret tritt, verlier verlust, wachs wuchs, "
        "werf wurf, zieh zug, zwing zwang".split(", "),
    )
    for form in forms
}
_ABLAUT_FORM = re.compile(f"(?:{'|'.join(_ABLAUT)})$")


def stem(word: str) -> str:
    """For a word in its dictionary form. A stem is a key to compare words by, and need be no word itself."""
    return _stem(word) if len(word) <= LONGEST_WORD else word


@lru_cache(maxsize=2**14)
def _stem(word: str) -> str:
    rest = without_umlauts(fold(word)).replace("zuruck", "ruck")
    for _ in range(_MOST_SUFFIXES):
        rest = _SUFFIXES.sub("", rest)
    return _ABLAUT_FORM.sub(lambda form: _ABLAUT[form[0]], re.sub("el$", "l", rest))


def infinitive(word: str) -> str | None:
    """The verb that a word is a form of, be it a declined participle."""
    return next(filter(is_infinitive, _verb_guesses(word.lower())), None)


def is_infinitive(word: str) -> bool:
    """Offen and gegen look like one, but only a verb has a present participle."""
    return word.islower() and word.endswith("n") and (word in AUXILIARIES or is_word(word + "d", "de"))


def _verb_guesses(word: str) -> Iterator[str]:
    """The dictionary lacks many participles, and takes others for lemmas."""
    bare = adjective_stem(word)
    for form in (word, bare):
        listed = lemma(form, "de") or ""
        yield lemma(listed, "de") or listed
    if bare.endswith("nd"):
        yield bare[:-1]
    if bare.endswith("t"):
        weak = bare[:-1].removesuffix("e")
        yield from (form + ending for form in (weak, weak.replace("ge", "", 1)) for ending in ("en", "n"))
