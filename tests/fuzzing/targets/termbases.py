"""Importing a termbase, storing it and exporting it."""

from typing import get_args

from cotext.api.termbases import ImportFormat
from cotext_terminology.formats.termbases.export import write_termbase
from cotext_terminology.formats.termbases.reading import read_termbase
from cotext_terminology.store.snapshot import Snapshot
from cotext_terminology.termbase import System
from tests.fuzzing.oracle import not_refused

_MAPPINGS = [{"Usage": "system", "A": "it", "column B": "de"}, {"DE": "ST", "note": "en", "Status": "forbidden"}]


def import_and_export(content, random):
    options = {}
    if random.random() < 0.2:
        options["file_format"] = random.choice([None] * 12 + [*get_args(ImportFormat)])
        options["encoding"] = random.choice([None, None, "utf-8", "cp1252"])
        options |= {"default_system": random.choice(list(System)), "mapping": random.choice(_MAPPINGS)}
    file = read_termbase(content, **options)
    assert len({concept.id for concept in file.concepts}) == len(file.concepts)

    termbase = file.termbase("a")
    stored = Snapshot.whole(termbase).encode()
    assert tuple(Snapshot.decode(stored.format_version, stored.content).concepts) == file.concepts

    # Reading a workbook starts a process.
    [export] = random.choices(["tbx", "tbx2", "csv", "tsv", "glossary", "xlsx"], [20, 10, 20, 10, 10, 1])
    exported = write_termbase(termbase, export)
    if export != "glossary":
        with not_refused():
            again = read_termbase(exported).concepts
        assert again == file.concepts, f"{export}: {_difference(file.concepts, again)}"
    return file


def _difference(before, after):
    one, other = repr(before), repr(after)
    first = next((at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), 0)
    start = max(first - 100, 0)
    return f"{one[start:][:300]}\nbecame {other[start:][:300]}"
