"""What a lexicographer reads of a sense: its typical uses, and the words that set it apart."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from statistics import mode
from typing import NamedTuple

import rjieba

from cotext.api.wsi import Example
from cotext.language.german.forms import can_only_be_name
from cotext.language.lexicon import lemma, zipf
from cotext_wsi.language_codes import CHINESE
from cotext_wsi.uses.languages import spelling, unstressed, word_spans
from cotext_wsi.uses.targets import Headword, Use

EXAMPLES = 3
KEYWORDS = 8

_NAMING_WORDS = 3
_EXCERPT_CHARACTERS = 150
_NEIGHBOURS = 12
_TAG = re.compile(r"</?[A-Za-z][^<>]{0,200}>")
# On the Zipf scale, where 6 is once in a thousand words. Function words lie above, and say nothing of a sense.
_COMMON, _RARE = 5.9, 4.0
# jieba's tags for nouns, verbs, adjectives, places, idioms and abbreviations.
_CONTENT_TAGS = ("n", "v", "a", "s", "i", "j", "l", "z", "b", "t", "eng")


class Neighbour(NamedTuple):
    distance: int
    written: str


Neighbours = dict[str, Neighbour]
"""The content words near a target, by their lemmas."""


def example_of(use: Use) -> Example:
    before, after = use.before.lstrip(), use.after.rstrip()
    if len(before) > _EXCERPT_CHARACTERS:
        before = "…" + re.sub(r"^\S{0,20}\s", "", before[-_EXCERPT_CHARACTERS:])
    if len(after) > _EXCERPT_CHARACTERS:
        after = re.sub(r"\s\S{0,20}$", "", after[:_EXCERPT_CHARACTERS]) + "…"
    return Example(use.id, before + use.target + after, len(before), len(before) + len(use.target))


def neighbours_of(use: Use, headword: Headword) -> Neighbours:
    language = headword.language
    before, after = (
        [side[span.start : span.end] for span in word_spans(side, language)]
        for side in (_TAG.sub(" ", use.before), _TAG.sub(" ", use.after))
    )
    neighbours: Neighbours = {}
    for distance, word in sorted([*enumerate(before[: -_NEIGHBOURS - 1 : -1]), *enumerate(after[:_NEIGHBOURS])]):
        form = spelling(word, language)
        if _is_content_word(form, language) and not headword.has_form(word):
            # German writes its nouns with a capital, and other languages the first word of a sentence.
            written = word if language == "de" else word.lower()
            listed = lemma(unstressed(written), language) or lemma(form, language) or form
            neighbours.setdefault(spelling(listed, language), Neighbour(distance, written))
    return neighbours


def keywords_by_sense(senses: Sequence[Sequence[Neighbours]], language: str) -> list[list[str]]:
    """Rank words by how much more often they stand near a sense than near the others, and rare words higher."""
    overall = Counter(word for uses in senses for use in uses for word in use)
    total = sum(map(len, senses))
    return [_keywords(uses, overall, total, language) for uses in senses]


def names_of(keywords: Sequence[Sequence[str]], examples: Sequence[Sequence[Example]], language: str) -> list[str]:
    """Name each sense by the best keywords that no other sense ranks higher, or else by a typical phrase."""
    owners: dict[str, int] = {}
    for _, sense, word in sorted(
        (rank, sense, word) for sense, own in enumerate(keywords) for rank, word in enumerate(own)
    ):
        owners.setdefault(word.casefold(), sense)
    separator = "、" if language == CHINESE else ", "
    return [
        separator.join(_naming([word for word in own if owners[word.casefold()] == sense], language))
        or "".join(_phrase(example, language) for example in examples[sense][:1])
        for sense, own in enumerate(keywords)
    ]


def _naming(keywords: Sequence[str], language: str) -> list[str]:
    """The names of people and places come last: they tell which texts have a sense, and not what it means."""

    def is_name(word: str) -> bool:
        if language == "de":
            return word[0].isupper() and can_only_be_name(word)
        return not (lemma(word, language) or "").islower()

    def uninflected(word: str) -> str:
        listed = lemma(word, language) if language == "de" and word.istitle() else None
        return listed if listed and listed.istitle() else word

    return [uninflected(word) for word in sorted(keywords, key=is_name)[:_NAMING_WORDS]]


def _phrase(example: Example, language: str) -> str:
    words = list(word_spans(example.text, language))
    starts = [word.start for word in words if word.start < example.start][-_NAMING_WORDS:]
    ends = [word.end for word in words if word.end > example.end][:_NAMING_WORDS]
    return " ".join(example.text[min(starts, default=example.start) : max(ends, default=example.end)].split())


def _keywords(uses: Sequence[Neighbours], overall: Counter[str], total: int, language: str) -> list[str]:
    seen: dict[str, list[Neighbour]] = {}
    for use in uses:
        for word, neighbour in use.items():
            seen.setdefault(word, []).append(neighbour)
    scores = {}
    for word, times in seen.items():
        inside, outside = len(times) / len(uses), (overall[word] - len(times)) / max(1, total - len(uses))
        scores[word] = (inside - 2 * outside) * math.sqrt(max(0, _COMMON - max(zipf(word, language), _RARE)))
    ranked = sorted((-score, min(seen[word]), word) for word, score in scores.items() if score > 0)
    return [mode(neighbour.written for neighbour in sorted(seen[word])) for *_, word in ranked[:KEYWORDS]]


def _is_content_word(form: str, language: str) -> bool:
    if not any(map(str.isalpha, form)) or zipf(form, language) >= _COMMON:
        return False
    if language == CHINESE:
        return bool(rjieba.tag(form, hmm=False)[0][1].startswith(_CONTENT_TAGS))
    return len(form) > 2 or not form.isascii()
