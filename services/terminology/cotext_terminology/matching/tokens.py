"""Words and the gaps between them, with their offsets in the text as it was sent."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate, compress

from cotext.language.lexicon import LONGEST_WORD
from cotext.language.spelling import HYPHENS, INVISIBLE

GERMAN_CONJUNCTIONS = frozenset({"und", "oder", "bzw", "beziehungsweise", "sowie", "noch", "als", "bis", "wie", "u"})
GENDER_ENDING = r"(?i:innen|in|[rnms]|e[rnms]?)"

_LETTERS = rf"[^\W_]++(?:[\u0300-\u036f{INVISIBLE}]++[^\W_]*+)*+"
# A shortcut for most words: a listed range is much quicker to test than a Unicode class.
_PLAIN_WORD = r"[0-9A-Za-zÀ-ÖØ-öø-ÿ]++(?=[ ,\n);]|\.\s)"
_JOINTS = (
    rf"[{HYPHENS}]",
    rf"(?:[{HYPHENS}]|(?<=\u00ad))[^\S\n]*+\n[^\S\n]*+(?!(?:{'|'.join(sorted(GERMAN_CONJUNCTIONS))})\b)",
    rf"\.[{HYPHENS}]",
    r"\.(?<!\w{5}\.)(?=[a-zA-Z]{1,4}\.|[a-z]{1,4}\b)(?<=[a-zA-Z]\.)",  # ss.mm.ii.
    r"\.(?<=\b[a-zA-Z]\.)(?=[a-zA-Z]{1,4}\b)",  # D.Lgs
    rf"(?:[:*_·]|/-?)(?={GENDER_ENDING}(?![^\W_]))",
)
_BRACKETED_GENDER = rf"(?:\(-?{GENDER_ENDING}\))?"
_ANY_WORD = rf"{_LETTERS}(?:(?=[^ ,])(?:{'|'.join(_JOINTS)}){_LETTERS})*+{_BRACKETED_GENDER}"
_WORD = re.compile(rf"(?![ \n])({_PLAIN_WORD}|{_ANY_WORD})")
_PARAGRAPH_BREAK = re.compile(r"\n[^\S\n]*\n|\r\r|[\t\f\u2029]")
# Apostrophes, quotes and Markdown's emphasis may stand inside a term.
_SILENT = re.compile(rf"""[\s'’‘`´ʼ"„“”«»*_{INVISIBLE}]+""")
_HYPHENS = tuple(HYPHENS)
_DASHES = str.maketrans(dict.fromkeys(HYPHENS + "–", "-"))

PIECE = 20_000
# The safest places to cut a long text, the best first: no term reaches across the first two.
_CUTS = (re.compile(r"\n[^\S\n]*\n"), re.compile(r"(?<=[a-zß]{5}[.;:!?])\s"), re.compile(r"\s"))


def pieces(text: str) -> Iterator[tuple[int, str]]:
    """The text in pieces that are quick to read, each with its offset."""
    start = 0
    while len(text) - start > 2 * PIECE:
        cuts = (cut.search(text, start + PIECE, start + 2 * PIECE) for cut in _CUTS)
        end = next((found.start() for found in cuts if found), start + 2 * PIECE)
        yield start, text[start:end]
        start = end
    yield start, text[start:]


class Tokens:
    """`gaps[i]` stands before `words[i]`, and one more gap ends the text. A hyphenated compound is one word."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._pieces = _WORD.split(text)
        self.words: list[str] = self._pieces[1::2]
        self.gaps: list[str] = self._pieces[0::2]

    @cached_property
    def _ends(self) -> list[int]:
        return list(accumulate(map(len, self._pieces)))

    @cached_property
    def short_words(self) -> list[str]:
        """The words, with an empty one for each that is too long to be looked up and remembered."""
        if max(map(len, self.words), default=0) <= LONGEST_WORD:
            return self.words
        return [word if len(word) <= LONGEST_WORD else "" for word in self.words]

    @cached_property
    def hyphenated_gaps(self) -> list[tuple[int, str]]:
        """Those between two words that start or end with a hyphen, each with its index."""
        inner = self.gaps[1:-1]
        hyphenated = {gap for gap in set(inner) if gap.startswith(_HYPHENS) or gap.endswith(_HYPHENS)}
        return list(compress(enumerate(inner, 1), map(hyphenated.__contains__, inner))) if hyphenated else []

    def start(self, index: int) -> int:
        return self._ends[2 * index]

    def end(self, index: int) -> int:
        return self._ends[2 * index + 1]

    def word(self, index: int) -> str:
        """The word in lower case; empty beyond either end of the text."""
        return self.words[index].lower() if 0 <= index < len(self.words) else ""

    def mark_before(self, index: int) -> str:
        """The punctuation before a word: empty where it only follows a space, a line break or an apostrophe."""
        gap = self.gaps[index]
        if gap == " " or (gap == ". " and self.word(index - 1) in ("u", "bzw")):
            return ""
        if _PARAGRAPH_BREAK.search(gap):
            return "¶"
        return _SILENT.sub("", gap).translate(_DASHES)

    def word_before(self, index: int) -> str:
        """The previous word, unless punctuation parts the two."""
        return "" if self.mark_before(index) else self.word(index - 1)

    def word_after(self, index: int) -> str:
        return "" if self.mark_before(index + 1) else self.word(index + 1)
