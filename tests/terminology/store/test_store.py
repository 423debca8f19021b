import asyncio
import sqlite3
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import update

from cotext.api.errors import ConflictError, InvalidInputError, NotFoundError, UnavailableError
from cotext.storage.database import Database
from cotext_terminology.service import TerminologySettings
from cotext_terminology.store import tables
from cotext_terminology.store.database import TermbaseDatabase
from cotext_terminology.store.edits import change_ignored, remove_concept
from cotext_terminology.store.importing import Import
from cotext_terminology.store.reverting import restore
from cotext_terminology.store.store import TermbaseStore
from cotext_terminology.termbase import Concept, Definition, Note, Status, System, Term, Termbase
from tests.postgres import database_url as database_url
from tests.postgres import postgres as postgres


def concepts(word):
    return (Concept("1", (Term(word, "de", (System.ST,)),)),)


def replica(url, indexers=(), **settings):
    return TermbaseStore.open(TerminologySettings(database_url=url, termbase_poll_seconds=0.02, **settings), indexers)


async def word(store, name="t"):
    try:
        return (await store.get(name)).concepts[0].terms[0].text
    except NotFoundError:
        return None


async def wait_for_word(store, expected):
    """The limit only keeps a broken test from hanging."""
    async with asyncio.timeout(60):
        while await word(store) != expected:  # noqa: ASYNC110
            await asyncio.sleep(0.01)


@pytest.fixture
async def store(database_url):
    async with replica(database_url) as opened:
        yield opened


async def test_a_termbase_is_one_object_until_it_is_replaced(store):
    await store.save("t", concepts("Amt"))
    first = await store.get("t")
    await store.save("other", concepts("Büro"))
    assert await store.get("t") is first
    await store.save("t", concepts("Behörde"))
    assert ((await store.get("t")).version, await word(store)) == (2, "Behörde")


async def test_an_earlier_version_comes_back_under_a_new_number(store):
    await store.save("t", concepts("Amt"), "first")
    await store.save("t", concepts("Büro"))
    await store.restore("t", 1)
    assert (await word(store), (await store.get("t")).description) == ("Amt", "first")
    history = [(one.version, one.origin, one.restored_from, one.current) for one in await store.versions("t")]
    assert history == [(3, "restored", 1, True), (2, "imported", None, False), (1, "imported", None, False)]


async def test_a_deleted_termbase_can_be_restored(store):
    await store.save("t", concepts("Amt"))
    await store.delete("t")
    assert (await word(store), (await store.termbases()).deleted) == (None, ["t"])
    await store.restore("t", 1)
    assert (await word(store), (await store.termbases()).deleted) == ("Amt", [])


async def test_purging_erases_the_versions_but_their_numbers_are_not_used_again(store):
    await store.save("t", concepts("Amt"))
    await store.delete("t")
    await store.delete("t", purge=True)
    with pytest.raises(NotFoundError):
        await store.restore("t", 1)
    assert (await store.termbases()).deleted == []
    assert (await store.save("t", concepts("Büro"))).version == 2


async def test_what_does_not_exist_is_not_found_and_leaves_no_trace(store):
    for name in ["t", "nul\0", "\ud800", "'; DROP TABLE termbases; --"]:
        for attempt in [store.get, store.describe, store.versions, store.delete]:
            with pytest.raises(NotFoundError):
                await attempt(name)
    with pytest.raises(NotFoundError):
        await store.restore("starter", 10**30)
    with pytest.raises(InvalidInputError, match="cannot be a name"):
        await store.save("a b", concepts("Amt"))
    assert (await store.save("t", concepts("Amt"))).version == 1


async def test_another_replica_sees_every_change(store, database_url):
    async with replica(database_url) as other:
        await store.save("t", concepts("Amt"))
        assert await word(other) == "Amt"
        await store.save("t", concepts("Büro"))
        await wait_for_word(other, "Büro")
        await store.delete("t")
        await wait_for_word(other, None)
        await store.restore("t", 1)
        await wait_for_word(other, "Amt")


async def test_racing_imports_are_all_kept_and_replicas_agree_on_the_last(store, database_url):
    words = [f"Amt {number}" for number in range(8)]
    async with replica(database_url) as other:
        saved = await asyncio.gather(*((store, other)[n % 2].save("t", concepts(w), w) for n, w in enumerate(words)))
        assert sorted(one.version for one in saved) == [1, 2, 3, 4, 5, 6, 7, 8]
        assert [(await store.get_version("t", one.version)).concepts for one in saved] == list(map(concepts, words))
        last = next(one.description for one in saved if one.version == 8)
        await wait_for_word(store, last)
        await wait_for_word(other, last)


async def test_a_termbase_that_left_the_memory_is_loaded_again(database_url):
    async with replica(database_url, termbases_in_memory=1) as store:
        await store.save("t", concepts("Amt"))
        first = await store.get("t")
        await store.get("starter")
        assert await store.get("t") is not first
        assert await word(store) == "Amt"


async def test_checks_go_on_while_the_database_is_down(postgres):
    url = postgres.new_database()
    async with replica(url) as store, replica(url) as other:
        await store.save("t", concepts("Amt"))
        with postgres.down():
            for attempt in [store.save("t", concepts("Büro")), store.get("unseen"), store.termbases()]:
                with pytest.raises(UnavailableError):
                    await attempt
            assert await word(store) == "Amt"
            assert (await store.get("starter")).version == 1
        await other.save("t", concepts("Büro"))
        await wait_for_word(store, "Büro")


async def test_an_outage_brings_back_no_version_that_was_replaced_while_nobody_checked(postgres):
    url = postgres.new_database()
    async with replica(url) as store, replica(url) as other, asyncio.timeout(60):
        await store.save("t", concepts("Amt"))
        await other.save("t", concepts("Büro"))
        while store._loaded["t"].version == 1:  # noqa: ASYNC110 (asking would load it)
            await asyncio.sleep(0.01)
        with postgres.down():
            assert await word(store) == "Büro"


async def test_a_replaced_or_deleted_starter_stays_so_and_can_always_be_restored(database_url):
    async with replica(database_url) as store:
        shipped = await store.get("starter")
        await store.save("starter", concepts("Amt"))
    async with replica(database_url) as store:
        assert await word(store, "starter") == "Amt"
        await store.delete("starter", purge=True)
    async with replica(database_url) as store:
        assert await word(store, "starter") is None
        await store.restore("starter", 1)
        assert (await store.get("starter")).concepts == shipped.concepts


def test_a_new_edition_replaces_only_an_untouched_starter(database_url):
    first, second, third, own = (
        Termbase("starter", 1, concepts(text), text) for text in ["first", "second", "third", "own"]
    )
    with closing(Database(database_url)) as database:
        termbases = TermbaseDatabase(database)
        termbases.migrate()
        for edition in [first, first, second, first]:
            termbases.add_shipped(edition)
        termbases.change("starter", Import(own.concepts, "own"), "imported")
        termbases.add_shipped(third)
        assert [one.description for one in termbases.versions("starter")] == ["third", "own", "second", "first"]
        assert termbases.describe("starter").description == "own"


def test_a_new_edition_leaves_a_deleted_starter_deleted_and_can_be_restored(database_url):
    first, second = (Termbase("starter", 1, concepts(text), text) for text in ["first", "second"])
    with closing(Database(database_url)) as database:
        termbases = TermbaseDatabase(database)
        termbases.migrate()
        termbases.add_shipped(first)
        termbases.delete("starter", purge=True)
        termbases.add_shipped(second)
        assert termbases.current_versions() == {}
        assert termbases.change("starter", partial(restore, version=2), "restored").version.description == "second"


def test_a_new_edition_leaves_an_edited_starter_and_takes_over_its_ignored_list_when_restored(database_url):
    first, second = (Termbase("starter", 1, concepts(text)) for text in ["first", "second"])
    with closing(Database(database_url)) as database:
        termbases = TermbaseDatabase(database)
        termbases.migrate()
        termbases.add_shipped(first)
        termbases.change("starter", lambda history: change_ignored(history.in_use(), ["Amt"]), "edited")
        termbases.add_shipped(second)
        assert termbases.current_versions() == {"starter": 2}
        restored = [termbases.change("starter", partial(restore, version=each), "restored") for each in (3, 1)]
        states = [(each.termbase.concepts, each.termbase.ignored) for each in restored]
        assert states == [(second.concepts, ("Amt",)), (first.concepts, ())]


async def test_the_migrations_make_the_tables_that_the_code_expects(store, database_url):
    with closing(Database(database_url)) as database, database.reading() as connection:
        context = MigrationContext.configure(connection, opts={"version_table": "terminology_schema"})
        assert compare_metadata(context, tables.metadata) == []


async def test_a_later_releases_format_is_refused_and_not_misread(store, database_url):
    await store.save("t", concepts("Amt"))
    await store.save("t", concepts("Büro"))
    with closing(Database(database_url)) as database, database.writing() as connection:
        connection.execute(update(tables.versions).values(format_version=3))
    with pytest.raises(UnavailableError, match="later release"):
        await store.get_version("t", 1)


async def test_a_database_of_the_first_release_opens_whole(tmp_path):
    """The dump was made by the first release. Never make it again: add one for each new format."""
    with closing(sqlite3.connect(tmp_path / "cotext.db")) as connection:
        connection.executescript(Path(__file__).with_name("format_1.sql").read_text(encoding="utf-8"))
    async with replica(f"sqlite:///{tmp_path}/cotext.db") as store:
        termbase = await store.get("office")
        assert (termbase.version, termbase.description) == (3, "Ämter")
        assert termbase.concepts == FIRST_RELEASE
        assert (await store.get_version("office", 2)).concepts == concepts("Büro")
        assert (await store.describe("office")).by_system == dict.fromkeys(
            ["ST", "AT", "DE", "CH", "EU", "INT", "OTHER"], 1
        )
        assert (await store.termbases()).deleted == ["gone"]
        edited = await store.change("office", lambda history: remove_concept(history.in_use(), "2"))
        assert (edited.version.changes.previous_version, edited.termbase.concepts) == (3, FIRST_RELEASE[:1])
        with pytest.raises(ConflictError, match="Restore a version"):
            await store.undo("office", 3)
    async with replica(f"sqlite:///{tmp_path}/cotext.db") as store:
        await store.undo("office", 4)
        assert (await store.get("office")).concepts == FIRST_RELEASE


FIRST_RELEASE = (
    Concept(
        "amt-1",
        (
            Term("Amt", "de", tuple(System), Status.STANDARDISED, "Südtirol genormt", ("Das Amt prüft.",)),
            Term("uff.", "it", abbreviation=True, part_of_speech="noun", gender="masculine", notes=(Note("a", "b"),)),
        ),
        domains=("administration",),
        definitions=(Definition("An office."), Definition("Eine Dienststelle.", "de")),
        notes=(Note("source", "Art. 1"),),
    ),
    Concept(
        "2",
        tuple(
            Term(status, "en", status=Status(status))
            for status in ["recommended", "preferred", "admitted", "proposed", "obsolete", "deprecated"]
        ),
    ),
)
