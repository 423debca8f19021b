"""Asking for a context until one passes, and keeping the corpus's genders balanced."""

import asyncio
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from zlib import crc32

from msgspec.structs import replace

from cotext.api.corpus import ContextProblem, GenderCounts, Generated, GenerateRequest, GenerateResponse, Item
from cotext.api.envelope import Failure, ModelInfo
from cotext.api.errors import CotextError, DeadlineError, QueueFullError, UnavailableError
from cotext.chat import Chat, Message, Reply
from cotext.runtime.context import this_request
from cotext.runtime.stopping import run_in
from cotext.serving.items import answer_each
from cotext_corpus.checking.checker import LONGEST_REPLY, Candidate, ContextChecker, best_of
from cotext_corpus.generation.prompt import correction, echoes, first_prompt
from cotext_corpus.keywords import choose_keywords, require_sentence
from cotext_corpus.tagging.tagger import Tagger

# Spanish takes up to three tokens a word in a small model's vocabulary.
_TOKENS_A_WORD = 3
_SPARE_TOKENS = 60
_MOST_TOKENS = 4096
_SHARE_OF_DEADLINE = 0.95
_ENDINGS = {
    "cut_off": ContextProblem("cut_off", "The model's reply was cut off before its end."),
    "overflow": ContextProblem("cut_off", "The prompt does not fit the chat model's context window. Enlarge that."),
    "refused": ContextProblem("refusal", "The model or its content filter declined."),
}


@dataclass
class _Row:
    sentence: str
    keywords: list[str]
    candidates: list[Candidate] = field(default_factory=list)
    attempts: int = 0
    is_finished: bool = False


class Generator:
    """Serves one request."""

    def __init__(self, request: GenerateRequest, chat: Chat, tagger: Tagger, checker: ContextChecker) -> None:
        self._request, self._chat, self._tagger, self._checker = request, chat, tagger, checker
        self._genders = replace(request.genders or GenderCounts())

    async def generate(self) -> GenerateResponse:
        results = await answer_each(self._request, self._prepare, self._write_all)
        return GenerateResponse(results, self._genders, self._checker.info + ModelInfo((self._chat.model,), ("",)))

    def _prepare(self, sentence: str) -> _Row:
        return _Row(sentence, list(choose_keywords(require_sentence(sentence), self._request.seed, self._tagger)))

    async def _write_all(self, rows: list[_Row]) -> Sequence[Generated | Failure]:
        context, waiting = this_request(), iter(rows)
        # A reply has been paid for, so a full queue must not turn its check away.
        context.admitted = True
        faults: list[CotextError] = []
        keeps_part = self._request.on_error == "item"
        try:
            async with asyncio.timeout(context.timeout * _SHARE_OF_DEADLINE - context.elapsed if keeps_part else None):
                await asyncio.gather(*(self._work(waiting, faults) for _ in range(self._chat.concurrency)))
        except TimeoutError:
            faults.append(DeadlineError("The deadline passed. Send fewer sentences at a time, or allow more time."))
        if faults and not (keeps_part and any(row.is_finished for row in rows)):
            if isinstance(faults[0], QueueFullError) and any(row.attempts for row in rows):
                # Clients send a request again after a 429, which would pay for these replies twice.
                raise UnavailableError(faults[0].detail, code=faults[0].code)
            raise faults[0]
        # In the order of the request, and so whichever reply came first.
        return [self._choose(row) if row.is_finished else Failure(faults[0].problem()) for row in rows]

    async def _work(self, waiting: Iterator[_Row], faults: list[CotextError]) -> None:
        while not faults and (row := next(waiting, None)):
            try:
                await self._write(row)
            except CotextError as error:
                faults.append(error)

    async def _write(self, row: _Row) -> None:
        request = self._request
        prompt = Message("user", first_prompt(row.sentence, row.keywords, request.max_words, request.candidates))
        messages, tokens = [prompt], request.candidates * request.max_words * _TOKENS_A_WORD + _SPARE_TOKENS
        while not row.is_finished:
            seed = crc32(f"{request.seed} {row.attempts} {row.sentence}".encode()) >> 1
            reply = await self._chat.reply(messages, max_tokens=min(tokens, _MOST_TOKENS), seed=seed)
            row.attempts += 1
            candidates = await self._judge(row, reply, messages)
            row.candidates += candidates
            best = best_of(candidates, self._genders)
            is_hopeless = reply.ending == "overflow" and messages == [prompt]
            row.is_finished = is_hopeless or not best.problems or row.attempts == request.max_attempts
            # Only the last attempt is shown, so that the prompt does not outgrow a small model.
            shown = best.text[: request.max_words * 20]
            retry = [Message("assistant", shown), Message("user", correction(best, request.max_words))]
            messages = [prompt, *retry] if shown else [prompt]
            # A reply that rambled needs no more room. A short one had more tokens a word than was allowed for.
            if reply.ending == "cut_off" and len(reply.text.split()) <= request.candidates * request.max_words:
                tokens *= 4

    async def _judge(self, row: _Row, reply: Reply, messages: list[Message]) -> list[Candidate]:
        item = Item(row.sentence, row.keywords, reply.text[:LONGEST_REPLY])
        drafts = await run_in(None, partial(self._checker.prepare, item, self._request.candidates))
        told = " ".join(message.content for message in messages if message.role == "user")
        instructions = re.sub("«[^»]*»", "", told)
        for draft in drafts:
            if echoes(draft.text, instructions):
                draft.problems.append(ContextProblem("repeats_prompt", "The context copies the model's instructions."))
        ending = "cut_off" if len(reply.text) > LONGEST_REPLY else reply.ending
        if problem := _ENDINGS.get(ending):
            # The contexts before the one that was cut off are whole.
            for draft in drafts[-1:] if ending == "cut_off" else drafts:
                kept = [other for other in draft.problems if draft.text and other.code != problem.code]
                draft.problems[:] = [problem, *kept]
        return (await self._checker.judge([drafts]))[0]

    def _choose(self, row: _Row) -> Generated:
        text, problems, cosine, gender, _ = best_of(row.candidates, self._genders)
        if not problems:
            self._genders.female += gender == "female"
            self._genders.male += gender == "male"
        return Generated(row.sentence, row.keywords, text, not problems, problems, row.attempts, cosine, gender)
