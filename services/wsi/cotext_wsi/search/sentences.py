"""The sentence around an occurrence. Only the stretch of text around it is split."""

import re

import regex

from cotext.api.envelope import Span
from cotext.language.sentences import split_sentences
from cotext_wsi.search.occurrences import rejoined

_WINDOW = 700
_LONGEST_SIDE = 300
_WRAP_WIDTHS = range(10, 81)
_FULL_LINE = 0.8

# A blank line ends a paragraph or a record, and a tab within a line a cell.
_EDGE = re.compile(r"\n[^\S\n]*\n|(?<=\S)\t")
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}，、；：“”（）《》「」]"
_UNSPACED_LINE_END = regex.compile(rf"(?<={_UNSPACED})\n(?={_UNSPACED}|[\d。！？])")
_BLOCK_MARK = re.compile(r"^(?:#{1,6}|[*>•]) ")
_WRAP = "\u200b"  # A corpus has none left.
_FIRST_WORD, _LAST_WORD = re.compile(r"^\S{0,30} "), re.compile(r" \S{0,30}$")


def sentence_at(text: str, span: Span, language: str) -> tuple[str, str, str]:
    """Give what stands before the target, the target, and what follows, all on one line."""
    before = _EDGE.split(text[max(0, span.start - _WINDOW) : span.start])[-1]
    after = _EDGE.split(text[span.end - 1 : span.end + _WINDOW])[0][1:]
    window = _unwrapped(before + text[span.start : span.end] + after)
    start, end = len(before), len(window) - len(after)
    own = [each for each in split_sentences(window, language) if each.start < end and each.end > start]
    first, last = min([start, *(each.start for each in own)]), max([end, *(each.end for each in own)])
    before, target, after = (
        re.sub(r"\s+", " ", rejoined(part, language).replace(_WRAP, ""))
        for part in (window[first:start], window[start:end], window[end:last])
    )
    before = _BLOCK_MARK.sub("", before)
    if len(before) > _LONGEST_SIDE:
        before = "…" + _FIRST_WORD.sub("", before[-_LONGEST_SIDE:])
    if len(after) > _LONGEST_SIDE:
        after = _LAST_WORD.sub("", after[:_LONGEST_SIDE]) + "…"
    return before, target, after


def _unwrapped(window: str) -> str:
    """Chinese and Japanese are wrapped at any character, so a full line goes on. Offsets stay as they are."""
    width = max(map(len, window.split("\n")))

    def unwrap(end: regex.Match[str]) -> str:
        length = end.start() - window.rfind("\n", 0, end.start()) - 1
        return _WRAP if length >= _FULL_LINE * width else "\n"

    return _UNSPACED_LINE_END.sub(unwrap, window) if width in _WRAP_WIDTHS else window
