"""Edits, deltas, undoing and restoring."""

from contextlib import closing, contextmanager
from functools import partial
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sqlalchemy import func, select

from cotext.api.errors import ConflictError, NotFoundError
from cotext.storage.database import Database
from cotext_terminology.store import edits, history, reverting, tables
from cotext_terminology.store.database import TermbaseDatabase
from cotext_terminology.store.importing import Import
from cotext_terminology.termbase import Concept, System, Term
from tests.postgres import database_url as database_url
from tests.postgres import postgres as postgres

NAMES = map("t{}".format, count())
IDS = st.sampled_from("abcdefgh")
WORDS = st.sampled_from(["Amt", "Büro", "Rat"])
STEPS = st.one_of(
    st.tuples(st.just("put"), IDS, WORDS),
    st.tuples(st.just("remove"), IDS),
    st.tuples(st.just("ignore"), WORDS, st.booleans()),
    st.tuples(st.just("import"), st.permutations("abcdefg")),
    st.tuples(st.just("restore"), st.integers(0, 20)),
    st.tuples(st.just("undo"), st.integers(0, 20)),
    st.tuples(st.just("undo"), st.just(-1)),
)


def concept(concept_id, word="Amt"):
    return Concept(concept_id, (Term(word, "de", (System.ST,)),))


@contextmanager
def opened(url):
    with closing(Database(url)) as database:
        termbases = TermbaseDatabase(database)
        termbases.migrate()
        yield database, termbases


@pytest.fixture(scope="module")
def termbases(tmp_path_factory):
    with opened(f"sqlite:///{tmp_path_factory.mktemp('history')}/cotext.db") as (_, termbases):
        yield termbases


def of_current(edit, *arguments):
    return lambda versions: edit(versions.in_use(), *arguments)


def state_of(termbase):
    """Words by concept id, and True for each ignored word."""
    return {each.id: each.terms[0].text for each in termbase.concepts} | dict.fromkeys(termbase.ignored, True)


def modelled(states, step):
    """The edit for a step, and the state that it must lead to: None where it must be refused."""
    now = states[-1]
    match step:
        case "put", concept_id, word:
            return of_current(edits.put_concept, concept(concept_id, word)), now | {concept_id: word}
        case "remove", concept_id:
            after = {key: value for key, value in now.items() if key != concept_id}
            return of_current(edits.remove_concept, concept_id), after if concept_id in now else None
        case "ignore", word, True:
            return of_current(edits.change_ignored, [word]), now | {word: True}
        case "ignore", word, False:
            return of_current(edits.change_ignored, [], [word]), {key: now[key] for key in now if key != word}
        case "import", ids:
            ignored = {key: True for key in now if now[key] is True}
            return Import(list(map(concept, ids)), ""), dict.fromkeys(ids, "Amt") | ignored
        case "restore", number:
            return partial(reverting.restore, version=number % len(states) + 1), states[number % len(states)]
        case "undo", number:
            index = number % len(states)
            return partial(reverting.undo, version=index + 1), undone(states, index) if index else None


def undone(states, index):
    before, after, now = states[index - 1], states[index], states[-1]
    changed = [key for key in before | after if before.get(key) != after.get(key)]
    if any(now.get(key) not in (before.get(key), after.get(key)) for key in changed):
        return None
    return {key: value for key, value in (now | {key: before.get(key) for key in changed}).items() if value}


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.tuples(STEPS, st.integers(0, 20)), min_size=5, max_size=15))
def test_edits_undoing_and_restoring_follow_a_model_and_every_version_reads_back(termbases, steps):
    name = next(NAMES)
    made = [termbases.change(name, Import(list(map(concept, "abcdef")), ""), "imported").termbase]
    for step, known in steps:
        states = list(map(state_of, made))
        edit, expected = modelled(states, step)
        try:
            saved = termbases.change(name, edit, "edited", made[known % len(made)])
        except (ConflictError, NotFoundError):
            assert expected is None or (step[0] == "undo" and expected == states[-1])
            continue
        assert state_of(saved.termbase) == expected
        if step == ("undo", -1):
            assert saved.termbase.concepts == made[-2].concepts
        made += [saved.termbase] if saved.changed else []
    for termbase in made:
        read = termbases.termbase(name, termbase.version)
        assert (read.concepts, read.ignored) == (termbase.concepts, termbase.ignored)


def test_a_deleted_concept_comes_back_in_its_place_after_other_edits(termbases):
    termbases.change("place", Import(list(map(concept, "abcd")), ""), "imported")
    termbases.change("place", of_current(edits.remove_concept, "b"), "edited")
    termbases.change("place", of_current(edits.put_concept, concept("e")), "edited")
    termbases.change("place", partial(reverting.undo, version=2), "undone")
    assert "".join(state_of(termbases.termbase("place", 4))) == "abcde"


def test_edits_are_deltas_in_bounded_chains_that_the_first_release_refuses_and_a_purge_erases(
    database_url, monkeypatch
):
    monkeypatch.setattr(history, "MAX_REPLAY_COST", 3.5 * history.DELTA_COST)
    columns = tables.versions.c
    rows = select(columns.format_version, func.length(columns.content)).order_by(columns.version)
    with opened(database_url) as (database, termbases):
        termbases.change("t", Import([concept(str(number**3)) for number in range(2000)], ""), "imported")
        for number in range(8):
            termbases.change("t", of_current(edits.put_concept, concept("1", f"Amt {number}")), "edited")
        with database.reading() as connection:
            formats, sizes = zip(*connection.execute(rows), strict=True)
        assert formats == (1, 2, 2, 2, 1, 2, 2, 2, 1)
        assert max(sizes[1:4]) < sizes[0] / 50
        known = termbases.termbase("t", 8)
        termbases.delete("t", purge=True)
        with database.reading() as connection:
            assert connection.execute(rows).all() == []
        with pytest.raises(NotFoundError):
            termbases.change("t", partial(reverting.restore, version=8), "restored", known)
