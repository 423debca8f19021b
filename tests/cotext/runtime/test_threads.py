import asyncio
import time
from threading import get_ident

import pytest

from cotext.runtime.context import RequestContext, current
from cotext.runtime.threads import off_loop_unless_short


async def steps_on_the_loop(characters, steps, other_characters=0):
    async def request():
        current.set(RequestContext(characters=characters))
        return await off_loop_unless_short(((step, get_ident()) for step in steps), other_characters)

    return [(step, thread == get_ident()) for step, thread in await asyncio.create_task(request())]


@pytest.mark.parametrize(("characters", "is_on_loop"), [(80, True), (80_000, False), (0, False)])
async def test_only_a_request_that_is_known_to_be_short_works_on_the_loop(characters, is_on_loop):
    assert await steps_on_the_loop(characters, ["a"]) == [("a", is_on_loop)]


async def test_a_short_request_reads_a_long_stored_text_in_a_thread():
    assert await steps_on_the_loop(80, ["a"], other_characters=80_000) == [("a", False)]


async def test_a_short_request_with_much_to_do_goes_on_in_a_thread():
    def slow(step):
        time.sleep(0.005)
        return step

    assert await steps_on_the_loop(80, map(slow, "abc")) == [("a", True), ("b", False), ("c", False)]
