"""The forms of a German word, for finding it in a text."""

from functools import lru_cache

from cotext.language.german import nouns
from cotext.language.lexicon import is_word, lemma
from cotext.language.spelling import fold, letters, with_umlaut

ADJECTIVE_ENDINGS = ("e", "em", "en", "er", "es")


def is_form_of(written: str, word: str) -> bool:
    """A `word` that the dictionary has with an initial capital is a noun. Any other may be a noun or not."""
    is_noun = word.istitle() and (lemma(word, "de") or "").istitle()
    if not is_noun and fold(word) in (fold(written), fold(lemma(written.lower(), "de") or "")):
        return True
    noun = word.capitalize()
    is_listed = fold(lemma(written.capitalize(), "de") or "") == fold(noun)
    return (is_listed or fold(written) in _folded_noun_forms(noun)) and not is_another_word(written, noun)


def is_another_word(written: str, word: str) -> bool:
    """Whether a form that the rules allow belongs to another word: ehe is not Ehe, Rate not Rat, and Maße not Masse."""
    spelled = letters(written)
    if word[0].isupper() and spelled[:1].islower() and is_word(spelled, "de"):
        return True
    if spelled.islower():
        return False
    noun, folded = letters(word).capitalize(), fold(written)
    same_sharp_s = ("ß" in noun) == ("ß" in spelled) or spelled.isupper()
    is_plural_in_n = noun.endswith("e") and folded.endswith("n")
    if same_sharp_s and (is_plural_in_n or folded.endswith(("in", "innen")) or nouns.is_adjectival(noun)):
        return False
    found = _lemmas(spelled.capitalize())
    # A noun with no -s in the genitive takes -en, though the dictionary has a "Schulde" for "Schulden".
    if word[0].isupper() and found == {fold(noun) + "e"} and folded.endswith("en") and not _has_genitive_in_s(noun):
        return False
    return bool(found) and found.isdisjoint(_lemmas(noun) | {fold(noun)})


def can_only_be_name(word: str) -> bool:
    """A name is no form of another word, has no plural in the dictionary, and is no word in lower case."""
    plurals = (stem + ending for stem in (word, with_umlaut(word)) for ending in ("e", "n", "en", "ten"))
    is_uninflected = lemma(word, "de") in (word, None)
    return is_uninflected and not is_word(word.lower(), "de") and all(lemma(form, "de") != word for form in plurals)


def adjective_forms(stem: str) -> set[str]:
    return {stem, *(stem.removesuffix("e") + ending for ending in ADJECTIVE_ENDINGS)}


def noun_forms(word: str) -> set[str]:
    """Every form that the noun's shape allows. Most are no words at all, and so do no harm."""
    if nouns.is_adjectival(word):
        # Des Sachverständigers is bad grammar, but it is that noun.
        return adjective_forms(word.removesuffix("r")) | {word + "s"}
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


@lru_cache(maxsize=2**12)
def _folded_noun_forms(noun: str) -> frozenset[str]:
    return frozenset(map(fold, noun_forms(noun)))


def _has_genitive_in_s(noun: str) -> bool:
    return is_word(noun + "s", "de") or is_word(noun + "es", "de")


def _lemmas(word: str) -> set[str]:
    """The dictionary files some forms under another form: Rechten under Rechte, and that under Recht."""
    first = lemma(word, "de")
    return set() if first is None else {fold(first), fold(lemma(first, "de") or first)}
