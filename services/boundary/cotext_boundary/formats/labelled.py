"""Labelled data: sentence pairs, segmented documents, and GAP's pronouns."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from cotext.files.inputs import InputFile
from cotext.files.records import Schema, read_records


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


class Section(Struct):
    paragraphs: list[str]
    title: str = ""
    level: Annotated[int, Meta(ge=1)] = 1


class SectionedDocument(Struct):
    sections: list[Section]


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


Kind = type[LabelledPronoun | SectionedDocument | LabelledDocument | LabelledPair]


def kind_of(file: InputFile) -> Kind:
    """Tell what a file holds by a field that only this kind of record has."""
    kinds: dict[str, Kind] = {"pronoun_offset": LabelledPronoun, "sections": SectionedDocument}
    kinds |= {"sentences": LabelledDocument, "first": LabelledPair}
    schema = Schema({field: [field] for field in kinds}, required=[list(kinds)])
    fields = {field for record in read_records(file, schema, lambda record: record.fields) for field in record}
    return next((kind for field, kind in kinds.items() if field in fields), LabelledPair)
