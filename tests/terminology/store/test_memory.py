import asyncio
import gc
import tracemalloc
import weakref
from threading import Event

import pytest

from cotext.api.errors import TooLargeError
from cotext_terminology.formats.termbases.reading import read_termbase
from cotext_terminology.matching.index import TermIndex
from cotext_terminology.store.edits import remove_concept
from cotext_terminology.store.memory import estimated_size
from cotext_terminology.termbase import Concept, Definition, System, Term
from tests.abandoned import stops
from tests.benchmarks.termbase_import import generate_multiterm
from tests.terminology.store.test_store import replica

MEMORY = 2_000_000


def concepts(share, word="Amt"):
    """Ten concepts that take this share of the memory, at two bytes for each character."""
    definition = Definition("x" * int(share * MEMORY / 20))
    return [Concept(str(number), (Term(word, "de", (System.ST,)),), (), (definition,)) for number in range(10)]


@pytest.fixture
async def store(tmp_path):
    async with replica(f"sqlite:///{tmp_path}/cotext.db", termbase_memory_bytes=MEMORY) as opened:
        yield opened


async def loaded(store, name):
    return weakref.ref(await store.get(name))


async def test_large_termbases_leave_the_memory_by_size_and_small_ones_stay(store):
    for name, share in {"small": 0.001, "a": 0.4, "b": 0.4, "c": 0.4}.items():
        await store.save(name, concepts(share))
    small, a, b, c = [await loaded(store, name) for name in ("small", "a", "b", "c")]
    await store.termbases()
    assert [each() is not None for each in (small, a, b, c)] == [True, False, True, True]


async def test_an_import_does_not_displace_a_termbase_in_use(store):
    await store.save("used", concepts(0.7))
    used = await store.get("used")
    await store.save("new", concepts(0.7))
    assert await store.get("used") is used


async def test_a_termbase_larger_than_the_memory_stays_loaded_and_one_over_twice_that_is_refused(store):
    await store.save("t", concepts(1.5))
    termbase = await store.get("t")
    with pytest.raises(TooLargeError, match="COTEXT_TERMBASE_MEMORY_BYTES"):
        await store.save("t", concepts(2.5))
    assert await store.latest("t") is termbase


async def test_a_new_import_lets_go_of_the_index_before_it_and_an_unchanged_one_shares_it(store):
    await store.save("t", concepts(0.1))
    first = await store.get("t")
    await store.save("t", concepts(0.1))
    same = await store.get("t")
    assert same.lineage is first.lineage
    assert same.concepts[0] is first.concepts[0]
    await store.save("t", concepts(0.1, "Büro"))
    assert (await store.get("t")).lineage is not first.lineage


async def test_an_edit_keeps_the_size_up_to_date(store):
    await store.save("t", concepts(0.1))
    before = await store.get("t")
    after = (await store.change("t", lambda history: remove_concept(history.in_use(), "3"))).termbase
    assert after.size == 0.9 * before.size


def test_the_estimate_is_near_what_a_termbase_and_its_index_take():
    content = generate_multiterm(100)
    TermIndex(read_termbase(content).termbase("fills the caches"))
    tracemalloc.start()
    termbase = read_termbase(content).termbase("t")
    index = TermIndex(termbase)
    gc.collect()
    taken, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert estimated_size(index.concepts.values()) == pytest.approx(taken, rel=0.3)


@pytest.mark.parametrize("content", [generate_multiterm(1), b"it,de\nufficio,Amt\n"], ids=["xml", "table"])
def test_an_abandoned_file_is_not_read_on(content):
    assert stops(read_termbase, content)


@pytest.mark.parametrize("other", ["using", "exporting"])
async def test_termbases_that_do_not_fit_together_are_used_in_turn(store, other):
    def use(name):
        return store.using(name) if other == "using" else store.exporting(name, 1)

    async def enter(name):
        async with use(name):
            order.append(name)

    order = []
    for name, share in {"a": 0.6, "b": 0.6, "small": 0.001}.items():
        await store.save(name, concepts(share))
    async with use("a"):
        waiting = asyncio.create_task(enter("b"))
        for _ in range(5):
            await enter("small")
            await store.termbases()
        order.append("a")
    await waiting
    assert order == [*["small"] * 5, "a", "b"]


async def test_a_termbase_in_use_stays_and_a_later_used_one_makes_room(store):
    for name in "abc":
        await store.save(name, concepts(0.4))
    async with store.using("a") as a:
        b = await loaded(store, "b")
        await store.get("c")
        assert b() is None
        assert await store.get("a") is a


async def test_a_load_goes_on_when_its_request_is_cancelled(store, monkeypatch):
    begun, cancelled, read, versions = Event(), Event(), store._database.termbase, []

    def read_slowly(name, version, known):
        versions.append(version)
        begun.set()
        cancelled.wait(60)
        return read(name, version, known)

    for name in "ab":
        await store.save(name, concepts(0.6))
    monkeypatch.setattr(store._database, "termbase", read_slowly)
    request = asyncio.create_task(store.get("b"))
    await asyncio.to_thread(begun.wait, 60)
    request.cancel()
    await asyncio.wait([request])
    cancelled.set()
    assert (len((await store.get("b")).concepts), versions) == (10, [1])


async def test_an_edit_does_not_wait_for_an_export(store):
    await store.save("t", concepts(0.6))
    async with asyncio.timeout(60), store.exporting("t", None):
        assert (await store.change_ignored("t", add=["Amt"])).termbase.version == 2


async def test_a_change_whose_request_is_cancelled_stores_nothing(store):
    begun, cancelled = Event(), Event()

    def edit(history):
        begun.set()
        cancelled.wait(60)
        return remove_concept(history.in_use(), "3")

    await store.save("t", concepts(0.1))
    change = asyncio.create_task(store.change("t", edit))
    await asyncio.to_thread(begun.wait, 60)
    change.cancel()
    await asyncio.wait([change])
    cancelled.set()
    after = (await store.change("t", lambda history: remove_concept(history.in_use(), "4"))).termbase
    assert (after.version, len(after.concepts)) == (2, 9)
