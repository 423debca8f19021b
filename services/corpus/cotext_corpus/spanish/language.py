"""Whether a sentence is in Spanish, by how common its words are there and in the neighbouring languages."""

import math
import re

from cotext_corpus.spanish.lexicon import frequencies, lemma
from cotext_corpus.spanish.words import WORD, lowered

NEIGHBOURS = {"en": "English", "pt": "Portuguese", "ca": "Catalan", "it": "Italian", "fr": "French", "de": "German"}
_UNLISTED = 2e-8
_RARE_SPANISH = 5e-7
# In natural logarithms. One borrowed word, such as "marketing", stays below it.
_LEAD = 7
_FEWEST_WORDS = 3
# Multilingual models slip a Chinese or Russian word into a Spanish sentence. A lone "π" is no such word.
_OTHER_SCRIPT = re.compile(r"[^\W\d_\x00-\u036f\u1e00-\u1eff\ufb00-\ufb06]{2}")


def other_language(sentence: str) -> str | None:
    """Name the language of a sentence that is not in Spanish."""
    letters = [letter for letter in sentence if letter.isalpha()]
    if sum(letter > "\u024f" for letter in letters) > len(letters) / 3 or _OTHER_SCRIPT.search(sentence):
        return "another script"
    # Names and titles are the same in any language.
    found = [word for word in WORD.findall(sentence) if word.isalpha()]
    words = [lowered(word) for i, word in enumerate(found) if not i or not word.istitle()]
    if len(words) < _FEWEST_WORDS:
        return None
    spanish = [frequencies().get(word) or (_RARE_SPANISH if lemma(word) else _UNLISTED) for word in words]
    scores = {name: _likelihood(words, frequencies(code)) for code, name in NEIGHBOURS.items()}
    likeliest = max(scores, key=scores.__getitem__)
    if scores[likeliest] - sum(map(math.log, spanish)) > _LEAD:
        return likeliest
    unknown = spanish.count(_UNLISTED)
    return "an unknown language" if unknown >= max(_FEWEST_WORDS, 0.4 * len(words)) else None


def _likelihood(words: list[str], frequency: dict[str, float]) -> float:
    return sum(math.log(frequency.get(word, _UNLISTED)) for word in words)
