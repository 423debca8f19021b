"""What a chat endpoint's answers mean.

An endpoint's own error messages quote keys and prompts, so none is passed on: each fault is told in our words.
"""

import re
from typing import Any, Literal, NamedTuple

import httpx
import msgspec
from msgspec import Struct

from cotext.api.errors import CotextError, QueueFullError, UnavailableError
from cotext.retry import retry_after

# Some chat templates put the opening tag into the prompt, so a reply may have only the closing one.
_THOUGHTS = re.compile(r"\A(?:\s*<think>(.*?)(?:</think>|\Z)|(.*?)</think>)", re.S)
# vLLM and Ollama give these faults no code of their own.
_OVERFLOW = re.compile(r"context (?:length|size|window)|max_model_len", re.I)
_TOKEN_LIMIT = re.compile(r"max_(?:completion_)?tokens")
_UNSUPPORTED = re.compile(r"unsupported|not supported", re.I)
_UNKNOWN_MODEL = re.compile(r"\bmodel\b.{0,200}\b(?:is required|not found|does not exist)", re.I)
_OVERFLOWS = {"context_length_exceeded", "exceed_context_size_error", "string_above_max_length"}
_FILTERS = {"content_filter", "content_policy_violation", "invalid_prompt"}


class Message(Struct, frozen=True):
    role: Literal["system", "user", "assistant"]
    content: str


class Reply(NamedTuple):
    text: str
    ending: Literal["complete", "cut_off", "refused", "overflow"]
    """`cut_off`: the tokens ran out. `refused`: the model or a filter declined. `overflow`: the prompt did not fit."""
    has_thoughts: bool = False
    """Whether the model spent tokens on thinking, which `text` leaves out."""


class Fault(NamedTuple):
    """A failed call. `wait` is set where trying again may help: to the seconds that the endpoint asks for, or 0."""

    error: CotextError
    wait: float | None = None
    parameter: str | None = None


class _Part(Struct):
    type: str = "text"
    text: str = ""


class _Answer(Struct):
    content: str | list[_Part] | None = None
    refusal: str | None = None
    reasoning: Any = None
    reasoning_content: Any = None


class _Choice(Struct):
    message: _Answer
    finish_reason: str | None = None


class _TokenDetails(Struct):
    reasoning_tokens: Any = None


class _Usage(Struct):
    completion_tokens_details: _TokenDetails | None = None


class _Completion(Struct):
    choices: list[_Choice]
    usage: _Usage | None = None


class _Cause(Struct):
    code: Any = None
    type: Any = None
    param: Any = None
    message: Any = None


class _Error(_Cause):
    """Older versions of vLLM put the cause at the top."""

    error: _Cause | str | None = None


def read_answer(response: httpx.Response) -> Reply | Fault:
    if not response.is_success:
        return _read_error(response)
    try:
        completion = msgspec.json.decode(response.content, type=_Completion)
        return _read_reply(completion.choices[0], completion.usage or _Usage())
    except (ValueError, IndexError, RecursionError, msgspec.DecodeError):
        detail = "The chat endpoint's answer is no chat completion. Check COTEXT_CHAT_URL."
        return Fault(UnavailableError(detail, code="chat_bad_answer"), wait=0)


def _read_reply(choice: _Choice, usage: _Usage) -> Reply:
    answer, is_cut_off = choice.message, choice.finish_reason == "length"
    parts = answer.content if isinstance(answer.content, list) else [_Part(text=answer.content or "")]
    whole = "".join(part.text for part in parts if part.type == "text")
    tagged = _THOUGHTS.match(whole)
    text = whole[tagged.end() if tagged else 0 :].strip()
    if answer.refusal or choice.finish_reason == "content_filter":
        return Reply(text, "refused")
    signs_of_thinking = [
        tagged and "".join(tagged.groups("")).strip(),
        answer.reasoning,
        answer.reasoning_content,
        any(part.type == "thinking" for part in parts),
        usage.completion_tokens_details and usage.completion_tokens_details.reasoning_tokens,
        is_cut_off and not text,
    ]
    return Reply(text, "cut_off" if is_cut_off else "complete", any(signs_of_thinking))


def _read_cause(response: httpx.Response) -> _Cause:
    try:
        body = msgspec.json.decode(response.content, type=_Error)
    except (ValueError, RecursionError, msgspec.DecodeError):
        return _Cause()
    return _Cause(message=body.error) if isinstance(body.error, str) else body.error or body


def _read_error(response: httpx.Response) -> Reply | Fault:
    cause = _read_cause(response)
    status, kinds = response.status_code, {str(cause.code), str(cause.type)}
    wait = retry_after(response.headers) or 0

    def unavailable(advice: str, code: str) -> CotextError:
        return UnavailableError(f"The chat endpoint answered with status {status}. {advice}", code=code)

    if kinds & _FILTERS:
        return Reply("", "refused")
    overflows = _OVERFLOW.search(str(cause.message))
    said = f"{cause.code} {cause.param} {cause.message}"
    refuses_limit = _TOKEN_LIMIT.search(said) and not _UNSUPPORTED.search(said)
    if kinds & _OVERFLOWS or ((overflows or refuses_limit) and status in (400, 422)):
        return Reply("", "overflow")
    if status == 402 or "insufficient_quota" in kinds:
        return Fault(unavailable("The quota of COTEXT_CHAT_KEY is spent. Raise it with the provider.", "chat_quota"))
    if status == 429:
        detail = "The chat endpoint's rate limit is reached. Try again later, or lower COTEXT_CHAT_CONCURRENCY."
        return Fault(QueueFullError(detail, code="chat_rate_limited"), wait)
    if status in (408, 409) or status >= 500:
        # llama.cpp's simultaneous replies share one context, and fail together when it is full.
        advice = "Its context is full. Enlarge it, or lower COTEXT_CHAT_CONCURRENCY." if overflows else None
        return Fault(unavailable(advice or "Try again later, or see its log.", "chat_unavailable"), wait)
    if status in (401, 403):
        return Fault(unavailable("Check the server's COTEXT_CHAT_KEY.", "chat_key_refused"))
    advice = "Check the server's COTEXT_CHAT_URL and COTEXT_CHAT_MODEL."
    if _UNKNOWN_MODEL.search(str(cause.message)):
        advice = "Set the server's COTEXT_CHAT_MODEL to a model that the endpoint has."
    return Fault(unavailable(advice, "chat_request_refused"), parameter=str(cause.param))
