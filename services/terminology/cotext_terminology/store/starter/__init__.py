"""The termbase that comes with cotext."""

from dataclasses import replace
from pathlib import Path

from cotext_terminology.formats.termbases import TermbaseFile, read_termbase

STARTER = "starter"
DESCRIPTION = (
    "Everyday South Tyrolean law and administration, in Italian and German. "
    "This termbase is model-compiled, is not bistro, and has no official standing."
)


def read_starter() -> TermbaseFile:
    return replace(read_termbase(Path(__file__).with_name("concepts.tsv").read_bytes()), description=DESCRIPTION)
