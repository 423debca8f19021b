import msgspec
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from cotext.api.errors import InvalidInputError
from cotext.api.wsi import EncoderIdentity, Inventory
from cotext_wsi.senses.centroids import SenseSpace
from cotext_wsi.senses.inventories import pack, require_encoder, unpack

ENCODER = EncoderIdentity("bert", "0123abcd", [10, 11])
SPACE = SenseSpace(np.array([0.5, 0.25], np.float32), np.array([[1, 0], [0, -1]], np.float32))
INVENTORY = pack("bank", "en", ENCODER, ["c0", "c1"], SPACE)


def relabelled(*labels):
    return replace(INVENTORY, senses=[replace(s, label=new) for s, new in zip(INVENTORY.senses, labels, strict=True)])


def test_senses_may_be_given_names():
    assert unpack(relabelled("money", "river")).prototypes.tolist() == [[1, 0], [0, -1]]


def test_two_senses_may_not_share_a_name():
    with pytest.raises(InvalidInputError, match='2 senses have the label "money"'):
        unpack(relabelled("money", "money"))


def test_a_later_format_is_refused_by_its_version():
    with pytest.raises(InvalidInputError, match="reads versions 1 to 3, and not 4"):
        unpack(replace(INVENTORY, format_version=4))


@pytest.mark.parametrize("served", [replace(ENCODER, fingerprint="ffff"), replace(ENCODER, layers=[12])])
def test_an_inventory_of_another_encoder_is_refused(served):
    with pytest.raises(InvalidInputError, match=r"made with bert \(weights 0123abcd, layers \[10, 11\]\)"):
        require_encoder(INVENTORY, served)


def test_the_same_weights_under_another_name_are_the_same_encoder():
    renamed = replace(ENCODER, name="a-folder")
    require_encoder(INVENTORY, renamed)
    assert pack("bank", "en", renamed, ["c0", "c1"], SPACE).checksum == INVENTORY.checksum


@pytest.mark.parametrize("centre", [[np.nan, 0], [0, 0, 0]])
def test_impossible_vectors_are_refused_even_with_their_checksum(centre):
    with pytest.raises(InvalidInputError, match="its vectors"):
        unpack(pack("bank", "en", ENCODER, ["c0", "c1"], SenseSpace(np.array(centre), SPACE.prototypes)))


@given(st.integers(0, len(msgspec.json.encode(INVENTORY)) - 1), st.integers(32, 126))
def test_a_changed_character_never_gives_other_senses(place, character):
    stored = bytearray(msgspec.json.encode(INVENTORY))
    stored[place] = character
    try:
        space = unpack(msgspec.json.decode(stored, type=Inventory))
    except (InvalidInputError, msgspec.DecodeError):
        return
    assert (space.centre.tolist(), space.prototypes.tolist()) == ([0.5, 0.25], [[1, 0], [0, -1]])
