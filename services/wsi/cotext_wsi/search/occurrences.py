"""Where a word's forms stand in a long text. Only the few words that start as one of them does are looked up."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, pairwise

import regex

from cotext.api.envelope import Span
from cotext.language.forms import is_form_of
from cotext.language.lexicon import LONGEST_WORD, frequencies, is_known
from cotext.runtime.stopping import with_checkpoints
from cotext_wsi.language_codes import CHINESE
from cotext_wsi.uses.languages import in_both_scripts, is_unspaced, unstressed, word_spans
from cotext_wsi.uses.targets import Headword

# A form that starts with another letter, as "went" and "aß" do, is among a language's commonest words.
_COMMONEST = 12_000
_FORMS_REMEMBERED = 2**17
_SEGMENTED = 10

_LETTER = r"[\p{L}\p{M}\p{N}]"
_REST = rf"{_LETTER}{{0,{LONGEST_WORD}}}+(?:-\n[ \t]{{0,40}}+(?P<continued>\p{{Ll}}{_LETTER}{{0,{LONGEST_WORD}}}+))?"
_NEXT_WORD = regex.compile(rf"(?:[-'’]|[^\S\n]{{0,40}}+\n?[^\S\n]{{0,40}}+)(?P<word>{_LETTER}{_REST})")
_BROKEN = regex.compile(r"(\p{L}{1,40}\p{Ll})-\n[ \t]*+(\p{Ll}{1,40})")
_FIRST_HALF = regex.compile(r"(?r)(\p{L}{1,40}\p{Ll})-\n[ \t]{0,40}")
# In "Haupt- und Nebenkosten", the hyphen stays.
_CONJUNCTIONS = frozenset("und oder bzw sowie and or".split())
_SHORTENED = re.compile(rf"-(?:,|\s+(?:{'|'.join(_CONJUNCTIONS)})\b)")
_ADDRESS = re.compile(r"://|www\.|\w@\w+\.|\]\([#/.]")
_UNSPACED_RUN = re.compile(r"[!-~\xa1-\u024f]{0,200}")


class Occurrences:
    """`words` are the headword's words as they are to be inflected."""

    def __init__(self, headword: Headword, words: list[str]) -> None:
        self._words, self._language = words, headword.language
        self._word, self._is_literal = headword.word, headword.is_found_by_characters
        self._is_form = lru_cache(_FORMS_REMEMBERED)(self._is_form_of)
        self._candidates = regex.compile(self._literally() if self._is_literal else self._by_initials())

    def find(self, text: str) -> Iterator[Span]:
        for match in with_checkpoints(self._candidates.finditer(text)):
            if self._is_literal:
                yield Span(*match.span())
            elif (end := self._end_of_form(match, 0)) and (end := self._end_of_phrase(text, end)):
                yield Span(match.start(), end)

    def stands_alone(self, text: str, span: Span) -> bool:
        """Whether an occurrence is a word of the text, and no part of an address or of other words."""
        before = text[max(0, span.start - 200) : span.start]
        if _ADDRESS.search(_run(before[::-1])[::-1] + _run(text[span.start : span.start + 200]).partition("](")[0]):
            return False
        if self._language == "de" and _SHORTENED.match(text, span.end):
            return False
        if self._language == CHINESE and is_unspaced(self._word):
            return _is_chinese_word(text, span)
        half = _FIRST_HALF.match(before) if "-\n" in before[-42:] else None
        return not (half and _is_one_word(half[1], text[span.start : span.end], self._language))

    def _end_of_form(self, match: regex.Match[str], position: int) -> int | None:
        """A word that a line's end divides is read whole."""
        word = self._words[position]
        if not match["continued"]:
            return match.end() if self._is_form(match["word"], word) else None
        first = match["word"].partition("-")[0]
        if _is_one_word(first, match["continued"], self._language):
            return match.end() if self._is_form(first + match["continued"], word) else None
        return match.start("word") + len(first) if self._is_form(first, word) else None

    def _end_of_phrase(self, text: str, end: int) -> int | None:
        for position in range(1, len(self._words)):
            following = _NEXT_WORD.match(text, end)
            if not following or not (further := self._end_of_form(following, position)):
                return None
            end = further
        return end

    def _is_form_of(self, form: str, word: str) -> bool:
        return is_form_of(unstressed(form), unstressed(word), self._language)

    def _literally(self) -> str:
        if not is_unspaced(self._word):
            return rf"(?i)(?<!{_LETTER}){regex.escape(self._word)}(?!{_LETTER})"
        spellings = in_both_scripts(self._word) if self._language == CHINESE else {self._word}
        # Such a text is wrapped anywhere, even within a word.
        return "|".join(r"\n?".join(map(regex.escape, spelling)) for spelling in sorted(spellings))

    def _by_initials(self) -> str:
        word = self._words[0]
        initials = {_initial(word)} | ({"g"} if self._language == "de" and word.islower() else set())  # Gemacht.
        for common in islice(frequencies(self._language), _COMMONEST):
            spellings = {common, common.replace("ss", "ß")}  # The list is case-folded.
            if _initial(common) not in initials and any(self._is_form_of(each, word) for each in spellings):
                initials.add(_initial(common))
        letters = {word[0], *initials} | {letter for letter in map(chr, range(0x500)) if _initial(letter) in initials}
        cased = {each for letter in letters for each in (letter, letter.lower()[0], letter.upper()[0])}
        return rf"(?P<word>[{regex.escape(''.join(sorted(cased)))}](?<!{_LETTER}.){_REST})"


def rejoined(text: str, language: str) -> str:
    """Mend the words that a line's end divides."""
    return _BROKEN.sub(lambda word: _rejoined(word[1], word[2], language), text)


def _rejoined(first: str, second: str, language: str) -> str:
    return first + ("" if _is_one_word(first, second, language) else "- " if second in _CONJUNCTIONS else "-") + second


def _is_one_word(first: str, second: str, language: str) -> bool:
    """English writes "well-known" with a hyphen anywhere. German would have a capital after it."""
    if second in _CONJUNCTIONS or not second.islower():
        return False
    halves_are_words = language != "de" and is_known(first.lower(), language) and is_known(second, language)
    return not halves_are_words or is_known(first.lower() + second, language)


def _is_chinese_word(text: str, span: Span) -> bool:
    """和服 is not in 和服务, nor 面 in 方面. A longer word keeps its sense in a compound, as in 市中心."""
    before, target, after = (
        text[start:end].replace("\n", "")
        for start, end in pairwise([max(0, span.start - _SEGMENTED), span.start, span.end, span.end + _SEGMENTED])
    )
    start, end = len(before), len(before) + len(target)
    words = [word for word in word_spans(before + target + after, CHINESE) if word.start < end and word.end > start]
    is_within_word = len(words) == 1 and len(target) > 1
    return is_within_word or all(start <= word.start and word.end <= end for word in words)


def _run(text: str) -> str:
    match = _UNSPACED_RUN.match(text)
    return match[0] if match else ""


def _initial(word: str) -> str:
    return unicodedata.normalize("NFD", word[:1].lower())[:1]
