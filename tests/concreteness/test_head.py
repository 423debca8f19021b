from dataclasses import replace

import pytest
from msgspec import structs

from cotext.api.errors import SetupError
from cotext_concreteness.rating.head import Head
from cotext_concreteness.service import SHIPPED_HEAD

HEAD = Head.load(SHIPPED_HEAD)


def test_a_head_of_another_format_is_refused(tmp_path):
    replace(HEAD, provenance=structs.replace(HEAD.provenance, format=99)).save(tmp_path / "head.safetensors")
    with pytest.raises(SetupError, match="format 99"):
        Head.load(tmp_path / "head.safetensors")


@pytest.mark.parametrize("content", [b"", b"not weights", SHIPPED_HEAD.read_bytes()[:5000]], ids=len)
def test_a_damaged_head_is_refused_with_the_remedy(tmp_path, content):
    (tmp_path / "head.safetensors").write_bytes(content)
    with pytest.raises(SetupError, match="cotext train concreteness"):
        Head.load(tmp_path / "head.safetensors")


def test_a_head_refuses_other_layers_of_its_own_encoder():
    with pytest.raises(SetupError, match=r"not on layers \[12\]"):
        HEAD.check_encoder(HEAD.provenance.encoder, HEAD.provenance.fingerprint, (12,))


def test_the_model_card_is_the_shipped_head_s():
    assert HEAD.provenance.fingerprint in SHIPPED_HEAD.with_suffix(".card.md").read_text()
