"""Asking for a reply: so many calls at a time, each tried again where that may help."""

import asyncio
import math
import time
from collections.abc import Sequence
from functools import partial
from typing import Self

import httpx
import msgspec

from cotext.api.errors import QueueFullError, UnavailableError
from cotext.chat.protocol import Fault, Message, Reply, read_answer
from cotext.chat.settings import EXAMPLE_URL, ChatSettings
from cotext.loopback import is_loopback
from cotext.retry import FIRST_BACKOFF, TransientError, retry

_LONGEST_WAIT_SECONDS = 60
# Options that some models refuse by name, each with the name to try next.
_OPTIONS = {"max_tokens": "max_completion_tokens", "temperature": None, "seed": None}
_FIRST_THINKING_TOKENS = 4096
_MOST_THINKING_TOKENS = 16_384


class Chat:
    """An async context manager. It opens without an endpoint too, and says how to set one when it is used."""

    def __init__(self, settings: ChatSettings) -> None:
        self._settings = settings
        self._url = settings.completions_url()
        limits = httpx.Limits(max_connections=None)
        # With a transport of its own, httpx takes no proxy. HTTP_PROXY must not carry a local call off the machine.
        direct = httpx.AsyncHTTPTransport(limits=limits) if self._url and is_loopback(self._url.host) else None
        self._http = httpx.AsyncClient(headers=settings.chat_headers(), timeout=None, limits=limits, transport=direct)
        self._slots = asyncio.Semaphore(settings.chat_concurrency)
        self._paused_until = 0.0
        self._unsupported: set[str] = set()
        self._thinking_tokens = 0
        self.model = settings.chat_model or "default"
        self.concurrency = settings.chat_concurrency

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._http.aclose()

    def require(self) -> httpx.URL:
        """Refuse now if no endpoint is set, ahead of work that would be wasted."""
        if self._url is None:
            raise UnavailableError(
                f"No chat endpoint is set. Set COTEXT_CHAT_URL to an OpenAI-compatible one, such as {EXAMPLE_URL}, "
                "with COTEXT_CHAT_MODEL and, if it needs one, COTEXT_CHAT_KEY. A server reads them when it starts.",
                code="chat_not_configured",
            )
        return self._url

    async def reply(
        self, messages: Sequence[Message], *, max_tokens: int, temperature: float = 0.7, seed: int | None = None
    ) -> Reply:
        """`max_tokens` is for the reply's text. A model that has been seen to think gets more, from then on.

        Raise a `CotextError` whose code starts with `chat_` where the endpoint fails, whatever the prompt.
        """
        url = self.require()
        async with self._slots:
            while True:
                given = self._thinking_tokens
                options = {"max_tokens": max_tokens + given, "temperature": temperature, "seed": seed}
                attempt = partial(self._attempt, url, messages, options)
                reply = await retry(
                    attempt, asyncio.sleep, max_retries=self._settings.chat_retries, max_pause=_LONGEST_WAIT_SECONDS
                )
                if reply.has_thoughts:
                    outgrew = given and reply.ending == "cut_off" and not reply.text
                    needed = _MOST_THINKING_TOKENS if outgrew else _FIRST_THINKING_TOKENS
                    self._thinking_tokens = max(self._thinking_tokens, needed)
                if reply.ending != "cut_off" or self._thinking_tokens == given:
                    return reply

    async def _attempt(self, url: httpx.URL, messages: Sequence[Message], options: dict[str, float | None]) -> Reply:
        while (pause := self._paused_until - time.monotonic()) > 0:  # noqa: ASYNC110 (a time, not an event)
            await asyncio.sleep(pause)
        body = {"model": self._settings.chat_model, "messages": messages} | self._accepted(options)
        body = {name: value for name, value in body.items() if value is not None}
        answer = await self._call(url, body)
        if isinstance(answer, Reply):
            if answer.ending == "overflow" and options["max_tokens"]:
                # Some endpoints refuse a limit that the model has no room for. With none, they give what room there is.
                return await self._attempt(url, messages, options | {"max_tokens": None})
            return answer
        error, wait, parameter = answer
        if parameter in _OPTIONS and parameter in body:
            self._unsupported.add(parameter)
            return await self._attempt(url, messages, options)
        if wait is None:
            raise error
        error.retry_after = math.ceil(wait) or error.retry_after
        if isinstance(error, QueueFullError) and wait <= _LONGEST_WAIT_SECONDS:
            # The limit is the key's, so the other calls wait too.
            self._paused_until = max(self._paused_until, time.monotonic() + (wait or FIRST_BACKOFF))
        raise TransientError(error, wait)

    def _accepted(self, options: dict[str, float | None]) -> dict[str, object]:
        named = ((_OPTIONS[name] if name in self._unsupported else name, value) for name, value in options.items())
        return {name: value for name, value in named if name}

    async def _call(self, url: httpx.URL, body: dict[str, object]) -> Reply | Fault:
        seconds = self._settings.chat_timeout_seconds
        try:
            async with asyncio.timeout(seconds):
                return read_answer(await self._http.post(url, content=msgspec.json.encode(body)))
        except TimeoutError:
            detail = f"The chat endpoint gave no reply in {seconds:g} s. Raise COTEXT_CHAT_TIMEOUT_SECONDS."
            return Fault(UnavailableError(detail, code="chat_timeout"), wait=0)
        except httpx.RequestError as error:
            detail = f"The chat endpoint cannot be reached ({type(error).__name__}). Check COTEXT_CHAT_URL."
            return Fault(UnavailableError(detail, code="chat_unreachable"), wait=0)
