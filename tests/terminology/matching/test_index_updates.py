import gc
import weakref

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from cotext_terminology.matching.index import Matcher, TermIndex
from cotext_terminology.termbase import Concept, System, Term, Termbase
from tests.terminology.glossary import TERMBASE

RELATED = [Term(text, "de", (System.AT,)) for text in ["Gemeinden", "Gemeinderäte", "Anwältin", "lebenslange Haft"]]
TERMS = [*RELATED, *(term for concept in TERMBASE.concepts for term in concept.terms)]
TEXT = ". ".join(f"{term.text}, Orts{term.text.lower()}" for term in TERMS)
EDITS = st.tuples(
    st.integers(0, len(TERMBASE.concepts)), st.booleans(), st.lists(st.sampled_from(TERMS), max_size=3, unique=True)
)


def shape(node):
    return node.entries, {edge: shape(child) for edge, child in node.children.items()}


def contents(index):
    matcher = Matcher(index)
    found = [(each.start, each.end, each.part, each.entries) for scan in (matcher.in_text, matcher.in_source)
             for matches in scan(TEXT) for each in matches]  # fmt: skip
    assert all(entry.concept is index.concepts[entry.concept.id] for *_, entries in found for entry in entries)
    tries = [(shape(trie.root), trie.words) for trie in index.tries.values()]
    return found, tries, list(index.concepts.items()), index.common_faults


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.lists(EDITS, min_size=2, max_size=6))
def test_an_updated_index_equals_a_rebuilt_one_and_leaves_the_earlier_one_as_it_was(edits):
    concepts = list(TERMBASE.concepts)
    first = index = TermIndex(TERMBASE)
    before = contents(first)
    for number, (place, is_new, terms) in enumerate(edits):
        old = [] if is_new else concepts[place : place + 1]
        concepts[place : place + len(old)] = [Concept(old[0].id if old else str(number), tuple(terms))] if terms else []
        # A replica that reads a whole copy gets equal concepts, and not the same ones.
        termbase = Termbase("t", number, tuple(map(replace, concepts)))
        index = TermIndex(termbase, index)
    assert index.lineage is first.lineage
    assert contents(index) == contents(TermIndex(termbase))
    assert contents(first) == before


def test_reordered_concepts_are_filed_anew():
    termbase = replace(TERMBASE, concepts=TERMBASE.concepts[::-1])
    assert contents(TermIndex(termbase, TermIndex(TERMBASE))) == contents(TermIndex(termbase))


def test_a_replaced_index_is_freed_without_a_garbage_collection():
    index = TermIndex(TERMBASE)
    contents(index)
    parts = list(map(weakref.ref, [index, index.compounds, *index.tries.values()]))
    gc.disable()
    try:
        index = TermIndex(replace(TERMBASE, concepts=TERMBASE.concepts[1:]), index)
        assert [part() for part in parts] == [None] * 4
    finally:
        gc.enable()


async def test_the_checker_updates_the_index_of_a_version_that_is_gone(checker):
    termbase = Termbase("t", 1, TERMBASE.concepts)
    lineage = (await checker.index(termbase)).lineage
    termbase = replace(termbase, version=2, concepts=termbase.concepts[1:])
    updated = await checker.index(termbase)
    assert (updated.lineage, updated.version, "consiglio" in updated.concepts) == (lineage, 2, False)
