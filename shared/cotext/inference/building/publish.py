"""Build a model beside the store, and publish it in one step."""

import shutil
import tempfile
from pathlib import Path

import msgspec
from filelock import FileLock

from cotext.inference.store import MANIFEST, Manifest, ModelSpec, ModelStore, Origin, sha256


def build(store: ModelStore, spec: ModelSpec) -> None:
    """Build `spec` unless it is ready. Concurrent builds take turns, and readers see all of a model or none."""
    workshop = store.root / ".building"
    workshop.mkdir(parents=True, exist_ok=True)
    scratch = workshop / spec.key
    with FileLock(workshop / f"{spec.key}.lock"):
        if store.state(spec) == "ready":
            return
        shutil.rmtree(scratch, ignore_errors=True)  # What a killed build left.
        draft = scratch / "draft"
        draft.mkdir(parents=True)
        try:
            stamp = spec.stamp()
            origin = _make(spec, draft, scratch / "work")
            files = {}
            for file in filter(Path.is_file, draft.rglob("*")):
                file.chmod(0o644)  # An image is built by one user and run by another.
                files[file.relative_to(draft).as_posix()] = sha256(file)
            (draft / MANIFEST).write_bytes(msgspec.json.encode(Manifest(spec, origin, stamp, files)))
            if store.path(spec).exists():
                store.path(spec).rename(scratch / "replaced")
            draft.rename(store.path(spec))
        finally:
            shutil.rmtree(scratch, ignore_errors=True)


def build_beside(spec: ModelSpec) -> None:
    """Build a transformers folder into itself. It is then served as it is, with no `cotext models build`."""
    assert spec.folder
    assert spec.beside
    shutil.rmtree(spec.beside, ignore_errors=True)
    with tempfile.TemporaryDirectory(dir=spec.folder.parent) as root:
        store = ModelStore(Path(root))
        build(store, spec)
        store.path(spec).rename(spec.beside)


def _make(spec: ModelSpec, draft: Path, work: Path) -> Origin:
    # Imported here: torch takes seconds to load, and most runs find nothing to build.
    if spec.task == "pipeline":
        from cotext.inference.building.pipelines import fetch_pipeline

        return fetch_pipeline(spec, draft, work)
    from cotext.inference.building.export import export_transformer

    return export_transformer(spec, draft, work)
