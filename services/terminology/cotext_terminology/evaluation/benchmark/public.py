"""Eurac Research's public data, as a termbase and the parallel sentences that give it contexts."""

from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from cotext.files.inputs import InputFile
from cotext.files.records import read_structs
from cotext_terminology.evaluation.systems import GoldSentence

TERMBASE = "concepts_dev.tsv"
CREDIT = (
    "Eurac Research's LegISTyr and bistro contexts (no licence stated). One side of each sentence pair is a machine "
    "translation that LegISTyr's authors published."
)

_TRANSLATIONS = 3


class _Context(Struct):
    text: str
    translations: dict[str, str | None] = {}


def parallels(folder: Path) -> Iterator[tuple[str, str | None]]:
    """German texts with their Italian. A context that illustrates a foreign term is left to the matcher to reject."""
    for context in read_structs(InputFile.read(folder / "bistro_contexts_dev.jsonl"), _Context):
        yield context.text, next(filter(None, context.translations.values()), None)
    for item in read_structs(InputFile.read(folder / "legistyr_dev.jsonl"), GoldSentence):
        # The systems that were given no terms get a homonym's sense wrong, and the matcher can't see that.
        guided = [text for system, text in item.translations.items() if text and not system.endswith("noterms")]
        right = dict.fromkeys(text for text in guided if not any(sense in text for sense in item.wrong_senses))
        for text in list(right)[:_TRANSLATIONS]:
            yield text, item.source
