import inspect
import textwrap

import pytest

from cotext.api.boundary import SegmentsRequest
from cotext.api.errors import InvalidInputError
from tests.boundary.texts import FRENCH, GERMAN, ITALIAN, TEXT, captions


@pytest.mark.parametrize(
    ("text", "named", "language"),
    [
        (TEXT, None, "en"),
        (GERMAN, None, "de"),
        (captions(textwrap.wrap(ITALIAN, 30)), None, "it"),
        (GERMAN, "de-AT", "de"),
        ("Merci à tous, et bonne nuit.", None, "en"),
        ("12 34 56 " * 20, "it", "it"),
        (inspect.getsource(textwrap.dedent), None, "en"),
        (f"Translate this:\n\n```\n{FRENCH * 5}\n```", None, "en"),
    ],
    ids=["en", "de", "it in cues", "tag", "short", "unclear", "code", "foreign code block"],
)
async def test_the_response_names_the_language(splitter, text, named, language):
    assert (await splitter.segments(SegmentsRequest(text, language=named))).language == language


@pytest.mark.parametrize(
    ("request_", "code", "name"),
    [
        (SegmentsRequest(FRENCH), "unsupported_language", "French"),
        (SegmentsRequest(sentences=[FRENCH]), "unsupported_language", "French"),
        (
            SegmentsRequest("我们今天在北京开会。大家都认为这个问题是很重要的，所以我们要一起工作。"),
            "unsupported_language",
            "Chinese",
        ),
        (SegmentsRequest(TEXT, language="es"), "unsupported_language", "Spanish"),
        (SegmentsRequest(FRENCH, language="it"), "unsupported_language", "French"),
        (SegmentsRequest(GERMAN, explain=True), "unsupported_language", "German.*`explain`"),
        (SegmentsRequest(GERMAN, language="en"), "wrong_language", "in German"),
        (SegmentsRequest(TEXT, language="English!"), "unknown_language", "English!"),
    ],
)
async def test_another_language_is_refused_by_name(splitter, request_, code, name):
    with pytest.raises(InvalidInputError, match=name) as refusal:
        await splitter.segments(request_)
    assert refusal.value.code == code


async def test_the_named_language_splits_the_sentences(splitter):
    responses = [await splitter.segments(SegmentsRequest("Am 3. Mai", language=code)) for code in ("de", "en")]
    assert [len(response.sentences) for response in responses] == [1, 2]
