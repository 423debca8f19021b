import time
from email.utils import formatdate

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cotext.api.errors import QueueFullError
from cotext.retry import TransientError, retry, retry_after


async def pauses_until_it_gives_up(wait, **limits):
    pauses = []

    async def attempt():
        raise TransientError(QueueFullError("Full."), wait)

    async def sleep(seconds):
        pauses.append(seconds)

    with pytest.raises(QueueFullError):
        await retry(attempt, sleep, **limits)
    return pauses


async def test_without_a_named_wait_the_pauses_double_up_to_their_limit():
    pauses = await pauses_until_it_gives_up(0, max_retries=5, max_pause=3)
    assert all(least <= pause <= least * 1.25 for least, pause in zip([0.5, 1, 2], pauses, strict=False))
    assert pauses[3:] == [3, 3]


@given(st.floats(0, 100), st.floats(0, 100))
async def test_no_pause_is_shorter_than_asked_and_their_sum_is_bounded(wait, max_wait):
    pauses = await pauses_until_it_gives_up(wait, max_wait=max_wait)
    assert all(pause >= wait for pause in pauses)
    assert sum(pauses) <= max_wait + 1e-9


@pytest.mark.parametrize(
    ("headers", "seconds"),
    [
        ({"retry-after": "120"}, 120),
        ({"retry-after": " 0.5 "}, 0.5),
        ({"retry-after": "-3"}, 0),
        ({"retry-after": "Fri, 31 Dec 1999 23:59:59 GMT"}, 0),
        ({"retry-after-ms": "250", "retry-after": "1"}, 0.25),
        ({"retry-after-ms": "soon", "retry-after": "1"}, 1),
        ({"retry-after": "nan"}, None),
        ({"retry-after": ""}, None),
        ({}, None),
    ],
)
def test_retry_after_is_read_in_seconds(headers, seconds):
    assert retry_after(headers) == seconds


def test_retry_after_may_be_a_date():
    assert 800 < retry_after({"retry-after": formatdate(time.time() + 900, usegmt=True)}) <= 900


@given(st.text())
def test_any_header_gives_a_wait_or_none(value):
    assert (retry_after({"retry-after": value}) or 0) >= 0
