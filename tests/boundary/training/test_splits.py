from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cotext_boundary.formats.labelled import LabelledPair
from cotext_boundary.training.combination import combine
from cotext_boundary.training.splits import HoldOut, chains, hold_out


def passages(*lengths):
    """The pairs of passages that have so many pairs each."""
    return [
        LabelledPair(f"Sentence {first} of {passage}.", f"Sentence {second} of {passage}.", label)
        for passage, length in enumerate(lengths)
        for first, second in pairwise(range(length + 1))
        for label in [("continue", "not_continue")[(passage + first) % 2]]
    ]


def test_the_pairs_of_a_passage_stay_together_in_any_order():
    pairs = passages(*[3] * 30)
    groups = chains(pairs[::2] + pairs[1::2])
    by_passage = {(pair.first.split()[-1], group) for pair, group in zip(pairs[::2] + pairs[1::2], groups, strict=True)}
    assert len(by_passage) == len(set(groups)) == 30


@settings(max_examples=20)
@given(st.lists(st.integers(1, 90), max_size=12), st.integers(0, 2**32 - 1))
def test_no_held_out_sentence_is_tuned_on_even_within_one_document(lengths, seed):
    pairs = passages(60, *lengths)
    split = hold_out(pairs, seed)
    fitted, held_out = ({text for at in side for text in (pairs[at].first, pairs[at].second)} for side in split)
    assert not fitted & held_out
    assert 0.1 < len(split.held_out) / len(pairs) < 0.3
    assert len(split.fitted) > 0.6 * len(pairs)


@pytest.mark.parametrize("informed", ["rules", "BERT"])
def test_the_combination_trusts_whichever_is_right_on_held_out_pairs(informed):
    pairs = passages(*[1] * 600)
    draw = np.random.default_rng(0)
    signal = np.array([2 if pair.continues else -2 for pair in pairs]) + 2 * draw.normal(size=600)
    noise = 3 * draw.normal(size=600)
    rule, bert = (signal, noise) if informed == "rules" else (noise, signal)
    cues = [{"a rule": value, "BERT is certain": 1} for value in rule]
    regression, scores = combine(pairs, cues, HoldOut([*range(300)], [*range(300, 600)]), bert[300:].tolist())
    of_bert = regression.weights["BERT agrees"] / 5
    # Normal evidence of mean ±2 and deviation 2 is its own log-odds, and is right 84% of the time.
    expected = (1, 0) if informed == "rules" else (0, 1)
    assert (regression.weights["a rule"], of_bert) == pytest.approx(expected, abs=0.25)
    assert scores["The rules with the tuned BERT"].accuracy.value == pytest.approx(0.84, abs=0.05)
    assert "BERT is certain" not in regression.weights
