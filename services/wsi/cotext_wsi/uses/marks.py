"""How a target is marked in a text: by `<head>`, or by quotation marks."""

import re

HEAD_TAG = re.compile(r"</?head>", re.IGNORECASE)
HEAD = re.compile(r"<head>([^<]*)</head>", re.IGNORECASE)

QUOTES = frozenset(["“”", "‘’", "「」", "『』", "«»", "»«", "„“", "„”", "””", '""', "''", "＂＂"])
_QUOTED = re.compile("|".join(f"{pair[0]}([^\\W_]{{1,40}}){pair[1]}" for pair in sorted(QUOTES)))


def is_quoted(text: str, start: int, end: int) -> bool:
    return start > 0 and text[start - 1] + text[end : end + 1] in QUOTES


def marked_words(text: str) -> set[str]:
    return {word.strip() for word in HEAD.findall(text)} or {"".join(groups) for groups in _QUOTED.findall(text)}
