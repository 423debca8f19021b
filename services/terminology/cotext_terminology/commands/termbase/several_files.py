"""Several termbase files, joined for one import."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from cotext.api.errors import InvalidInputError
from cotext.api.termbases import System
from cotext.cli.job import Job
from cotext_terminology.formats.termbases.export import write_termbase
from cotext_terminology.formats.termbases.joining import joined
from cotext_terminology.formats.termbases.reading import TermbaseFile, read_termbase
from cotext_terminology.locale import tr
from cotext_terminology.termbase import Termbase


def read_joined(job: Job, files: Sequence[Path], reading: dict[str, Any]) -> TermbaseFile:
    parts = {}
    options: dict[str, Any] = {"default_system": System(reading["default_system"]), "mapping": reading["mapping"]}
    for file in job.read(files):
        with job.attempt(file.name):
            parts[file.name] = read_termbase(file.content, reading["format"], encoding=file.encoding, **options)
    if job.status:
        raise InvalidInputError(tr("Nothing was imported, since checks would miss the terms of the faulty files."))
    return joined(parts)


def as_tbx(file: TermbaseFile, name: str, *, merge: bool) -> bytes:
    """A merge would take a made-up id for the file's own, and so not look for the concept's Italian term."""
    concepts = (replace(each, id="") if merge and each.id not in file.own_ids else each for each in file.concepts)
    return write_termbase(Termbase(name, 1, tuple(concepts), file.description), "tbx")
