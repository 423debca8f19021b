"""The forms that the words of an Italian term take."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from cotext.language import italian
from cotext.language.italian import ARTICLES, ARTICULATED_PREPOSITIONS, BARE_PREPOSITIONS, PREPOSITIONS
from cotext.language.spelling import fold
from cotext_terminology.matching.rules import TermWord, WordRole
from cotext_terminology.termbase import ITALIAN

ARTICLE = TermWord("article", WordRole.FUNCTION)
PERSON_SUFFIXES = ("ato", "ito", "uto", "ario", "iero", "ivo", "ico", "aco", "istro", "osto", "iere", "ssore")

_UNACCENTED = str.maketrans("àáèéìíòóùú", "aaeeiioouu")


def _function_words() -> dict[str, tuple[TermWord, ...]]:
    classes: dict[str, tuple[TermWord, ...]] = dict.fromkeys(ARTICLES, (ARTICLE,))
    classes |= {word: (TermWord(base, WordRole.FUNCTION),) for word, base in ARTICULATED_PREPOSITIONS.items()}
    for word, base in BARE_PREPOSITIONS.items():
        classes[word] = (TermWord(base, WordRole.FUNCTION), TermWord(base, WordRole.LITERAL))
    return classes | {word: (TermWord(word[0], WordRole.FUNCTION),) for word in ("e", "ed", "o", "od")}


class Italian:
    code = ITALIAN
    articles = ARTICLES
    conjunctions = italian.CONJUNCTIONS
    prepositions = frozenset(PREPOSITIONS.values())
    function_words: Mapping[str, tuple[TermWord, ...]] = _function_words()

    def patterns(self, words: Sequence[str]) -> list[list[TermWord | None]]:
        folded = list(map(fold, words))
        return [[self._word(folded, index) for index in range(len(words))]]

    def _word(self, words: Sequence[str], index: int) -> TermWord | None:
        folded = words[index]
        if len(words) == 1:
            return TermWord(folded, WordRole.ALONE)
        classes = self.function_words.get(folded)
        if classes is None:
            is_adverbial = words[0] in PREPOSITIONS  # It has one form: di uffici is not d'ufficio.
            return TermWord(folded, WordRole.LITERAL if is_adverbial else WordRole.NOUN)
        if index == 0:  # The adverb d'ufficio is not dell'ufficio.
            return classes[-1]
        return None if ARTICLE in classes and words[index - 1] in PREPOSITIONS else classes[0]

    def root(self, folded: str) -> str:
        return italian.stem(folded)

    def fits(self, word: TermWord, written: str, folded: str) -> bool:
        return folded in _forms(word)


@lru_cache(maxsize=100_000)
def _forms(word: TermWord) -> frozenset[str]:
    text = word.text
    if text[-1] in "àáèéìíòóùú":  # These never inflect, but are also typed as facolta' and FACOLTA.
        plain = text[-1].translate(_UNACCENTED)
        return frozenset(text[:-1] + last for last in "aeiouàáèéìíòóùú" if last.translate(_UNACCENTED) == plain)
    forms = {text}
    for singular in {text, *italian.singulars(text)}:
        forms |= {singular, *italian.plurals(singular)}
        # Alone, another gender is mostly another word: il caso, la casa.
        if word.role is not WordRole.ALONE or singular.endswith((*PERSON_SUFFIXES, "tore")):
            for other in italian.other_gender(singular):
                forms |= {other, *italian.plurals(other)}
    return frozenset(forms)
