from collections import deque

import pytest

from cotext.api.envelope import Span
from cotext.inference import slices
from cotext.runtime.context import RequestContext, current
from cotext_concreteness.words.contexts import around, covering
from cotext_concreteness.words.targets import occurrences
from tests.memory import peak_bytes

SENTENCE = "ox" + "," * 30_000 + "hen"


@pytest.mark.parametrize(
    "read",
    [
        pytest.param(lambda: deque(covering(SENTENCE, "en"), 0), id="all words"),
        pytest.param(lambda: around(SENTENCE, Span(30_002, 30_005), "en"), id="offsets"),
        pytest.param(lambda: occurrences(SENTENCE, "hen", "en"), id="target"),
    ],
)
def test_the_tokens_of_an_endless_sentence_are_not_held(read):
    read()  # Loads the word lists.
    assert peak_bytes(read) < 20 * len(SENTENCE)


async def test_a_large_request_gets_the_scores_of_small_ones(rater, monkeypatch):
    texts = ["The ox ate hay. Hope is rare.", "", "A red door, " * 60]
    expected = await rater.rate_texts([rater.read_text(text, "en") for text in texts])
    monkeypatch.setattr(slices, "SLICE_TOKENS", 10)
    token = current.set(RequestContext(characters=2_000_000))
    found = await rater.rate_texts([rater.read_text(text, "en") for text in texts])
    current.reset(token)
    assert [len(each.words) for each in found] == [5, 0, 120]
    for one, other in zip(found, expected, strict=True):
        assert [word.score for word in one.words] == pytest.approx([word.score for word in other.words], abs=1e-4)
