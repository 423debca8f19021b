"""Stand-ins that answer as vLLM, Ollama, llama.cpp and OpenAI do."""

import pytest

from cotext.api.errors import CotextError
from cotext.chat import Chat, ChatSettings, Message, Reply
from tests.chat import Answer, completion, failure, mock_chat

TOO_LONG = "This model's maximum context length is 2048 tokens."
OVERFLOWS = {
    "vLLM, by the limit": failure(400, 400, TOO_LONG, "max_tokens"),
    "vLLM, by the input": failure(400, 400, "The model's context length is only 2048.", "input_tokens"),
    "older vLLM": Answer(400, {"object": "error", "message": TOO_LONG, "param": None, "code": 400}),
    "llama.cpp": Answer(400, {"error": {"code": 400, "message": "", "type": "exceed_context_size_error"}}),
    "OpenAI": failure(400, None, "max_tokens is too large: 8192.", "max_tokens"),
}
THOUGHTS = {
    "Ollama": lambda text, ending: completion(text, ending, reasoning="Hm."),
    "llama.cpp": lambda text, ending: completion(text, ending, reasoning_content="Hm."),
    "tags": lambda text, ending: completion("<think>Hm." + (text and f"</think>{text}"), ending),
    "OpenAI": lambda text, ending: Answer(
        200, completion(text, ending).body | {"usage": {"completion_tokens_details": {"reasoning_tokens": 9}}}
    ),
}


async def converse(respond, calls=1, **settings):
    """Give the replies, and the limit of tokens in each request."""
    with mock_chat(respond) as endpoint:
        async with Chat(ChatSettings(**endpoint.settings | settings)) as chat:
            replies = [await chat.reply([Message("user", "Hola.")], max_tokens=50) for _ in range(calls)]
    return replies, [request.get("max_tokens") for request in endpoint.requests]


@pytest.mark.parametrize("server", OVERFLOWS)
async def test_a_limit_that_does_not_fit_is_left_out_for_that_call_alone(server):
    replies, limits = await converse(lambda body: OVERFLOWS[server] if "max_tokens" in body else "Sí.", calls=2)
    assert (replies, limits) == ([Reply("Sí.", "complete")] * 2, [50, None] * 2)


@pytest.mark.parametrize("server", OVERFLOWS)
async def test_a_prompt_that_does_not_fit_is_no_fault_of_the_endpoint(server):
    assert await converse(lambda _: OVERFLOWS[server]) == ([Reply("", "overflow")], [50, None])


@pytest.mark.parametrize("server", THOUGHTS)
@pytest.mark.parametrize("fragment", ["", "Era"])
async def test_a_thinking_model_is_short_of_tokens_only_once(server, fragment):
    def respond(body):
        return THOUGHTS[server](*(("Sí.", "stop") if body["max_tokens"] > 1000 else (fragment, "length")))

    replies, limits = await converse(respond, calls=3)
    assert [reply.text for reply in replies] == ["Sí."] * 3
    assert limits == [50, 4146, 4146, 4146]


async def test_thoughts_that_never_end_get_a_bounded_number_of_tokens():
    replies, limits = await converse(lambda _: THOUGHTS["Ollama"]("", "length"), calls=2)
    assert ([reply.ending for reply in replies], limits) == (["cut_off"] * 2, [50, 4146, 16_434, 16_434])


@pytest.mark.parametrize("param", ["max_tokens", None])
async def test_thoughts_that_outgrow_a_provider_s_limit_do_not_break_later_calls(param):
    def respond(body):
        if body.get("max_tokens", 0) > 8192:
            return failure(400, None, "`max_tokens` must be less than or equal to `8192`", param)
        return THOUGHTS["Ollama"](*(("", "length") if "max_tokens" in body else ("Sí.", "stop")))

    assert [reply.text for reply in (await converse(respond, calls=2))[0]] == ["Sí."] * 2


async def test_a_model_whose_thinking_is_switched_off_gets_no_more_tokens():
    assert (await converse(lambda _: "<think>\n\n</think>\n\nSí.", calls=2))[1] == [50, 50]


@pytest.mark.parametrize(
    ("answer", "advice"),
    [
        (failure(400, None, "model is required"), "COTEXT_CHAT_MODEL to a model that"),
        (failure(404, None, 'model "mock" not found, try pulling it first'), "COTEXT_CHAT_MODEL to a model that"),
        (Answer(404, {"error": "model 'mock' not found"}), "COTEXT_CHAT_MODEL to a model that"),
        (Answer(404, b"404 page not found"), "COTEXT_CHAT_URL"),
        (failure(500, 500, "Context size has been exceeded."), "lower COTEXT_CHAT_CONCURRENCY"),
    ],
)
async def test_a_fault_of_ollama_or_llama_cpp_names_the_setting_to_change(answer, advice):
    with pytest.raises(CotextError, match=advice):
        await converse(lambda _: answer, chat_retries=0)
