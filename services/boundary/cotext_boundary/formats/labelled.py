"""Labelled data as JSON Lines: sentence pairs, segmented documents, and GAP's pronouns."""

from pathlib import Path
from typing import Annotated, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct

from cotext.api.errors import InvalidInputError
from cotext.files.text import decode


class LabelledPair(Struct, omit_defaults=True):
    first: str
    second: str
    label: Literal["continue", "not_continue"]
    labelled_by: str | None = None
    """`rules`, where `cotext train boundary --bootstrap` gave the label."""

    @property
    def continues(self) -> bool:
        return self.label == "continue"


class LabelledDocument(Struct):
    sentences: Annotated[list[str], Meta(min_length=1)]
    boundaries: list[int]

    def __post_init__(self) -> None:
        self.boundaries = sorted(set(self.boundaries))
        if outside := [index for index in self.boundaries if not 0 < index < len(self.sentences)]:
            raise ValueError(f"boundaries run from 1 to {len(self.sentences) - 1}, and one is {outside[0]}")


class UnlabelledDocument(Struct):
    text: str | None = None
    sentences: list[str] | None = None

    def __post_init__(self) -> None:
        if self.text is None and self.sentences is None:
            raise ValueError("a document needs `text` or `sentences`")


class LabelledPronoun(Struct):
    text: str
    pronoun_offset: int
    a: str
    a_offset: int
    a_coref: bool
    b: str
    b_offset: int
    b_coref: bool


Record = TypeVar("Record")


def read_records(path: Path, kind: type[Record]) -> list[Record]:
    records = []
    # Not splitlines: JSON strings may hold other line separators as they are.
    lines = decode(path.read_bytes(), str(path)).replace("\r\n", "\n").replace("\r", "\n").split("\n")
    for number, line in enumerate(lines, 1):
        try:
            records += [msgspec.json.decode(line, type=kind)] if line.strip() else []
        except msgspec.DecodeError as error:
            raise InvalidInputError(f"{path}, line {number}: {error}. Each line must be one JSON record.") from None
    if not records:
        raise InvalidInputError(f"{path} has no records.")
    return records
