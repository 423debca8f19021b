"""New contexts and Italian parallels from a chat model. Only what the matcher confirms is kept."""

import asyncio
import hashlib
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

import msgspec

from cotext.chat import Chat, Message
from cotext.training.progress import with_progress
from cotext_terminology.evaluation.benchmark.contexts import ConfirmedContext, ContextFilter, ContextOrigin
from cotext_terminology.evaluation.benchmark.splits import hash_fraction
from cotext_terminology.grammar.languages import language_of
from cotext_terminology.termbase import GERMAN, ITALIAN, Concept, Status
from cotext_terminology.verdicts import valid_terms

ATTEMPTS = 2
_MOST_TOKENS = 400
_FEWEST_WORDS = 6
_LENGTH_RATIO = 2
_ROUND = 64

_WRITER = (
    "You draft legal and administrative German for South Tyrol, where Italian law applies. The user sends a term as "
    "JSON. Write one sentence of 12 to 35 words that uses this term in the given sense. Inflect it as needed. "
    "Do not define it, and answer with the sentence alone."
)
_TRANSLATOR = (
    "You translate South Tyrolean legal German into Italian. The user sends JSON. Translate its sentence, and render "
    "german_term as italian_term, inflected as needed. Answer with the translation alone."
)

Job = TypeVar("Job")


class ReplyCache:
    """Every reply is kept in a file: a chat model cannot be trusted to repeat itself, and a stopped run resumes."""

    def __init__(self, chat: Chat, path: Path, seed: int) -> None:
        self._chat, self._path, self._seed = chat, path, seed
        self._known: dict[str, str] = {}
        path.parent.mkdir(parents=True, exist_ok=True)
        for line in path.read_bytes().splitlines() if path.exists() else ():
            try:
                self._known |= msgspec.json.decode(line, type=dict[str, str])
            except msgspec.DecodeError:  # A line that a crash cut short is asked for again.
                continue

    async def to(self, role: str, request: dict[str, object], draw: str, temperature: float) -> str:
        """Empty where the model refused or was cut off. `draw` tells apart several replies to one request."""
        question = msgspec.json.encode(request).decode()
        key = hashlib.sha256(repr((self._chat.model, role, question, self._seed, draw)).encode()).hexdigest()
        if key not in self._known:
            reply = await self._chat.reply(
                [Message("system", role), Message("user", question)],
                max_tokens=_MOST_TOKENS,
                temperature=temperature,
                seed=int(hash_fraction(self._seed, draw) * 2**31),
            )
            self._known[key] = reply.text if reply.ending == "complete" else ""
            with self._path.open("ab") as file:
                file.write(b"\n" + msgspec.json.encode({key: self._known[key]}))
        return _bare(self._known[key])


class ContextGenerator:
    def __init__(self, replies: ReplyCache, context_filter: ContextFilter) -> None:
        self._replies, self._context_filter = replies, context_filter
        self.counts: Counter[str] = Counter()

    async def new_contexts(self, concepts: Iterable[Concept], each: int) -> list[ConfirmedContext]:
        jobs = [(concept, number) for concept in concepts if valid_terms(concept) for number in range(each)]
        return list(filter(None, await _in_rounds("New contexts", jobs, lambda job: self._written(*job))))

    async def with_parallels(self, contexts: Sequence[ConfirmedContext]) -> list[ConfirmedContext]:
        return await _in_rounds("Italian parallels", contexts, self._translated)

    async def _written(self, concept: Concept, number: int) -> ConfirmedContext | None:
        request: dict[str, object] = {
            "term": valid_terms(concept)[0].text,
            "italian": [term.text for term in concept.terms_in(ITALIAN)],
            "domains": concept.domains,
            "definitions": [definition.text for definition in concept.definitions[:1]],
        }
        for attempt in range(ATTEMPTS):
            text = await self._replies.to(_WRITER, request, f"{number}.{attempt}", temperature=0.8)
            is_sentence = len(text.split()) >= _FEWEST_WORDS and language_of(text) == GERMAN
            context = (
                self._context_filter.confirm(concept, text, None, ContextOrigin.GENERATED) if is_sentence else None
            )
            self.counts["contexts kept" if context else "contexts rejected"] += 1
            if context:
                return context
        return None

    async def _translated(self, context: ConfirmedContext) -> ConfirmedContext:
        terms = context.concept.terms_in(ITALIAN)
        current = [term for term in terms if term.status not in (Status.OBSOLETE, Status.DEPRECATED)] or terms
        if context.italian or not current:
            return context
        text = context.german.text
        request: dict[str, object] = {
            "sentence": text,
            "german_term": context.term.text,
            "italian_term": current[0].text,
        }
        for attempt in range(ATTEMPTS):
            source = await self._replies.to(_TRANSLATOR, request, str(attempt), temperature=0.5 * attempt)
            is_whole = 1 / _LENGTH_RATIO < len(source) / len(text) < _LENGTH_RATIO and language_of(source) == ITALIAN
            parallel = self._context_filter.confirm(context.concept, text, source, context.origin) if is_whole else None
            self.counts["parallels kept" if parallel else "parallels rejected"] += 1
            if parallel:
                return replace(parallel, translated=True)
        return context


Answer = TypeVar("Answer")


async def _in_rounds(title: str, jobs: Sequence[Job], work: Callable[[Job], Awaitable[Answer]]) -> list[Answer]:
    answers: list[Answer] = []
    for start in with_progress(f"{title}, in rounds of {_ROUND}", range(0, len(jobs), _ROUND)):
        answers += await asyncio.gather(*map(work, jobs[start : start + _ROUND]))
    return answers


def _bare(reply: str) -> str:
    """One line, without the marks that models put around a sentence or a term. More lines hold a commentary."""
    text = reply.replace("**", "").strip()
    if len(text) > 1 and text[0] in '"„“«' and text[-1] in '"“”»':
        text = text[1:-1]
    return "" if "\n" in text or text.startswith("{") else text
