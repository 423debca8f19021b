"""Lists of words as people type them: one a line or with commas, bare or with titles, bullets and numbers."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from cotext.files.rows import column_key
from cotext_concreteness.formats.columns import WORD_COLUMNS
from cotext_concreteness.words.function_words import is_function_word
from cotext_concreteness.words.tokens import LANGUAGES

_LONGEST_PHRASE = 4
_MARK = re.compile(
    r"(?:[-*+•◦▪‣⁃·–—>]+\s+|[•◦▪‣⁃·]|\(?\d{1,6}(?:[.)]{1,2}|:| [-–] )\s*(?=\D)"
    r"|\(?[a-zA-Z]\)\s+|[a-z]\.\s+|\[[ xX]\]\s+)+"
)
_BARE_NUMBER = re.compile(r"\d{1,6}\s+(?=\S)")
_RULE = re.compile(r"[-=_*~|:\s]{3,}|```\w*")
_HEADING = re.compile(r"(?:#+|//)\s*\w.*|.*:\W{0,2}")
_LABEL = re.compile(r"[^:,;]{1,60}:\s+")
_SEPARATOR = re.compile(r"[,;\t|，、](?![^()]{0,60}\))")
_LAST_OF_SERIES = re.compile(r"(?<=,) (?:and|or|e|o) ")
_QUOTED = re.compile(r"""[\[\]"“”„«»`*_]*(?:['‘](.+)['’]|(.*?))[\[\]"“”„«»`*_]*""")
_SENSE = re.compile(r"\([^()]*\)$")
_SENTENCE_END = re.compile(r"""[.!?…。！？]["'”’»)]*$""")

Line = tuple[int, str]


class WordList(NamedTuple):
    entries: list[Line]
    """Each word or phrase, with the number of its line."""
    headings: list[Line]

    @property
    def is_plausible(self) -> bool:
        """Whether this is a list, and not prose that has commas or short lines."""
        lengths = [len(_SENSE.sub("", entry).split()) for _, entry in self.entries]
        lines = ([entry for _, entry in line] for _, line in groupby(self.entries, itemgetter(0)))
        in_sentences = sum(len(line) for line in lines if _is_sentence(line))
        if not lengths or max(in_sentences, sum(each > _LONGEST_PHRASE for each in lengths)) > len(lengths) / 10:
            return False
        is_one_a_line = len({number for number, _ in self.entries}) == len(lengths) > 1
        # A line of verse often starts with an article or a pronoun, and a listed phrase seldom does.
        starts = [words[0].lower() for _, entry in self.entries if len(words := entry.split()) > 1]
        clauses = sum(any(is_function_word(start, language) for language in LANGUAGES) for start in starts)
        return lengths.count(1) > len(lengths) / 2 or (is_one_a_line and clauses < len(lengths) / 2)


def read_word_list(numbered: Iterable[Line], *, separated: bool = True) -> WordList:
    """`numbered` are the lines that hold anything. Unless they are `separated`, each is one entry."""
    lines = [(number, line) for number, line in numbered if not _RULE.fullmatch(line)]
    is_numbered = sum(bool(_BARE_NUMBER.match(line)) for _, line in lines) > len(lines) / 2
    marked = [_MARK.match(line) or (_BARE_NUMBER.match(line) if is_numbered else None) for _, line in lines]
    titles = _count_titles(lines, [mark is not None for mark in marked])
    found = WordList([], lines[:titles])
    for (number, line), mark in zip(lines[titles:], marked[titles:], strict=True):
        if _HEADING.fullmatch(line):
            found.headings.append((number, line))
            continue
        rest = line[mark.end() :] if mark else line
        if separated and (label := _LABEL.match(rest)) and _SEPARATOR.search(rest):
            found.headings.append((number, label[0].strip()))
            rest = rest[label.end() :]
        found.entries.extend((number, entry) for entry in (_entries(rest) if separated else [rest]))
    return found


def _is_sentence(entries: Sequence[str]) -> bool:
    """A series of words may end in a full stop too, but starts with no capitalised phrase."""
    is_series = len(entries) > 2 and not entries[0][:1].isupper()
    return (
        not is_series and bool(_SENTENCE_END.search(entries[-1])) and any(len(entry.split()) > 1 for entry in entries)
    )


def _entries(line: str) -> Iterator[str]:
    for part in _SEPARATOR.split(_LAST_OF_SERIES.sub("", line)):
        quoted = _QUOTED.fullmatch(part.strip()) if len(part) < 200 else None
        if entry := (quoted and (quoted[1] or quoted[2])) or part.strip():
            yield entry


def _count_titles(lines: Sequence[Line], marked: Sequence[bool]) -> int:
    """How many lines at the top are a title or a column's name."""
    most = min(3, len(lines) - 1)
    if sum(marked) > len(lines) / 2 and marked.index(True) <= most:
        return marked.index(True)
    for count in range(most):
        if not _is_title(lines[count:], is_first=not count):
            return count
        if _is_column_name(lines[count][1]):
            return count + 1
    return max(most, 0)


def _is_column_name(line: str) -> bool:
    return column_key(line[:200]) in map(column_key, WORD_COLUMNS)


def _is_title(lines: Sequence[Line], *, is_first: bool) -> bool:
    (number, line), *below = lines[:20]
    if _HEADING.fullmatch(line) or _is_column_name(line):
        return True
    is_set_off = below[0][0] > number + 1 and (len(below) < 2 or below[1][0] == below[0][0] + 1)
    is_capitalised = line[0].isupper() and not any(each[0].isupper() for _, each in below)
    is_phrase = " " in line and not _SENSE.search(line)
    if _is_column_name(below[0][1]) and (is_set_off or is_phrase):
        return True
    is_series = len(_SEPARATOR.findall(line)) > 1
    return not is_series and len(below) > is_first and (is_phrase + is_set_off + is_capitalised) > 1
