"""A sentence as the encoder reads it: its words and its punctuation, in one spelling however they were typed."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cotext.api.envelope import Span
from cotext.language.lexicon import is_known, zipf
from cotext.language.spelling import HYPHENS, INVISIBLE
from cotext.runtime.stopping import with_checkpoints

LANGUAGES = ("en", "it")
"""Those whose spelling and function words are known here."""

# A longer run of letters is a hash or encoded data, and counts as a symbol.
_LONGEST_WORD = 60
_COMMON_FREQUENCY = 4
_LETTER = r"[^\W_]"
_TOKEN = re.compile(
    rf"(?P<word>{_LETTER}(?:{_LETTER}|[\u0300-\u036f]|[{INVISIBLE}]++(?={_LETTER}))*+)"
    r"|['’](?i:s|t|re|ve|ll|d|m)\b(?!['’])"
    rf"|(?<={_LETTER})['’]"
    r"|[.,;:!?]"
)
_HYPHENS = f"{HYPHENS}\u00ad"
# Text that is copied from a PDF may have a space where the line ended.
_BREAK = re.compile(rf"[{_HYPHENS}](?:[ \t]{{0,9}}(?P<line_end>\r\n?|\n)[ \t]{{0,40}}| )(?={_LETTER})")
_PLAIN = str.maketrans({"’": "'"} | dict.fromkeys(INVISIBLE))


class Token(NamedTuple):
    """A word, or what follows one with no space: a mark, an apostrophe, an English clitic such as 's."""

    start: int
    end: int
    form: str
    is_word: bool


def tokenize(text: str, within: Span | None = None) -> Iterator[Token]:
    """A word that is hyphenated at a line's end is one token."""
    start, end = (within.start, within.end) if within else (0, len(text))
    for match in with_checkpoints(_TOKEN.finditer(text, start, end)):
        if match.start() < start or match.end() - match.start() > _LONGEST_WORD:
            continue
        written, is_word, start = match[0], match["word"] is not None, match.end()
        if is_word and start < end and text[start] in _HYPHENS and (rest := _rest_of_word(match)):
            written, start = written + rest[0], rest.end()
        yield Token(match.start(), start, plain(written), is_word)


def _rest_of_word(first: re.Match[str]) -> re.Match[str] | None:
    """The dictionaries tell "car-pet" from "well-known", whose hyphen is its own."""
    gap = _BREAK.match(first.string, first.end(), first.endpos)
    rest = gap and _TOKEN.match(first.string, gap.end(), first.endpos)
    if (
        not gap
        or not rest
        or len(first[0] + rest[0]) > _LONGEST_WORD
        or not first[0][-1].isalpha()
        or rest[0][0].isdigit()
    ):
        return None
    is_whole = any(is_known(plain(first[0] + rest[0]), each) for each in LANGUAGES)
    are_words = any(is_known(plain(first[0]), each) and is_known(plain(rest[0]), each) for each in LANGUAGES)
    if not gap["line_end"]:
        is_common = any(zipf(plain(rest[0]), each) >= _COMMON_FREQUENCY for each in LANGUAGES)
        return rest if is_whole and not (are_words and is_common) else None
    return rest if is_whole or gap[0][0] == "\u00ad" or (rest[0].islower() and not are_words) else None


def unbroken(word: str) -> str:
    """A token as it is written, without the hyphen and the line's end that may part it."""
    return _BREAK.sub("", word)


def plain(word: str) -> str:
    # Capitals break a word into rare pieces, and a heading would be rated unlike the same words in a sentence.
    return word.lower() if word.isascii() else unicodedata.normalize("NFKC", word.translate(_PLAIN)).lower()


def spell(tokens: Sequence[Token]) -> tuple[str, list[Span]]:
    """Write tokens out, and give the place of each.

    Every word follows a space, even in `l'aria`: the tokenizer has other pieces for a word that doesn't.
    """
    parts, places, end = [], [], 0
    for token in tokens:
        parts.append(f" {token.form}" if token.is_word and end else token.form)
        end += len(parts[-1])
        places.append(Span(end - len(token.form), end))
    return "".join(parts), places
