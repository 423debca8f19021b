"""Which language a text is in, by how common its words are in each.

Only the few thousand commonest words of a language are kept in memory, and only once it has been a candidate.
"""

import gzip
import unicodedata
from collections.abc import Collection
from functools import cache
from importlib.util import find_spec
from itertools import islice, repeat
from pathlib import Path

import msgpack
import regex

from cotext.language.tags import NAMES

_EXCERPTS = 8
_EXCERPT_CHARACTERS = 400
_SHORTLISTED, _SHORTLISTING_WORDS = 5, 24

# Frequencies are on the Zipf scale, where 3 is once in a million words and 6 once in a thousand.
_RAREST_LISTED = 4.3
_UNLISTED = 3.3
# About one function word that the other language lacks, or two content words.
_MARGIN = 2.5
# In a long text, any slight difference would add up to the margin.
_PLAIN_SHARE = 0.15
# Fewer may be a borrowed phrase, such as "de facto".
_FEWEST_FOREIGN_WORDS = 3
# Running text scores about 1.8 a word in its own language, and a list of names or codes far less in any.
_LEAST_SCORE_A_WORD = 0.5

# Where a script has no spaces between words or before endings, its commonest characters are words in the lists.
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}"
_WORD = regex.compile(rf"[{_UNSPACED}]|[[\p{{L}}\p{{M}}]--[{_UNSPACED}]]+", regex.V1)
_KANA = regex.compile(r"[\p{Hiragana}\p{Katakana}]")


def detect_language(text: str, among: Collection[str] = NAMES) -> str | None:
    """Give the code of the text's language, or None where that is unsure. `among` are keys of `tags.NAMES`."""
    words = [word.casefold() for word in _sample(text)]
    *others, (score, language) = sorted((_score(words, code), code) for code in _shortlist(words, among))
    runner_up = others[-1][0] if others else 0
    return language if score - runner_up >= _MARGIN and score >= _LEAST_SCORE_A_WORD * len(words) else None


def other_language(text: str, expected: str) -> str | None:
    """Give the likeliest language of a text that is plainly not in the expected one, and otherwise None."""
    # Names and titles are the same in any language.
    words = [word.casefold() for at, word in enumerate(_sample(text)) if not at or not word.istitle()]
    if expected not in NAMES or len(words) < _FEWEST_FOREIGN_WORDS:
        return None
    words = list(dict.fromkeys(words))  # A word that is repeated says no more.
    score, language = max((_score(words, code), code) for code in _shortlist(words, NAMES))
    is_plain = score - _score(words, expected) >= max(_MARGIN, _PLAIN_SHARE * score)
    return language if is_plain and score >= _LEAST_SCORE_A_WORD * len(words) else None


def _sample(text: str) -> list[str]:
    """The words of a short text, or of excerpts from all over a long one."""
    if len(text) > _EXCERPTS * _EXCERPT_CHARACTERS:
        starts = (len(text) * excerpt // _EXCERPTS for excerpt in range(_EXCERPTS))
        text = " ".join(text[start : start + _EXCERPT_CHARACTERS] for start in starts)
    return _WORD.findall(unicodedata.normalize("NFC", text))


def _shortlist(words: list[str], among: Collection[str]) -> Collection[str]:
    """A few words from all over a long text rule most languages out, if they are words of some language."""
    distinct = sorted(set(words))  # In the text's order, they might all come from one column of a list.
    if len(among) <= _SHORTLISTED or len(distinct) < 2 * _SHORTLISTING_WORDS:
        return among
    few = distinct[:: len(distinct) // _SHORTLISTING_WORDS]
    best = sorted((_score(few, code), code) for code in among)[-_SHORTLISTED:]
    return [code for _, code in best] if best[-1][0] >= _LEAST_SCORE_A_WORD * len(few) else among


def _score(words: list[str], language: str) -> float:
    """The decimal logarithm of how much likelier the words are in a language than unlisted words would be."""
    if language == "ja" and not _KANA.search("".join(words)):
        return 0  # Traditional Chinese characters are in the Japanese list, and not in the Chinese one.
    weights = _weights(language)
    return sum(map(weights.get, words, repeat(0)))


@cache
def _weights(language: str) -> dict[str, float]:
    # wordfreq would read each whole list, at ten times the time and memory. In its format, cBpack, a header is followed
    # by a band of words for each 0.01 below 9.
    weights: dict[str, float] = {}
    with gzip.open(_word_lists() / f"small_{language}.msgpack.gz") as file:
        bands = msgpack.Unpacker(file, read_size=2**14)
        bands.read_array_header()
        for rank, band in enumerate(islice(bands, 1, 1 + round(100 * (9 - _RAREST_LISTED)))):
            weights |= dict.fromkeys(band, 9 - rank / 100 - _UNLISTED)
    return weights


@cache
def _word_lists() -> Path:
    """Where `wordfreq.available_languages` finds its files. To import wordfreq takes longer than to read them."""
    if not (package := find_spec("wordfreq")) or not package.origin:
        raise ModuleNotFoundError("No module named 'wordfreq'", name="wordfreq")
    return Path(package.origin).with_name("data")
