"""Text with markup, as LanguageTool's clients send it, and the way from offsets in the text back to theirs."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate

import msgspec
from msgspec import Struct

from cotext.api.errors import InvalidInputError
from cotext.api.terminology import Edit
from cotext.runtime.stopping import with_checkpoints
from cotext_terminology.editing.word_edits import applied
from cotext_terminology.formats.documents.tags import named_role
from cotext_terminology.locale import tr

_ASTRAL = re.compile("[\U00010000-\U0010ffff]")
_OMEGAT_TAGS = re.compile(r"(?:</?[a-zA-Z]+[0-9]+/?>)+")
_WORD_END = re.compile(r"[a-zß-ÿ0-9.,:;!?)]")
_SHAPE = '{"annotation": [{"text": "…"}, {"markup": "…", "interpretAs": "…"}]}'


class Part(Struct, rename="camel", gc=False):
    """Either text, or markup that reads as `interpret_as`."""

    text: str | None = None
    markup: str | None = None
    interpret_as: str | None = None


class _Data(Struct):
    annotation: list[Part] | None = None
    text: str | None = None


def parts_of(data: str) -> list[Part]:
    try:
        decoded = msgspec.json.decode(data, type=_Data)
    except (msgspec.DecodeError, RecursionError) as error:
        raise InvalidInputError(tr("data: {cause}. Send {shape}.", cause=str(error)[:200], shape=_SHAPE)) from None
    if decoded.annotation is None and decoded.text is not None:
        return [Part(decoded.text)]
    if decoded.annotation is None or any((part.text is None) == (part.markup is None) for part in decoded.annotation):
        raise InvalidInputError(tr("data: each annotation needs either text or markup. Send {shape}.", shape=_SHAPE))
    return decoded.annotation


def parts_of_tagged(text: str) -> list[Part]:
    """OmegaT sends a segment's tags, such as <f0> and <br1/>, as part of its text."""
    parts, start = [], 0
    for tags in with_checkpoints(_OMEGAT_TAGS.finditer(text)):
        before, after = text[tags.start() - 1 : tags.start()], text[tags.end() : tags.end() + 1]
        # Tags that stand alone may be a break or a tab, or only a change of formatting inside a word.
        is_break = named_role(tags[0]) in {"line", "block"}
        parts_words = is_break or ("/>" in tags[0] and after.isupper() and _WORD_END.match(before))
        parts += [Part(text[start : tags.start()]), Part(markup=tags[0], interpret_as=" " if parts_words else "")]
        start = tags.end()
    return [*parts, Part(text[start:])]


def utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


class AnnotatedText:
    """`plain` is what gets checked. The client counts UTF-16 units in the `original`, markup included."""

    def __init__(self, parts: Sequence[Part]) -> None:
        read = [part.text or part.interpret_as or "" for part in parts]
        sent = [part.text or part.markup or "" for part in parts]
        self.plain, self.original = "".join(read), "".join(sent)
        self._parts = parts
        self._plain_starts = list(accumulate(map(len, read), initial=0))
        self._original_starts = list(accumulate(map(len, sent), initial=0))
        self._astral = [character.start() for character in _ASTRAL.finditer(self.original)]

    def span(self, start: int, end: int) -> tuple[int, int]:
        """The client's offset and length for a span of `plain`. Markup at its edges stays outside."""
        opening, closing = self._in_original(start, end)
        return self._units(opening), self._units(closing) - self._units(opening)

    def edited(self, start: int, end: int, edits: Iterable[Edit]) -> str | None:
        """What takes the place of a span of `plain`, with the markup in it. None if an edit would remove markup."""
        opening, closing = self._in_original(start, end)
        moved = []
        for edit in edits:
            first, last = self._in_original(edit.start, max(edit.end, edit.start + 1))
            last = first if edit.start == edit.end else last
            if self.original[first:last] != self.plain[edit.start : edit.end]:
                return None
            moved.append(Edit(first - opening, last - opening, edit.text))
        return applied(self.original[opening:closing], moved)

    def _in_original(self, start: int, end: int) -> tuple[int, int]:
        if not self.plain:
            return 0, 0
        first, last = bisect_right(self._plain_starts, start) - 1, bisect_left(self._plain_starts, end) - 1
        opening = self._original_starts[first] + (start - self._plain_starts[first] if self._parts[first].text else 0)
        closing = self._original_starts[last + 1] - (
            self._plain_starts[last + 1] - end if self._parts[last].text else 0
        )
        return opening, closing

    def _units(self, position: int) -> int:
        return position + bisect_left(self._astral, position)
