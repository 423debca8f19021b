import asyncio
from itertools import count
from types import SimpleNamespace

import pytest

from cotext.runtime.capacity import Capacity


async def holders_in_turn(capacity, *claims):
    """The positions of those who hold it together, as each group leaves. A claim is a size, with a key or without."""
    holding, groups = {}, []

    async def hold(position, *claim):
        async with capacity.hold(*claim):
            holding[position] = asyncio.current_task()
            await asyncio.Future()

    waiting = {asyncio.create_task(hold(position, *claim)) for position, claim in enumerate(claims)}
    while waiting:
        for _ in range(3):
            await asyncio.sleep(0)
        groups.append(sorted(holding))
        left = [holding.pop(position) for position in groups[-1]]
        assert left
        for task in left:
            task.cancel()
        waiting.difference_update(left)
    return groups


@pytest.mark.parametrize(
    ("claims", "groups"),
    [
        pytest.param([[60], [60], [40]], [[0, 2], [1]], id="a smaller one passes"),
        pytest.param([[100], [90], [20]], [[0], [2], [1]], id="also while both wait"),
        pytest.param([[500], [500], [1]], [[0, 2], [1]], id="too large and negligible"),
        pytest.param([[60, "a"], [60, "a"], [60, "b"], [60, "a"], [60, "b"]], [[0, 1], [2, 4], [3]], id="keys"),
    ],
)
async def test_holders_stay_within_the_limit(claims, groups):
    assert await holders_in_turn(Capacity(100), *claims) == groups


async def test_none_passes_one_who_has_waited_long(monkeypatch):
    monkeypatch.setattr("cotext.runtime.capacity.time", SimpleNamespace(monotonic=count(step=10).__next__))
    assert await holders_in_turn(Capacity(100), [60], [60], [40]) == [[0], [1, 2]]


async def test_one_who_gives_up_waiting_keeps_nobody_out():
    capacity = Capacity(100)
    async with capacity.hold(60, "first"):
        with pytest.raises(TimeoutError):
            async with asyncio.timeout(0), capacity.hold(60):
                pass
        async with asyncio.timeout(60), capacity.hold(40, "third"):
            assert capacity.held == {"first": 60, "third": 40}
