"""Induced senses in the form that users store. Every later release must open every format version."""

import hashlib
from collections import Counter
from collections.abc import Sequence

import msgspec
import numpy as np

from cotext.api.errors import InvalidInputError
from cotext.api.wsi import EncoderIdentity, Inventory, Prototype
from cotext.inference.encoder import Encoder
from cotext.inference.rows import Floats
from cotext.inference.store import ModelSpec
from cotext_wsi.language_codes import ANY_LANGUAGE, GERMAN_AND_ITALIAN
from cotext_wsi.senses.centroids import SenseSpace

FORMAT_VERSION = 3
"""All versions have one layout. Version 2 reads more targets in their dictionary form, and version 3 reads German and
Italian with an encoder of their own."""

_STORED = np.dtype("<f2")


def encoded_as(inventory: Inventory, language: str) -> str:
    """Give the language whose encoder and weights made the inventory's vectors."""
    return ANY_LANGUAGE if inventory.format_version < 3 and language in GERMAN_AND_ITALIAN else language


def identity_of(encoder: Encoder, spec: ModelSpec) -> EncoderIdentity:
    return EncoderIdentity(encoder.info.names[0], encoder.fingerprint, list(spec.layers))


def pack(word: str, language: str, encoder: EncoderIdentity, labels: Sequence[str], space: SenseSpace) -> Inventory:
    senses = [Prototype(label, _packed(row)) for label, row in zip(labels, space.prototypes, strict=True)]
    inventory = Inventory(FORMAT_VERSION, word, language, encoder, _packed(space.centre), senses, checksum="")
    inventory.checksum = _checksum(inventory)
    return inventory


def unpack(inventory: Inventory) -> SenseSpace:
    if not 1 <= inventory.format_version <= FORMAT_VERSION:
        raise InvalidInputError(
            f"inventory.format_version: this server reads versions 1 to {FORMAT_VERSION}, and not "
            f"{inventory.format_version}. Use a later release of cotext, or induce the senses again.",
            code="unknown_inventory_version",
        )
    if inventory.checksum != _checksum(inventory):
        raise _damaged("it does not match its checksum")
    [(label, count)] = Counter(sense.label for sense in inventory.senses).most_common(1)
    if count > 1:
        raise InvalidInputError(f'inventory.senses: {count} senses have the label "{label}". Give each its own.')
    rows = [inventory.centre, *(sense.vector for sense in inventory.senses)]
    if {len(row) for row in rows} != {len(inventory.centre)} or len(inventory.centre) % _STORED.itemsize:
        raise _damaged("its vectors differ in length")
    vectors = np.stack([np.frombuffer(row, _STORED) for row in rows]).astype(np.float32)
    if not (np.abs(vectors) <= 1).all():
        raise _damaged("its vectors hold impossible numbers")
    return SenseSpace(vectors[0], vectors[1:])


def require_encoder(inventory: Inventory, served: EncoderIdentity) -> None:
    """Vectors of two encoders cannot be compared, and would give senses at random."""
    made = inventory.encoder
    if (made.fingerprint, made.layers) != (served.fingerprint, served.layers):
        raise InvalidInputError(
            f"inventory.encoder: it was made with {_described(made)}, and this server reads {inventory.language} "
            f"with {_described(served)}. Use a server with that encoder, or induce the senses again.",
            code="foreign_inventory",
        )


def require_width(space: SenseSpace, vectors: Floats) -> None:
    if vectors.shape[1] != len(space.centre):
        raise _damaged("its vectors are not as long as its encoder's")


def _packed(vector: Floats) -> bytes:
    return vector.astype(_STORED).tobytes()


def _checksum(inventory: Inventory) -> str:
    """Labels are left out, so that a lexicographer can name the senses."""
    encoder, vectors = inventory.encoder, [sense.vector for sense in inventory.senses]
    content = [inventory.word, inventory.language, encoder.fingerprint, encoder.layers, inventory.centre, vectors]
    return hashlib.sha256(msgspec.json.encode(content)).hexdigest()[:16]


def _described(encoder: EncoderIdentity) -> str:
    return f"{encoder.name[:100]} (weights {encoder.fingerprint[:12]}, layers {encoder.layers[:24]})"


def _damaged(cause: str) -> InvalidInputError:
    return InvalidInputError(
        f"inventory: {cause}. Send it as induce returned it: only its labels may be edited.", code="damaged_inventory"
    )
