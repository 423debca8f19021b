"""What every input format is read into: a word with its instances, which the task calls a lexelt."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from cotext.api.errors import InvalidInputError
from cotext.api.wsi import Instance

_REMARK = re.compile(r"(?:#+|//)(?:\s|$)|```")


@dataclass
class Lexelt:
    word: str
    language: str | None = None
    senses: int | None = None
    instances: list[Instance] = field(default_factory=list)
    gold: dict[str, str] = field(default_factory=dict)
    """The sense of each instance that has one, by its id."""

    def add(self, instance: Instance, sense: str | int | None = None) -> None:
        self.instances.append(instance)
        if sense is not None and sense != "":
            self.gold[str(instance.id)] = str(sense)


def merged(lexelts: Iterable[Lexelt]) -> list[Lexelt]:
    """Join the parts of each word, since senses induced apart would share labels and not meanings."""
    words: dict[str, Lexelt] = {}
    for part in lexelts:
        whole = words.setdefault(part.word, Lexelt(part.word))
        for name in ("language", "senses"):
            known, stated = getattr(whole, name), getattr(part, name)
            if None not in (known, stated) and known != stated:
                raise InvalidInputError(f"{part.word} is listed with {name} {known} and with {stated}. Keep one.")
            setattr(whole, name, stated if known is None else known)
        whole.instances += part.instances
        whole.gold |= part.gold
    return list(words.values())


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines that say something. Only CR and LF end one: a text may hold Unicode's other line separators."""
    for number, raw in enumerate(re.split(r"\r\n|\r|\n", text), 1):
        line = raw.strip("\ufeff\x1a").strip()
        if line and not _REMARK.match(line):
            yield number, line


def unreadable(name: str, place: object, fault: str) -> InvalidInputError:
    """`place` is the number of a line, or says where in words."""
    where = place if isinstance(place, str) else f"line {place}"
    return InvalidInputError(f"{name}, {where}: {fault}", code="unreadable_file")
