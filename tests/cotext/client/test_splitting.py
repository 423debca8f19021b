import json

import httpx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cotext import Client
from cotext.api.envelope import Failure
from cotext.api.errors import InvalidInputError, TooLargeError, UnavailableError
from cotext.api.terminology import Segment
from cotext.api.wsi import Instance

MODEL = {"names": [], "revisions": []}


def problem(status, detail):
    return {"title": "", "status": status, "code": "code", "detail": detail}


def client_of(answer, **options):
    """A client whose server is the function `answer`, from a body to a body. Also gives the requests."""
    requests = []

    def handle(request):
        requests.append(request)
        body = answer(json.loads(request.content))
        return httpx.Response(body.get("status", 200), json=body)

    return Client(transport=httpx.MockTransport(handle), **options), requests


def measure(body, most=10**9):
    """Answers `texts` with each text's length, and refuses "bad"."""
    if sum(map(len, body["texts"])) > most:
        return problem(413, "Too much.")
    results = []
    for index, text in enumerate(body["texts"]):
        error = problem(400, f"texts[{index}]: Bad.")
        if text == "bad" and body.get("on_error") != "item":
            return error
        results.append({"status": "error", "error": error} if text == "bad" else rated(len(text)))
    return {"results": results, "model": MODEL}


def rated(mean):
    return {"status": "ok", "mean": mean, "words": []}


@pytest.mark.parametrize(
    ("texts", "sizes"),
    [(["a"] * 1200, [500, 500, 200]), (["a" * 40_000] * 3, [2, 1]), (["a", "a" * 200_000, "a"], [1, 1, 1]), ([], [0])],
    ids=["items", "characters", "one long", "empty"],
)
def test_a_long_list_goes_in_parts_and_comes_back_whole(texts, sizes):
    client, requests = client_of(measure)
    assert [result.mean for result in client.concreteness.texts("en", texts).results] == list(map(len, texts))
    assert [len(json.loads(request.content)["texts"]) for request in requests] == sizes


def test_parts_are_bounded_in_bytes_where_items_hold_little_text():
    client, requests = client_of(lambda body: {"results": [rated(0)] * len(body["texts"]), "model": MODEL})
    client.concreteness.texts("en", [[""] * 200_000] * 3)
    assert [len(request.content) < 1_000_000 for request in requests] == [True] * 3


def test_an_error_has_its_index_in_the_callers_list():
    client, _ = client_of(measure)
    texts = ["a"] * 777 + ["bad", "a"]
    assert client.concreteness.texts("en", texts, on_error="item").results[777].error.detail == "texts[777]: Bad."
    with pytest.raises(InvalidInputError, match=r"^texts\[777\]: Bad"):
        client.concreteness.texts("en", texts)


@settings(max_examples=25)
@given(st.lists(st.sampled_from(["", "a", "four", "bad", "too long to fit", "half \ud83d"]), max_size=30))
def test_lower_limits_and_faulty_items_cost_no_other_item_its_result(texts):
    client, _ = client_of(lambda body: measure(body, most=10))
    results = client.concreteness.texts("en", texts, on_error="item").results
    for index, (text, result) in enumerate(zip(texts, results, strict=True)):
        if len(text) in (0, 1, 4):
            assert result.mean == len(text)
        else:
            assert isinstance(result, Failure)
            assert result.error.detail.startswith(f"texts[{index}]: ")


def test_progress_is_told_after_each_part():
    steps = []
    client, _ = client_of(measure, on_progress=lambda *step: steps.append(step))
    client.concreteness.texts("en", ["a"] * 600)
    assert steps == [(500, 600), (600, 600)]


@pytest.mark.parametrize(
    "call",
    [
        lambda client, texts: client.wsi.induce("a", "en", [Instance(*each) for each in enumerate(texts)]),
        lambda client, texts: client.corpus.bias(texts),
        lambda client, texts: client.terminology.check(list(map(Segment, texts))),
    ],
    ids=["induce", "bias", "check"],
)
def test_a_list_that_is_judged_as_a_whole_is_never_split(call):
    client, requests = client_of(lambda _: problem(413, "Too much."))
    with pytest.raises(TooLargeError):
        call(client, ["marker"] * 2000)
    assert [request.content.count(b"marker") for request in requests] == [2000]


def test_generate_hands_on_its_gender_counts_and_keeps_what_was_paid_for():
    row = {"status": "ok", "sentence": "", "keywords": [], "context": "", "valid": True, "problems": []}
    row |= {"attempts": 1, "relatedness": 1, "gender": "female"}

    def generate(body):
        female = body.get("genders", {"female": 0})["female"] + len(body["sentences"])
        answer = {"results": [row] * len(body["sentences"]), "genders": {"female": female}, "model": MODEL}
        return answer if female <= 50 else problem(503, "Out of credit.")

    client, _ = client_of(generate)
    assert client.corpus.generate(["Frase."] * 50).genders.female == 50
    with pytest.raises(UnavailableError) as raised:
        client.corpus.generate(["Frase."] * 70)
    assert len(raised.value.results) == 40


def test_any_iterable_serves_as_a_list_but_a_string():
    client, _ = client_of(measure)
    for texts in (np.array(["ab", "c"]), iter(["ab", "c"])):
        assert [result.mean for result in client.concreteness.texts("en", texts).results] == [2, 1]
    with pytest.raises(InvalidInputError, match="Expected a list"):
        client.concreteness.texts("en", "A text.")
