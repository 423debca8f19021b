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

_THOUGHTS = re.compile(r"\A\s*<think>.*?(?:</think>|\Z)", re.S)
_OVERFLOWS = {"context_length_exceeded", "exceed_context_size_error", "string_above_max_length"}
_FILTERS = {"content_filter", "content_policy_violation", "invalid_prompt"}


class Message(Struct, frozen=True):
    role: Literal["system", "user", "assistant"]
    content: str


class Reply(NamedTuple):
    """`ending` is `cut_off` where the tokens ran out, and `refused` where the model or a filter declined."""

    text: str
    ending: Literal["complete", "cut_off", "refused"]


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


class _Choice(Struct):
    message: _Answer
    finish_reason: str | None = None


class _Completion(Struct):
    choices: list[_Choice]


class _Cause(Struct):
    code: Any = None
    type: Any = None
    param: Any = None


class _Error(Struct):
    error: _Cause


def read_answer(response: httpx.Response) -> Reply | Fault:
    if not response.is_success:
        return _read_error(response)
    try:
        choice = msgspec.json.decode(response.content, type=_Completion).choices[0]
    except (ValueError, IndexError, RecursionError, msgspec.DecodeError):
        detail = "The chat endpoint's answer is no chat completion. Check COTEXT_CHAT_URL."
        return Fault(UnavailableError(detail, code="chat_bad_answer"), wait=0)
    content = choice.message.content or ""
    text = content if isinstance(content, str) else "".join(part.text for part in content if part.type == "text")
    text = _THOUGHTS.sub("", text).strip()
    if choice.message.refusal or choice.finish_reason == "content_filter":
        return Reply(text, "refused")
    return Reply(text, "cut_off" if choice.finish_reason == "length" else "complete")


def _read_error(response: httpx.Response) -> Reply | Fault:
    try:
        cause = msgspec.json.decode(response.content, type=_Error).error
    except (ValueError, RecursionError, msgspec.DecodeError):
        cause = _Cause()
    status, kinds = response.status_code, {str(cause.code), str(cause.type)}
    wait = retry_after(response.headers) or 0

    def unavailable(advice: str, code: str) -> CotextError:
        return UnavailableError(f"The chat endpoint answered with status {status}. {advice}", code=code)

    if kinds & _FILTERS:
        return Reply("", "refused")
    if kinds & _OVERFLOWS:
        return Reply("", "cut_off")
    if status == 402 or "insufficient_quota" in kinds:
        return Fault(unavailable("The quota of COTEXT_CHAT_KEY is spent. Raise it with the provider.", "chat_quota"))
    if status == 429:
        detail = "The chat endpoint's rate limit is reached. Try again later, or lower COTEXT_CHAT_CONCURRENCY."
        return Fault(QueueFullError(detail, code="chat_rate_limited"), wait)
    if status in (408, 409) or status >= 500:
        return Fault(unavailable("Try again later, or see its log.", "chat_unavailable"), wait)
    if status in (401, 403):
        return Fault(unavailable("Check the server's COTEXT_CHAT_KEY.", "chat_key_refused"))
    advice = "Check the server's COTEXT_CHAT_URL and COTEXT_CHAT_MODEL."
    return Fault(unavailable(advice, "chat_request_refused"), parameter=str(cause.param))
