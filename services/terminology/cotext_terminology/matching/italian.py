"""The forms that the words of an Italian term take."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from cotext_terminology.grammar.lexicon import is_word, lemma
from cotext_terminology.grammar.spelling import fold
from cotext_terminology.matching.language import Word, WordRole
from cotext_terminology.termbase import ITALIAN

ARTICLES = frozenset({"il", "lo", "la", "l", "i", "gli", "le", "un", "uno", "una"})
BARE_PREPOSITIONS = {word: word for word in ("di", "a", "da", "in", "su", "con", "per", "tra")}
BARE_PREPOSITIONS |= {"d": "di", "ad": "a", "fra": "tra"}
ARTICULATED_PREPOSITIONS = {
    stem + article: preposition
    for preposition, stem in {"di": "de", "a": "a", "da": "da", "in": "ne", "su": "su"}.items()
    for article in ("l", "llo", "lla", "ll", "i", "gli", "lle")
} | {"col": "con", "coi": "con"}
PREPOSITIONS = BARE_PREPOSITIONS | ARTICULATED_PREPOSITIONS
ARTICLE = Word("article", WordRole.FUNCTION)
PERSON_SUFFIXES = ("ato", "ito", "uto", "ario", "iero", "ivo", "ico", "aco", "istro", "osto", "iere", "ssore")

_UNACCENTED = str.maketrans("àáèéìíòóùú", "aaeeiioouu")


def _function_words() -> dict[str, tuple[Word, ...]]:
    classes: dict[str, tuple[Word, ...]] = dict.fromkeys(ARTICLES, (ARTICLE,))
    classes |= {word: (Word(base, WordRole.FUNCTION),) for word, base in ARTICULATED_PREPOSITIONS.items()}
    for word, base in BARE_PREPOSITIONS.items():
        classes[word] = (Word(base, WordRole.FUNCTION), Word(base, WordRole.LITERAL))
    return classes | {word: (Word(word[0], WordRole.FUNCTION),) for word in ("e", "ed", "o", "od")}


class Italian:
    code = ITALIAN
    articles = ARTICLES
    conjunctions = frozenset({"e", "ed", "o", "od", "ovvero", "oppure"})
    prepositions = frozenset(PREPOSITIONS.values())
    function_words: Mapping[str, tuple[Word, ...]] = _function_words()

    def patterns(self, words: Sequence[str]) -> list[list[Word | None]]:
        return [[self._word(words, index) for index in range(len(words))]]

    def _word(self, words: Sequence[str], index: int) -> Word | None:
        folded = fold(words[index])
        if len(words) == 1:
            return Word(folded, WordRole.ALONE)
        classes = self.function_words.get(folded)
        if classes is None:
            return Word(folded, WordRole.NOUN)
        if index == 0:  # The adverb d'ufficio is not dell'ufficio.
            return classes[-1]
        return None if ARTICLE in classes and fold(words[index - 1]) in PREPOSITIONS else classes[0]

    def root(self, folded: str) -> str:
        root = folded.rstrip("aeiouhàáèéìíòóùú")
        return root[:-4] + "tor" if root.endswith("tric") else root

    def fits(self, word: Word, written: str, folded: str) -> bool:
        return folded in _forms(word)


@lru_cache(maxsize=100_000)
def _forms(word: Word) -> frozenset[str]:
    text = word.text
    if text[-1] in "àáèéìíòóùú":  # These never inflect, but are also typed as facolta' and FACOLTA.
        plain = text[-1].translate(_UNACCENTED)
        return frozenset(text[:-1] + last for last in "aeiouàáèéìíòóùú" if last.translate(_UNACCENTED) == plain)
    forms = {text}
    for singular in {text, *_singulars(text)}:
        forms |= {singular, *_plurals(singular)}
        # Alone, another gender is mostly another word: il caso, la casa.
        if word.role is not WordRole.ALONE or singular.endswith((*PERSON_SUFFIXES, "tore")):
            for other in _other_gender(singular):
                forms |= {other, *_plurals(other)}
    return frozenset(forms)


def _singulars(text: str) -> list[str]:
    """What a word that may be a plural is the plural of."""
    if text.endswith("e") and lemma(text, ITALIAN) == text:
        return []
    stems = {text[:-1], text[:-1].removesuffix("h")}
    candidates = [stem + ending for stem in stems for ending in ("o", "e", "a", "io", "ia")]
    return [word for word in candidates if text in _plurals(word) and is_word(word, ITALIAN)]


def _plurals(singular: str) -> list[str]:
    stem, last = singular[:-1], singular[-1:]
    hard = stem + "h" if stem.endswith(("c", "g")) else stem
    if singular.endswith("io"):
        return [stem, stem + "i"]
    if last == "o":
        return [stem + "i", hard + "i"]
    if singular.endswith(("cia", "gia")):
        return [stem + "e", stem[:-1] + "e"]
    if last == "a":
        return [hard + "e", hard + "i"] if singular.endswith(("ista", "ma", "ega", "cida")) else [hard + "e"]
    return [stem + "i"] if last == "e" else []


def _other_gender(singular: str) -> list[str]:
    if singular.endswith("tore"):
        return [singular[:-3] + "rice"]
    if singular.endswith("trice"):
        return [singular[:-4] + "ore"]
    if singular.endswith(("o", "iere", "ssore")):
        return [singular[:-1] + "a"]
    return [singular[:-1] + "o"] if singular.endswith("a") else []
