"""What the tagger sees of a token. The dictionaries cover the words that its small treebank lacks."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

from cotext.language.lexicon import frequencies
from cotext.language.spanish.forms import LONGEST_WORD, analyse, has_adverb, lemma
from cotext_corpus.spanish.words import STOP_WORDS, lowered


class _Token(NamedTuple):
    word: str
    shape: str
    kind: str


_EDGE = _Token("", "", "")
# The treebank is news and reference prose, where "me" and "tu" are rare. They learn from "se" and "su".
_KINDS = {
    word: kind
    for kind, words in {
        "clitic": "me te se nos os le les",
        "subject": "yo tú vos él ella usted ustedes nosotros nosotras vosotros vosotras ellos ellas alguien nadie no",
        "article or clitic": "la lo los las",
        "determiner": "el un una unos unas al del mi mis tu tus su sus nuestro nuestra nuestros nuestras este esta "
        "estos estas ese esa esos esas aquel aquella cada algún ningún cualquier",
        "preposition": "a con contra de desde durante en entre hacia hasta para por sin sobre tras",
    }.items()
    for word in words.split()
}


def features(tokens: Sequence[str]) -> Iterator[list[int]]:
    """Give each token's features as hashes, so that the weights hold none of the treebank's text."""
    row = [_EDGE, _EDGE, *(_describe(token[: LONGEST_WORD + 1]) for token in tokens), _EDGE, _EDGE]
    for i in range(len(tokens)):
        yield [crc32(f"{slot} {value}".encode()) for slot, value in enumerate(_window(*row[i : i + 5]))]


def _window(second_last: _Token, last: _Token, token: _Token, following: _Token, second: _Token) -> Iterator[object]:
    word, shape, kind = token
    opens = last.word in ("", ".", "?", "!", "¿", "¡", '"', "«", "—", "-", ":")
    yield from ("", word, word[-1:], word[-2:], word[-3:], word[-4:], word[:3], kind, (kind, word[-2:]))
    yield from ((shape, opens), (shape, opens, kind), (last.shape, shape, following.shape))
    yield from (last.word, last.word[-2:], last.kind, second_last.word, second_last.kind)
    yield from (following.word, following.word[-2:], following.kind, second.word, second.kind)
    yield from ((last.word, kind), (last.kind, kind), (kind, following.word), (kind, following.kind))
    yield from ((last.word, word), (word, following.word), (word, following.kind), (second_last.word, last.kind))
    found = lemma(word)
    yield from (found, (found, following.kind), lemma(last.word), (_noun_to_verb_ratio(word), analyse(word).verb_form))


@lru_cache(maxsize=2**14)
def _describe(token: str) -> _Token:
    word = lowered(token)
    if not word.isalpha():
        return _Token(word, "9" if word[0].isdigit() else "-", "sign")
    shape = "XX" if token[:2].isupper() and len(token) > 1 else "Xx" if token[0].isupper() else "x"
    analysis = analyse(word)
    if word in STOP_WORDS:
        return _Token(word, shape, _KINDS.get(word) or ("auxiliary" if analysis.mainly_verb else "function word"))
    kind = [
        analysis.verb_form,
        "verb" if analysis.mainly_verb else "known" if lemma(word) else "",
        "adjective" if has_adverb(word) else "",
        "two genders" if _has_two_genders(word) else "",
        "name" if lemma(word.title()) == word.title() else "",
    ]
    return _Token(word, shape, ",".join(kind))


def _has_two_genders(word: str) -> bool:
    singular = word.removesuffix("s")
    return singular.endswith(("o", "a")) and lemma(singular[:-1] + "as") == singular[:-1] + "o"


def _noun_to_verb_ratio(word: str) -> int | None:
    """How much commoner the noun's plural is than the verb's: "casas" than "casan"."""
    singular = word.removesuffix("s")
    noun, verb = frequencies("es").get(singular + "s"), frequencies("es").get(singular.removesuffix("o") + "n")
    if singular.endswith("o"):
        verb = frequencies("es").get(singular[:-1] + "an")
    return round(math.log((noun or 3e-7) / (verb or 3e-7)) / 1.5) if noun or verb else None
