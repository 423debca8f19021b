"""Which cells of a table translate each other. Whole columns decide, since one short cell seldom shows its language."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from statistics import fmean
from typing import NamedTuple

from cotext.files.word.blocks import Cell, Table, paragraphs_of
from cotext.files.word.markup import marked_language
from cotext_terminology.formats.documents.headings import named_columns
from cotext_terminology.formats.documents.word.languages import (
    guessed_language,
    has_words,
    majority,
    told_language,
)
from cotext_terminology.termbase import GERMAN, ITALIAN

Row = list[Cell]

_MOST_COLUMNS = 63  # Word's own limit.
_HEADER_ROWS = 3
_SAMPLE_ROWS = 200
_SAMPLE_CHARACTERS = 500
_LENGTH_RATIO = 2
# Two German versions of a text share more of their three-letter sequences than a text and a remark on it.
_LEAST_OVERLAP = 0.35
_REMARKS = re.compile(r"(?:[ck]omment|anmerkung|bemerkung|hinweis|notiz|osservazion|annotazion)\w*|not[ae]s?", re.I)


class Pair(NamedTuple):
    """Each side has several cells where the other is merged over several rows."""

    german: list[Cell]
    italian: list[Cell]


class Columns:
    """`pairs` are keyed by their first German cell. `taken` are their cells, and the headings that name a language.

    `foreign` are the cells under a heading that names a third language.
    """

    def __init__(self, table: Table, text_of: Callable[[Cell], str]) -> None:
        rows = [row for row in table.rows if 2 <= len(row) <= _MOST_COLUMNS]
        self._texts = {cell: text_of(cell) for row in rows for cell in row}
        self.pairs: dict[Cell, Pair] = {}
        self.taken: set[Cell] = set()
        self.foreign: set[Cell] = set()
        self._remarks = {cell.columns for row in rows[:1] for cell in row if _REMARKS.fullmatch(self._texts[cell])}
        self._headings = self._find_headings(rows)
        # Merged cells give rows several shapes. The commonest one speaks for those that say too little.
        shapes = defaultdict(list)
        for row in rows:
            if self.taken.isdisjoint(row):
                shapes[tuple(cell.columns for cell in row)].append(row)
        self._usual: dict[range, str | None] = {}
        positions: dict[Cell, list[tuple[int, int]]] = {}
        for alike in sorted(shapes.values(), key=len, reverse=True):
            positions |= dict.fromkeys((row[0] for row in alike), self._positions(alike))
        above: dict[int, Pair] = {}
        for row in rows:
            above = self._pair(row, positions[row[0]], above) if row[0] in positions else {}

    def _find_headings(self, rows: list[Row]) -> dict[range, str | None]:
        for position, row in enumerate(rows[:_HEADER_ROWS]):
            named = named_columns([self._texts[cell] for cell in row])
            names = {cell.columns: named[at].code if at in named else None for at, cell in enumerate(row)}
            if {GERMAN, ITALIAN} <= set(names.values()):
                below = [each for each in rows[position + 1 :][:_SAMPLE_ROWS] if len(each) == len(row)]
                columns = zip(names.values(), *([self._texts[cell] for cell in each] for each in below), strict=True)
                found = {(name, _language(texts)) for name, *texts in columns}
                # "Source" is the German in a translation into Italian, and a German text may list its languages.
                is_wrong = (ITALIAN, GERMAN) in found
                if not is_wrong or (GERMAN, ITALIAN) in found:
                    italian = {cell for cell in row if _language([self._texts[cell]]) == ITALIAN}
                    self.taken |= {cell for cell in row if names[cell.columns]} | italian
                return {} if is_wrong else names
        return {}

    def _positions(self, rows: list[Row]) -> list[tuple[int, int]]:
        """For rows of one shape, those of the German and the Italian of each translation, the main one first."""
        columns = list(zip(*rows[:: len(rows) // _SAMPLE_ROWS + 1], strict=True))
        texts = [[self._texts[cell] for cell in column] for column in columns]
        shape = [cell.columns for cell in rows[0]]
        named = _projected(self._headings, shape)
        languages = self._languages(columns, texts, named)
        self._usual = self._usual or dict(zip(shape, languages, strict=True))
        self.foreign |= {
            row[at] for at, name in enumerate(named) if name not in (None, GERMAN, ITALIAN) for row in rows
        }

        germans, italians = ([at for at, each in enumerate(languages) if each == code] for code in (GERMAN, ITALIAN))
        if not germans or not italians:
            return []
        if languages in ([GERMAN, ITALIAN] * len(germans), [ITALIAN, GERMAN] * len(germans)):
            return list(zip(germans, italians, strict=True))

        def fit(pair: tuple[int, int]) -> tuple[int, int, int]:
            alike = sum(map(_are_alike_in_length, *(texts[at] for at in pair)))
            return sum(bool(named[at]) - (shape[at] in self._remarks) for at in pair), alike, -abs(pair[0] - pair[1])

        main, source = max(((german, italian) for german in germans for italian in italians), key=fit)
        others = (at for at in germans if at != main and shape[at] not in self._remarks)
        versions = (at for at in others if named[at] or _are_versions(texts[at], texts[main]))
        return [(at, source) for at in (main, *versions)]

    def _languages(
        self, columns: Sequence[Sequence[Cell]], texts: list[list[str]], named: list[str | None]
    ) -> list[str | None]:
        usual = _projected(self._usual, [column[0].columns for column in columns])
        marked = [majority(_marked(cell) for cell in column if self._texts[cell]) for column in columns]
        # Many files mark all their text with one language, whatever it is in.
        if not {GERMAN, ITALIAN} <= set(marked):
            marked = [None] * len(columns)
        languages = []
        for at, cells in enumerate(texts):
            if named[at]:
                languages.append(named[at])
            elif any(map(has_words, cells)):
                languages.append(told_language(cells) or usual[at] or marked[at] or guessed_language(cells))
            else:
                languages.append(usual[at])
        return languages

    def _pair(self, row: Row, positions: list[tuple[int, int]], above: dict[int, Pair]) -> dict[int, Pair]:
        """Give the row's pairs by the column of their German, for the row below."""
        cells = [(row[german], row[italian]) for german, italian in positions]
        if not cells or any(_language([self._texts[italian]]) == GERMAN for _, italian in cells):
            cells = self._pair_alone(row, _language if cells else told_language)
        found = {}
        for position, (german, italian) in enumerate(cells):
            if (german.continues or italian.continues) and (pair := above.get(german.columns.start)):
                pair.german.append(german)
                pair.italian.append(italian)
            elif self._is_pair(german, italian, may_be_empty=position > 0 and italian is cells[0][1]):
                pair = self.pairs[german] = Pair([german], [italian])
            else:
                continue
            found[german.columns.start] = pair
            self.taken |= {german, italian}
        return found

    def _is_pair(self, german: Cell, italian: Cell, *, may_be_empty: bool) -> bool:
        """An empty German cell is a missing translation, unless it is that of a second version or of a number."""
        if self._texts[german]:
            return bool(self._texts[italian])
        return not may_be_empty and has_words(self._texts[italian])

    def _pair_alone(self, row: Row, language: Callable[[list[str]], str | None]) -> list[tuple[Cell, Cell]]:
        """A row that departs from its columns, or whose columns mix languages."""
        languages = [language([self._texts[cell]]) for cell in row]
        if languages.count(GERMAN) == languages.count(ITALIAN) == 1:
            return [(row[languages.index(GERMAN)], row[languages.index(ITALIAN)])]
        return []


def _language(cells: Sequence[str]) -> str | None:
    return told_language(cells) or guessed_language(cells)


def _marked(cell: Cell) -> str | None:
    pieces = (piece for paragraph in paragraphs_of(cell.blocks) for piece in paragraph.pieces)
    return next((marked_language(piece.element) for piece in pieces), None)


def _projected(languages: dict[range, str | None], shape: list[range]) -> list[str | None]:
    """The languages of one row's cells, for a row of another shape. A cell under two languages has none."""
    if len(languages) == len(shape):
        return list(languages.values())
    above = (
        {code for other, code in languages.items() if code and other.start < own.stop and own.start < other.stop}
        for own in shape
    )
    return [codes.pop() if len(codes) == 1 else None for codes in above]


def _are_alike_in_length(first: str, second: str) -> bool:
    return len(first) < _LENGTH_RATIO * len(second) and len(second) < _LENGTH_RATIO * len(first)


def _are_versions(first: list[str], second: list[str]) -> bool:
    sequences = ((_trigrams(one), _trigrams(other)) for one, other in zip(first, second, strict=True))
    overlaps = [2 * len(one & other) / (len(one) + len(other)) for one, other in sequences if one and other]
    return bool(overlaps) and fmean(overlaps) >= _LEAST_OVERLAP


def _trigrams(text: str) -> set[str]:
    text = text[:_SAMPLE_CHARACTERS].lower()
    return {text[start : start + 3] for start in range(len(text) - 2)}
