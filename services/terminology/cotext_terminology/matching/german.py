"""The forms that the words of a German term take."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from cotext.language.german import nouns
from cotext.language.german.forms import ADJECTIVE_ENDINGS, adjective_forms, is_another_word, noun_forms
from cotext.language.german.phrases import ARTICLES, CONTRACTIONS, PREPOSITIONS, adjective_stem, is_adjective
from cotext.language.spelling import fold, letters, with_umlaut, without_umlauts
from cotext_terminology.matching.rules import TermWord, WordRole
from cotext_terminology.matching.tokens import GERMAN_CONJUNCTIONS
from cotext_terminology.termbase import GERMAN

ADJECTIVE_SUFFIXES = ("ig", "lich", "isch", "bar", "los", "sam", "end", "iert", "frei", "sicher")
OTHER_STEMS = (("mann", "frau"), ("mann", "leute"), ("bau", "bauten"))
GENITIVE_ARTICLES = ("der", "des", "einer", "eines")
GENITIVE = TermWord("genitive", WordRole.FUNCTION)
ARTICLE = TermWord("article", WordRole.FUNCTION)


def _function_words() -> dict[str, tuple[TermWord, ...]]:
    classes: dict[str, tuple[TermWord, ...]] = dict.fromkeys(ARTICLES, (ARTICLE,))
    classes |= dict.fromkeys(GENITIVE_ARTICLES, (GENITIVE, ARTICLE))
    classes |= {fold(word): (TermWord(word, WordRole.FUNCTION),) for word in (*PREPOSITIONS, "und", "oder")}
    classes |= {fold(word): classes[fold(parts[0])] for word, parts in CONTRACTIONS.items()}
    return classes | {"u": classes["und"]}


class German:
    code = GERMAN
    articles = frozenset(ARTICLES)
    conjunctions = GERMAN_CONJUNCTIONS
    prepositions = frozenset(PREPOSITIONS)
    function_words: Mapping[str, tuple[TermWord, ...]] = _function_words()

    def patterns(self, words: Sequence[str]) -> list[list[TermWord | None]]:
        pattern = self._pattern(words)
        patterns = [pattern]
        if GENITIVE in pattern[1:-2]:  # Vermächtnis einer bestimmten Sache, Vermächtnisse bestimmter Sachen
            patterns.append([None if word == GENITIVE and _is_adjective(after) else word
                             for word, after in zip(pattern, [*pattern[1:], None], strict=True)])  # fmt: skip
        lowered = " ".join(words).lower()
        for ending, other in OTHER_STEMS:
            if ending in lowered and any(word.lower().endswith(ending) for word in words):
                patterns.append([word and _with_other_stem(word, ending, other) for word in pattern])
        return patterns

    def _pattern(self, words: Sequence[str]) -> list[TermWord | None]:
        if len(words) == 1:
            return [TermWord(words[0], WordRole.ALONE)]
        folded = list(map(fold, words))
        return [self._word(words, folded, index) for index in range(len(words))]

    def _word(self, words: Sequence[str], folded: Sequence[str], index: int) -> TermWord | None:
        word = words[index]
        if classes := self.function_words.get(folded[index]):
            follows_preposition = index > 0 and words[index - 1].lower() in PREPOSITIONS
            return None if ARTICLE in classes and follows_preposition else classes[0]
        precedes_content = index + 1 < len(words) and folded[index + 1] not in self.function_words
        declined = precedes_content and word.lower().endswith(ADJECTIVE_ENDINGS)
        return TermWord(word, WordRole.ADJECTIVE if word.islower() or declined else WordRole.NOUN)

    def root(self, folded: str) -> str:
        return without_umlauts(folded).rstrip("aeimnorsu")

    def fits(self, word: TermWord, written: str, folded: str) -> bool:
        if folded not in _forms(word):
            return False
        return word.role is not WordRole.ALONE or written == word.text or not is_another_word(written, word.text)


def _is_adjective(word: TermWord | None) -> bool:
    return word is not None and word.role is WordRole.ADJECTIVE


def _with_other_stem(word: TermWord, ending: str, other: str) -> TermWord:
    return (
        word._replace(text=(word.text[: -len(ending)] + other).capitalize())
        if word.text.lower().endswith(ending)
        else word
    )


@lru_cache(maxsize=100_000)
def _forms(word: TermWord) -> frozenset[str]:
    text = letters(word.text)
    if word.role is WordRole.ADJECTIVE:
        forms = adjective_forms(text) | adjective_forms(adjective_stem(text.lower())) | _term_noun_forms(text)
    elif word.role is WordRole.ALONE and text.islower() and not _is_noun_in_lower_case(text):
        forms = adjective_forms(text.removesuffix("r") if nouns.is_adjectival(text) else text)
    else:
        forms = _term_noun_forms(text)
    return frozenset(map(fold, forms))


def _is_noun_in_lower_case(text: str) -> bool:
    """Some termbases write their nouns so."""
    if text.endswith(ADJECTIVE_SUFFIXES) or is_adjective(text) or nouns.is_adjectival(text):
        return False
    return nouns.noun(text.capitalize()).genitive is not None


def _term_noun_forms(text: str) -> set[str]:
    word = text.capitalize()
    forms = noun_forms(word) | _feminine_forms(word)
    if base := nouns.singular(word):
        forms |= noun_forms(base)
    return forms


def _feminine_forms(word: str) -> set[str]:
    """With their marks folded away, Mieter:innen and MieterInnen are Mieterinnen."""
    stem = word[:-2] if word.lower().endswith("beamter") else word.removesuffix("e")
    return {form + ending for form in (stem, with_umlaut(stem)) for ending in ("in", "innen")}
