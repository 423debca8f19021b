"""The folder of built models. The store only reads: `cotext models build` writes."""

import hashlib
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct, field

from cotext.api.envelope import ModelInfo
from cotext.api.errors import SetupError

MANIFEST = "manifest.json"
BUILD_VERSION = 5
"""Raised whenever a build would come out differently, so that models are built anew."""
BUNDLE_FORMAT = 2
"""Names the build inside a trained folder. It must stay readable: where that is served, nothing can build it anew."""


class ModelSpec(Struct, frozen=True):
    """A model to build. `source` is a hub name or a folder, or for a pipeline its spaCy name."""

    source: str
    task: Literal["next_sentence", "vectors", "pipeline", "tokenizer", "segments"]
    layers: tuple[int, ...] = ()
    """For vectors: the layers to average, where 0 is the embeddings. If it is empty, the last."""

    @property
    def folder(self) -> Path | None:
        path = Path(self.source).expanduser()
        return path.resolve() if path.is_dir() else None

    @property
    def key(self) -> str:
        digest = hashlib.sha256(msgspec.json.encode([self, BUILD_VERSION])).hexdigest()
        name = re.sub(r"[^\w.-]", "-", Path(self.source).name).lstrip(".")
        return f"{name}-{self.task}-{digest[:10]}"

    @property
    def bundled_build(self) -> Path | None:
        """Where a training job leaves its build, so that the folder can be served wherever it is copied."""
        return self.folder and self.folder / "-".join(map(str, ["onnx", BUNDLE_FORMAT, self.task, *self.layers]))

    def source_state(self) -> str:
        """Tell apart the states of a source folder, without reading its weights."""
        files = sorted(self.folder.rglob("*")) if self.folder else []
        states = [(file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in files if file.is_file()]
        return hashlib.sha256(msgspec.json.encode(states)).hexdigest()


class BuildInfo(Struct, frozen=True):
    """What a build found out about its source and its graphs."""

    revision: str
    fingerprint: str
    """A hash of the source's weights: the same under any name. A fitted head belongs to one fingerprint."""
    max_tokens: int = 0
    difference: float = 0
    """The largest gap between the export's outputs and torch's."""
    disagreement: float | None = None
    """How far int8 lay from fp32, if the model has such a graph."""


class Manifest(Struct, frozen=True):
    spec: ModelSpec
    build: BuildInfo = field(name="origin")
    source_state: str = field(name="stamp")
    files: dict[str, str]
    """The SHA-256 of each file."""


@dataclass(frozen=True)
class StoredModel:
    path: Path
    spec: ModelSpec
    build: BuildInfo

    @property
    def info(self) -> ModelInfo:
        # A folder's path is the operator's business, so responses give its last part alone.
        name = Path(self.spec.source).name if self.spec.folder else self.spec.source
        return ModelInfo((name,), (self.build.revision,))


class ModelError(SetupError):
    def __init__(self, spec: ModelSpec, root: Path, state: str, cause: str = "") -> None:
        super().__init__(f"The model {spec.source} in {root} is {state}{cause}. Run: cotext models build")
        self.state = state


class ModelStore:
    def __init__(self, root: Path) -> None:
        self.root = root

    def path(self, spec: ModelSpec) -> Path:
        return spec.bundled_build if spec.bundled_build and spec.bundled_build.exists() else self.root / spec.key

    def open(self, spec: ModelSpec) -> StoredModel:
        """Give a model whose every file is as it was built."""
        path = self.path(spec)
        if not path.exists():
            raise ModelError(spec, self.root, "missing")
        try:
            manifest = msgspec.json.decode((path / MANIFEST).read_bytes(), type=Manifest)
            changed = [name for name, digest in manifest.files.items() if sha256(path / name) != digest]
        except (OSError, ValueError, msgspec.DecodeError) as error:
            raise ModelError(spec, self.root, "damaged", f" ({error})") from error
        if changed:
            raise ModelError(spec, self.root, "damaged", f" ({changed[0]} has changed)")
        if spec.folder and path != spec.bundled_build and spec.source_state() != manifest.source_state:
            raise ModelError(spec, self.root, "outdated", " (its source folder has changed)")
        return StoredModel(path, spec, manifest.build)

    def state(self, spec: ModelSpec) -> str:
        try:
            self.open(spec)
        except ModelError as error:
            return error.state
        return "ready"


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
