import json

import pytest
from msgspec.structs import replace

from cotext.api.errors import SetupError
from cotext_boundary.regressions import FittedOn, Weights
from tests.boundary.texts import BREAD, PLANETS, TAXES
from tests.servers import cotext


def write_lines(path, records):
    path.write_text("\n".join(map(json.dumps, records)))
    return path


def test_training_writes_weights_that_learned_the_labels(detector, tmp_path):
    pairs = [
        {"first": topic[index], "second": other[index + 1], "label": "continue" if other is topic else "not_continue"}
        for topic, stranger in ((BREAD, PLANETS), (PLANETS, TAXES), (TAXES, BREAD))
        for other in (topic, stranger)
        for index in range(4)
    ]
    file = write_lines(tmp_path / "pairs.jsonl", pairs * 2)
    done = cotext("train", "boundary", "--pairs", file, "--output", tmp_path / "out")
    assert done.returncode == 0, done.stderr
    weights = Weights.load(tmp_path / "out")
    assert weights.pairs.weights["BERT is certain"] > 0
    assert (weights.nsp_model, weights.encoder) == detector.analyser.identities
    assert "| The rules with BERT | 48 |" in (tmp_path / "out" / "model_card.md").read_text()


def test_weights_of_another_encoder_are_refused(detector):
    weights = replace(detector.weights, encoder=FittedOn("another/encoder", "0" * 64))
    with pytest.raises(SetupError, match=r"fitted on another/encoder.*cotext train boundary"):
        weights.check_models(*detector.analyser.identities)
