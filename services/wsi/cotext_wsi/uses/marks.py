"""How a target is marked in a text: by `<head>`, or by quotation marks. And how a word's class is, as in `add.v`."""

import re

from cotext.api.wsi import PartOfSpeech

HEAD_TAG = re.compile(r"</?head>", re.IGNORECASE)
HEAD = re.compile(r"<head>([^<]*)</head>", re.IGNORECASE)

QUOTES = frozenset(["“”", "‘’", "「」", "『』", "«»", "»«", "„“", "„”", "””", '""', "''", "＂＂"])
_QUOTED = re.compile("|".join(f"{pair[0]}([^\\W_]{{1,40}}){pair[1]}" for pair in sorted(QUOTES)))

_SUFFIXES: dict[str, PartOfSpeech] = {"n": "noun", "v": "verb", "a": "adjective", "j": "adjective", "r": "adverb"}
_SUFFIX = re.compile(rf"(?<=\w)\.([{''.join(_SUFFIXES)}])$")


def bare_word(word: str) -> str:
    return _SUFFIX.sub("", word.strip())


def part_of_speech(word: str) -> PartOfSpeech | None:
    return _SUFFIXES[suffix[1]] if (suffix := _SUFFIX.search(word.strip())) else None


def with_part_of_speech(word: str, part: PartOfSpeech | None) -> str:
    """`part` takes the place of one that the word has."""
    suffixes = (suffix for suffix, each in _SUFFIXES.items() if each == part)
    return f"{bare_word(word)}.{next(suffixes)}" if part and word.strip() else word


def is_quoted(text: str, start: int, end: int) -> bool:
    return start > 0 and text[start - 1] + text[end : end + 1] in QUOTES


def marked_words(text: str) -> set[str]:
    return {word.strip() for word in HEAD.findall(text)} or {"".join(groups) for groups in _QUOTED.findall(text)}
