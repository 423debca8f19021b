"""Folders that cotext 0.1.0 trained from tiny random models, and the answers that it served from them.

Their graphs are packed in every precision. `cotext run` builds nothing, and its process cannot import torch.
"""

from pathlib import Path

import numpy as np
import pytest

from cotext.inference.agreement import ReferenceOutputs
from cotext.inference.session import Session
from tests.servers import started

TRAINED = Path(__file__).with_name("trained_format_1")


def test_a_trained_metric_gives_the_scores_that_it_always_gave():
    texts = "Der Landtag tagt.", "Das Parlament tritt heute in Bozen zusammen."
    segments = [{"text": text, "source": "Il Consiglio provinciale si riunisce."} for text in texts]
    with started("run", "terminology", terminology_metric=TRAINED / "metric") as server:
        answer = server.http.post("/v1/terminology/metric", json={"segments": segments}).json()
    scores = [result["parts"][part] for result in answer["results"] for part in ("contrastive", "regression")]
    assert scores == pytest.approx([0.74918, 0.32696, 0.88522, 0.51485], abs=1e-4)
    assert answer["model"]["revisions"][-1] == "054da11f96ed"


@pytest.mark.parametrize("precision", ["int8", "fp32"])
def test_a_tuned_boundary_model_gives_the_probabilities_that_it_always_gave(precision):
    seconds = "Clause 7 got 90 votes.", "Clause 7 got 10 votes, and passed."
    body = {"pairs": [{"first": "Bill 7 passed.", "second": second} for second in seconds]}
    with started("run", "boundary", boundary_weights=TRAINED / "boundary", precision=precision) as server:
        answers = [server.http.post(f"/v1/boundary/{path}", json=body).json() for path in ("next-sentence", "pairs")]
    probabilities = [result["probability"] for answer in answers for result in answer["results"]]
    assert probabilities == pytest.approx([0.99458, 0.00654, 0.98425, 0.01664], abs=1e-4)
    assert answers[0]["model"] == {"names": ["tuned-bert"], "revisions": ["ef8f0c358752"], "precision": precision}


def test_a_tuned_boundary_models_graph_for_gpus_still_agrees_with_fp32():
    build = TRAINED / "boundary" / "tuned-bert" / "onnx-2-next_sentence"
    reference = ReferenceOutputs.load(build)
    np.testing.assert_allclose(Session(build, "fp16").run(reference.rows), reference.expected, atol=0.01)
