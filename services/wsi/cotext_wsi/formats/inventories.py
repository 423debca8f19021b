"""Saved senses: the lines that `cotext wsi --json` writes, or an inventory alone, as the console saves it."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec import Struct

from cotext.api.errors import InvalidInputError
from cotext.api.wsi import Inventory
from cotext.files.inputs import InputFile
from cotext.files.records import Record, Schema, read_records
from cotext_wsi.uses.marks import bare_word

_SCHEMA = Schema({name: [name] for name in ("inventory", *Inventory.__struct_fields__)}, [["inventory", "checksum"]])


@dataclass(frozen=True)
class SavedSenses:
    inventory: Inventory
    names: dict[str, str]
    """By label. An inventory alone has none."""


class _Named(Struct):
    name: str = ""


class _Induced(Struct):
    inventory: Inventory
    senses: list[_Named] = []


def read_inventories(file: InputFile) -> list[SavedSenses]:
    try:
        return read_records(file, _SCHEMA, _saved)
    except InvalidInputError as error:
        if error.code == "missing_column":
            raise file.error("holds no inventory. Save one with cotext wsi --json, or in the console.") from None
        raise


def senses_of(word: str, saved: Sequence[SavedSenses]) -> SavedSenses:
    """The word as it is written comes first, and then the word in any case and with any part of speech."""
    exact = [each for each in saved if each.inventory.word == word]
    alike = [each for each in saved if bare_word(each.inventory.word).lower() == bare_word(word).lower()]
    if exact or len(alike) == 1:
        return (exact or alike)[-1]
    words = ", ".join(each.inventory.word for each in (alike or saved)[:5])
    raise InvalidInputError(f"--inventory has no senses of this word, but of {words}. Name one, or induce them first.")


def _saved(record: Record) -> SavedSenses:
    if "inventory" not in record.fields:
        return SavedSenses(record.convert(Inventory), {})
    induced = record.convert(_Induced)
    # By position, since the inventory's labels may have been edited.
    pairs = zip(induced.inventory.senses, induced.senses, strict=False)
    return SavedSenses(induced.inventory, {sense.label: described.name for sense, described in pairs})
