import asyncio
from contextlib import asynccontextmanager, nullcontext
from threading import Event

import pytest

from cotext.api.errors import TooLargeError
from cotext.runtime.context import RequestContext, current
from cotext_terminology.checking import checker as checker_module
from cotext_terminology.checking.checker import Checker
from cotext_terminology.checking.segments import SegmentCheck
from cotext_terminology.termbase import Concept, System, Term, Termbase

TERMBASE = Termbase("t", 1, (Concept("1", (Term("ufficio", "it"), Term("Amt", "de", (System.ST,)))),))


async def test_the_terms_of_all_segments_and_sources_count_against_one_limit(checker):
    checker = Checker(checker.encoder, most_terms=3)
    index = await checker.index(TERMBASE)
    await checker.check(index, checks := [SegmentCheck("Das Amt"), SegmentCheck("Das Amt", "Un ufficio")])
    assert [len(check.findings) for check in checks] == [1, 1]
    with pytest.raises(TooLargeError, match="may have 3 occurrences"):
        await checker.check(index, [SegmentCheck("Das Amt, ein Amt"), SegmentCheck("Das Amt", "Un ufficio")])


async def test_large_checks_take_turns_and_a_shorter_one_passes_them(checker):
    checker, order, passed = Checker(checker.encoder, most_terms=1000), [], asyncio.Event()
    await checker.index(TERMBASE)

    async def request(name, characters):
        current.set(RequestContext(characters=characters))
        async with checker.admit(nullcontext(TERMBASE)):
            order.append(name)
            passed.set() if name == "short" else await passed.wait()

    await asyncio.gather(request("first", 10_000), request("second", 10_000), request("short", 1000))
    assert order == ["first", "short", "second"]


async def test_an_index_is_finished_for_the_next_check_and_its_termbase_is_in_use_until_then(checker, monkeypatch):
    checker, may_end, released = Checker(checker.encoder), Event(), asyncio.Event()
    indexes = iter(["first", "second"])
    monkeypatch.setattr(checker_module, "TermIndex", lambda *_: may_end.wait(60) and next(indexes))

    @asynccontextmanager
    async def use():
        try:
            yield TERMBASE
        finally:
            released.set()

    with pytest.raises(TimeoutError):
        async with asyncio.timeout(0), checker.admit(use()):
            pass
    assert not released.is_set()
    may_end.set()
    await asyncio.wait_for(released.wait(), 60)
    assert await checker.index(TERMBASE) == "first"
