"""The forms that the words of a German term take."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from cotext_terminology.grammar import nouns
from cotext_terminology.grammar.lexicon import is_word, lemma
from cotext_terminology.grammar.phrases import ARTICLES, CONTRACTIONS, PREPOSITIONS, adjective_stem
from cotext_terminology.grammar.spelling import fold, letters, with_umlaut, without_umlauts
from cotext_terminology.matching.language import Word, WordRole
from cotext_terminology.matching.tokens import GERMAN_CONJUNCTIONS
from cotext_terminology.termbase import GERMAN

ADJECTIVE_ENDINGS = ("e", "em", "en", "er", "es")
ADJECTIVE_SUFFIXES = ("ig", "lich", "isch", "bar", "los", "sam", "end", "iert", "frei", "sicher")
OTHER_STEMS = (("mann", "frau"), ("mann", "leute"), ("bau", "bauten"))
GENITIVE_ARTICLES = ("der", "des", "einer", "eines")
GENITIVE = Word("genitive", WordRole.FUNCTION)
ARTICLE = Word("article", WordRole.FUNCTION)


def _function_words() -> dict[str, tuple[Word, ...]]:
    classes: dict[str, tuple[Word, ...]] = dict.fromkeys(ARTICLES, (ARTICLE,))
    classes |= dict.fromkeys(GENITIVE_ARTICLES, (GENITIVE, ARTICLE))
    classes |= {fold(word): (Word(word, WordRole.FUNCTION),) for word in (*PREPOSITIONS, "und", "oder")}
    classes |= {fold(word): classes[fold(parts[0])] for word, parts in CONTRACTIONS.items()}
    return classes | {"u": classes["und"]}


class German:
    code = GERMAN
    articles = frozenset(ARTICLES)
    conjunctions = GERMAN_CONJUNCTIONS
    prepositions = frozenset(PREPOSITIONS)
    function_words: Mapping[str, tuple[Word, ...]] = _function_words()

    def patterns(self, words: Sequence[str]) -> list[list[Word | None]]:
        pattern = [self._word(words, index) for index in range(len(words))]
        patterns = [pattern]
        if GENITIVE in pattern[1:-2]:  # Vermächtnis einer bestimmten Sache, Vermächtnisse bestimmter Sachen
            patterns.append([None if word == GENITIVE and _is_adjective(after) else word
                             for word, after in zip(pattern, [*pattern[1:], None], strict=True)])  # fmt: skip
        for ending, other in OTHER_STEMS:
            if any(word.lower().endswith(ending) for word in words):
                patterns.append([word and _with_other_stem(word, ending, other) for word in pattern])
        return patterns

    def _word(self, words: Sequence[str], index: int) -> Word | None:
        word = words[index]
        if len(words) == 1:
            return Word(word, WordRole.ALONE)
        if classes := self.function_words.get(fold(word)):
            follows_preposition = index > 0 and words[index - 1].lower() in PREPOSITIONS
            return None if ARTICLE in classes and follows_preposition else classes[0]
        precedes_content = index + 1 < len(words) and fold(words[index + 1]) not in self.function_words
        declined = precedes_content and word.lower().endswith(ADJECTIVE_ENDINGS)
        return Word(word, WordRole.ADJECTIVE if word.islower() or declined else WordRole.NOUN)

    def root(self, folded: str) -> str:
        return without_umlauts(folded).rstrip("aeimnorsu")

    def fits(self, word: Word, written: str, folded: str) -> bool:
        if folded not in _forms(word):
            return False
        if word.role is not WordRole.ALONE or written == word.text:
            return True
        spelled = letters(written)
        if word.text[0].isupper() and spelled[0].islower() and is_word(spelled, GERMAN):
            return False  # ehe is not Ehe, nor parken Parken
        return spelled.islower() or not _is_another_noun(word.text, spelled, folded)


def _is_adjective(word: Word | None) -> bool:
    return word is not None and word.role is WordRole.ADJECTIVE


def _with_other_stem(word: Word, ending: str, other: str) -> Word:
    return (
        word._replace(text=(word.text[: -len(ending)] + other).capitalize())
        if word.text.lower().endswith(ending)
        else word
    )


@lru_cache(maxsize=100_000)
def _forms(word: Word) -> frozenset[str]:
    text = letters(word.text)
    if word.role is WordRole.ADJECTIVE:
        forms = _adjective_forms(text) | _adjective_forms(adjective_stem(text.lower())) | _noun_forms(text)
    elif word.role is WordRole.ALONE and text.islower() and not _is_noun_in_lower_case(text):
        forms = _adjective_forms(text.removesuffix("r") if nouns.is_adjectival(text) else text)
    else:
        forms = _noun_forms(text)
    return frozenset(map(fold, forms))


def _is_noun_in_lower_case(text: str) -> bool:
    """Some termbases write their nouns so."""
    if text.endswith(ADJECTIVE_SUFFIXES) or is_word(text + "em", GERMAN) or nouns.is_adjectival(text):
        return False
    return nouns.noun(text.capitalize()).genitive is not None


def _adjective_forms(stem: str) -> set[str]:
    return {stem, *(stem.removesuffix("e") + ending for ending in ADJECTIVE_ENDINGS)}


def _noun_forms(text: str) -> set[str]:
    word = text.capitalize()
    forms = _declined(word) | _feminine_forms(word)
    if base := nouns.singular(word):
        forms |= _declined(base)
    return forms


def _declined(word: str) -> set[str]:
    """Every form that the noun's shape allows. Most are no words at all, and so do no harm."""
    if nouns.is_adjectival(word):
        # Des Sachverständigers is bad grammar, but it is the term.
        return _adjective_forms(word.removesuffix("r")) | {word + "s"}
    forms = {word + ending for ending in _endings(word)}
    if plural := nouns.closed_class_plural(word):
        forms |= {plural, plural + "n"}
    if not word.endswith(("e", "er", "el", "en")):
        forms |= {with_umlaut(word) + "e", with_umlaut(word) + "en"}
    for ending in ("um", "us", "on", "a", "o", "is"):  # Referendum, Firma, Risiko
        if word.endswith(ending) and len(word) > 4 and not word.endswith(("ion", "aum", "aus", "nis")):
            forms |= {word.removesuffix(ending) + plural for plural in ("en", "a" if ending == "um" else "en")}
    return forms


def _endings(word: str) -> tuple[str, ...]:
    if word.endswith("e"):
        return ("", "n", "s", "ns")
    if word.endswith(("er", "el", "en")):
        return ("", "n", "s", "e", "es", "en") if word.endswith(("ier", "iel", "atel")) else ("", "n", "s")
    if word.endswith("in"):
        return ("", "nen", "s", "e", "es", "en")
    if word.endswith(("is", "us", "as")):
        return ("", "e", "es", "en", "se", "ses", "sen")
    return (
        ("", "s", "e", "es", "en", "n", "ien")
        if word.endswith(("al", "ar", "ip", "rr"))
        else ("", "s", "e", "es", "en")
    )


def _feminine_forms(word: str) -> set[str]:
    """With their marks folded away, Mieter:innen and MieterInnen are Mieterinnen."""
    stem = word[:-2] if word.lower().endswith("beamter") else word.removesuffix("e")
    return {form + ending for form in (stem, with_umlaut(stem)) for ending in ("in", "innen")}


def _is_another_noun(term: str, spelled: str, folded: str) -> bool:
    """Whether a form that the rules allow belongs to another word: Rate is not Rat, nor Maße Masse."""
    term = letters(term).capitalize()
    same_sharp_s = ("ß" in term) == ("ß" in spelled) or spelled.isupper()
    is_plural_in_n = term.endswith("e") and folded.endswith("n")
    if same_sharp_s and (is_plural_in_n or folded.endswith(("in", "innen")) or nouns.is_adjectival(term)):
        return False
    found, meant = _lemmas(spelled.capitalize()), _lemmas(term)
    return bool(found) and found.isdisjoint(meant | {fold(term)})


def _lemmas(word: str) -> set[str]:
    """The dictionary files some forms under another form: Rechten under Rechte, and that under Recht."""
    first = lemma(word, GERMAN)
    return set() if first is None else {fold(first), fold(lemma(first, GERMAN) or first)}
