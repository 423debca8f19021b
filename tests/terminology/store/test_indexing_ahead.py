import asyncio

import pytest

from cotext_terminology.store.starter import STARTER
from tests.terminology.store.test_memory import MEMORY, concepts
from tests.terminology.store.test_store import replica


class Indexer(asyncio.Queue):
    """Queues what it is asked for, and is not `finished` until a test says so."""

    def __init__(self):
        super().__init__()
        self.finished = asyncio.get_running_loop().create_future()

    def __call__(self, termbase):
        self.put_nowait((termbase.name, termbase.version))
        return self.finished

    async def next(self):
        return await asyncio.wait_for(self.get(), 60)


@pytest.fixture
def url(tmp_path):
    return f"sqlite:///{tmp_path}/cotext.db"


@pytest.fixture
async def indexer():
    return Indexer()


@pytest.fixture
async def store(url, indexer):
    async with replica(url, [indexer], termbase_memory_bytes=MEMORY) as opened:
        await opened.delete(STARTER)  # It would fill this little memory.
        yield opened


async def test_an_import_and_a_restore_are_indexed_before_any_check_and_an_edit_is_not(store, indexer):
    indexer.finished.set_result(None)
    await store.save("t", concepts(0.1))
    await store.change_ignored("t", add=["Amt"])
    await store.restore("t", 1)
    assert [await indexer.next(), await indexer.next()] == [("t", 1), ("t", 3)]


async def test_versions_that_were_replaced_while_they_waited_are_not_indexed(store, indexer):
    for term in ("Amt", "Büro", "Stelle"):
        await store.save("t", concepts(0.1, term))
    assert (await indexer.next(), indexer.empty()) == (("t", 1), True)
    indexer.finished.set_result(None)
    assert await indexer.next() == ("t", 3)


async def test_another_replicas_import_is_indexed_where_the_termbase_is_loaded(store, indexer, url):
    async with replica(url) as other:
        await other.save("t", concepts(0.1))
        await store.get("t")
        await other.save("t", concepts(0.1, "Büro"))
    assert await indexer.next() == ("t", 2)


async def test_what_does_not_fit_is_left_to_the_first_check(store, indexer):
    indexer.finished.set_result(None)
    await store.save("t", concepts(0.6))
    await store.save("beside", concepts(0.6))
    await store.save("t", concepts(1.5))
    await store.save("t", concepts(0.1))
    assert [await indexer.next(), await indexer.next()] == [("t", 1), ("t", 3)]


async def test_a_termbase_is_in_use_until_it_is_indexed(store, indexer):
    for name in "ab":
        await store.save(name, concepts(0.6))
    waiting = asyncio.create_task(store.get("b"))
    for _ in range(5):
        await store.termbases()
    assert not waiting.done()
    indexer.finished.set_result(None)
    assert (await asyncio.wait_for(waiting, 60)).name == "b"
