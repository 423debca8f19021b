"""A benchmark as it is stored: a manifest, the termbase, and one file of exemplars for each task."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal, Self, get_args

import msgspec
from msgspec import Meta, Struct

from cotext.api.envelope import Span
from cotext.api.errors import InvalidInputError
from cotext.files.inputs import InputFile
from cotext.files.records import read_structs
from cotext_terminology.evaluation.benchmark.contexts import ContextOrigin
from cotext_terminology.evaluation.benchmark.exemplars import Kind
from cotext_terminology.evaluation.benchmark.splits import Split
from cotext_terminology.formats.termbases.export import write_termbase
from cotext_terminology.formats.termbases.reading import read_termbase
from cotext_terminology.termbase import Concept, Termbase

FORMAT = 1
MANIFEST = "benchmark.json"
TERMBASE = "termbase.tbx"

Task = Literal["translation", "drafting"]
Text = Annotated[str, Meta(pattern=r"\S")]


class Exemplar(Struct, frozen=True, omit_defaults=True):
    """A German text with the score that it deserves. The exemplars of one `item` are versions of one context."""

    item: str
    split: Split
    concept: str
    origin: ContextOrigin
    kind: Kind
    score: Annotated[float, Meta(ge=0, le=1)]
    text: Text
    term: Span | None = None
    source: Text | None = None
    source_term: Span | None = None
    source_by_chat: bool = False
    reference: Text | None = None


class BenchmarkManifest(Struct):
    format: int
    name: str
    credit: str
    seed: int
    test_concepts: list[str]
    chat_model: str | None = None


@dataclass(frozen=True)
class Benchmark:
    manifest: BenchmarkManifest
    concepts: tuple[Concept, ...]
    exemplars: dict[Task, list[Exemplar]]

    def concepts_of(self, split: Split) -> list[Concept]:
        tested = set(self.manifest.test_concepts)
        return [concept for concept in self.concepts if (concept.id in tested) == (split == "test")]

    def exemplars_of(self, task: Task, split: Split) -> list[Exemplar]:
        return [exemplar for exemplar in self.exemplars[task] if exemplar.split == split]

    def write(self, folder: Path) -> None:
        """The manifest comes last, so that a folder that has one is whole."""
        folder.mkdir(parents=True, exist_ok=True)
        (folder / MANIFEST).unlink(missing_ok=True)
        (folder / TERMBASE).write_bytes(write_termbase(Termbase(self.manifest.name, 1, self.concepts), "tbx"))
        for task, exemplars in self.exemplars.items():
            (folder / f"{task}.jsonl").write_bytes(msgspec.json.Encoder().encode_lines(exemplars))
        (folder / MANIFEST).write_bytes(msgspec.json.format(msgspec.json.encode(self.manifest)) + b"\n")

    @classmethod
    def read(cls, folder: Path) -> Self:
        try:
            manifest = msgspec.json.decode((folder / MANIFEST).read_bytes(), type=BenchmarkManifest)
            if manifest.format > FORMAT:
                raise InvalidInputError(f"{folder} has format {manifest.format}, from a later cotext. Upgrade it.")
            concepts = read_termbase((folder / TERMBASE).read_bytes()).concepts
            exemplars = {task: _read_exemplars(folder / f"{task}.jsonl") for task in get_args(Task)}
        except (OSError, msgspec.DecodeError) as error:
            raise InvalidInputError(
                f"{folder} is no whole benchmark ({error}). Make one with: cotext dataset terminology"
            ) from error
        return cls(manifest, concepts, exemplars)


def refuse_foreign_files(folder: Path) -> None:
    """A user's own termbase may well have the name that the benchmark gives its copy."""
    names = [TERMBASE, *(f"{task}.jsonl" for task in get_args(Task))]
    if not (folder / MANIFEST).exists() and (taken := [name for name in names if (folder / name).exists()]):
        raise InvalidInputError(f"{folder} is no benchmark, and its {taken[0]} would be replaced. Choose a new folder.")


def items_of(exemplars: Iterable[Exemplar]) -> Iterator[tuple[Exemplar, list[Exemplar]]]:
    """Each authentic exemplar, with its other versions."""
    items: dict[str, list[Exemplar]] = {}
    for exemplar in exemplars:
        items.setdefault(exemplar.item, []).append(exemplar)
    for versions in items.values():
        if authentic := next((each for each in versions if each.kind is Kind.AUTHENTIC), None):
            yield authentic, [each for each in versions if each is not authentic]


def _read_exemplars(path: Path) -> list[Exemplar]:
    return read_structs(InputFile.read(path), Exemplar) if path.stat().st_size else []
