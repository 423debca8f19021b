"""The columns and rows of a sheet, and the record of what was decided about them."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from cotext.api.corpus import LeftOut, RatersIn, SheetOptions
from cotext.api.errors import InvalidInputError
from cotext.files.rows import column_key
from cotext_corpus.formats.ratings.names import Role, role_of

_SHOWN_CHARACTERS = 60


class Cell(NamedTuple):
    text: str
    number: float | None
    place: str


@dataclass(eq=False)
class Line:
    """A column or a row. Its `cells` are the filled ones, by the `key` of the line that crosses it there."""

    key: int
    name: str
    place: str
    cells: dict[int, Cell] = field(default_factory=dict)

    @cached_property
    def role(self) -> Role | None:
        return role_of(self.name)

    @cached_property
    def numbers(self) -> dict[int, float]:
        return {key: cell.number for key, cell in self.cells.items() if cell.number is not None}


class Layout(NamedTuple):
    raters: list[Line]
    items: list[Line]
    raters_in: RatersIn | None


class Decisions:
    """What the user has said of a file's lines, and what was left out of it."""

    def __init__(self, file_name: str, options: SheetOptions) -> None:
        self.file_name, self.options = file_name, options
        self.left_out: list[LeftOut] = []
        named = ((name, names is options.keep) for names in (options.keep, options.leave_out) for name in names)
        self._wishes = {_key(name): (name, is_kept) for name, is_kept in named if name.strip()}
        self._found: set[str] = set()

    def wish(self, line: Line) -> bool | None:
        """True to keep the line, and False to leave it out. It is named by its name or its place."""
        for key in map(_key, (line.place, line.name)) if self._wishes else ():
            if key in self._wishes:
                self._found.add(key)
                return self._wishes[key][1]
        return None

    def leave_out(self, line: Line, reason: str) -> None:
        self.left_out.append(LeftOut(line.place, line.name[:_SHOWN_CHARACTERS], reason))

    def check_wishes(self) -> None:
        for key, (name, _) in self._wishes.items():
            if key not in self._found:
                detail = f'has no column or row of scores "{name[:_SHOWN_CHARACTERS]}" to keep or to leave out.'
                raise InvalidInputError(f"{self.file_name} {detail} Check its spelling.")

    def question(self, text: str, place: str = "") -> InvalidInputError:
        return InvalidInputError(f"{self.file_name}{place and ', '}{place}: {text}", code="ambiguous_sheet")

    def question_about(self, line: Line, doubt: str) -> InvalidInputError:
        name = line.name[:_SHOWN_CHARACTERS]
        remedy = f'Name "{line.place.replace(",", "")}" under "keep" if so, and under "leave out" if not.'
        subject = f'"{name}"' if name else "this"
        return self.question(f"does {subject} hold raters' own scores? {doubt} {remedy}", line.place)


def _key(name: str) -> str:
    return column_key(name[:200]) or name.strip()
