import pytest
import torch
from scipy.special import expit
from transformers import AutoModelForNextSentencePrediction, AutoTokenizer

from cotext.api.boundary import NextSentence
from cotext_boundary.service import BoundarySettings

PAIRS = [
    ("The Senate passed the bill.", "It now goes to the House."),
    ("The Senate passed the bill.", "Penguins hunt krill."),
    ("He opened the box.", "The market closed higher."),
    ("Thank you.", "Zero."),
    ("Café owners in Málaga 🎉 cheered.", "They had waited, through a long and bitter winter, for the square to open."),
    ("", "Nothing came before."),
]


@pytest.fixture(scope="module")
def expected():
    name = BoundarySettings().boundary_nsp_model
    tokenizer, model = AutoTokenizer.from_pretrained(name), AutoModelForNextSentencePrediction.from_pretrained(name)
    with torch.no_grad():
        return [model(**tokenizer(*pair, return_tensors="pt")).logits.softmax(1)[0, 0].item() for pair in PAIRS]


async def test_probabilities_match_transformers_alone_and_in_a_batch(detector, expected):
    nsp = detector.analyser.nsp
    rows = [nsp.read(*pair) for pair in PAIRS]
    alone = [(await nsp.predict([row]))[0] for row in rows]
    together = [NextSentence(expit(odds)) for odds in nsp._infer(rows)]
    for results in (alone, together, await nsp.predict(rows)):
        assert [result.probability for result in results] == pytest.approx(expected, abs=1e-4)


def test_a_long_pair_keeps_the_tokens_next_to_its_gap(detector):
    nsp = detector.analyser.nsp
    long = nsp.read("far " * 600 + "near", "next " + "late " * 600)
    around_gap = nsp.read("far " * 253 + "near", "next " + "late " * 254)
    assert (len(long), long.windowed, around_gap.windowed) == (512, True, False)
    assert long.ids.tolist() == around_gap.ids.tolist()


def test_a_special_token_in_a_text_stays_text(detector):
    row = detector.analyser.nsp.read("One [SEP] two.", "Three.")
    assert row.ids.tolist().count(row.ids[-1]) == 2
