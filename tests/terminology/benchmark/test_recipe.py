import json
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from cotext.api.errors import InvalidInputError
from cotext.chat import ChatSettings
from cotext_terminology.commands.dataset import dataset
from cotext_terminology.evaluation.benchmark.folder import Benchmark
from cotext_terminology.evaluation.benchmark.recipe import BenchmarkInput, Recipe, make_benchmark
from cotext_terminology.evaluation.benchmark.splits import split_concepts
from cotext_terminology.formats.termbases.export import write_termbase
from cotext_terminology.termbase import GERMAN, ITALIAN, Concept, Term, Termbase
from tests.chat import completion, mock_chat
from tests.terminology.benchmark.termbase import CONCEPTS, concept, foreign

ALL_TRAINED = Recipe(test_share=0)


async def made(concepts=CONCEPTS, recipe=ALL_TRAINED, chat=None, folder=None, **inputs):
    settings = chat and ChatSettings(**chat.settings)
    return (await make_benchmark(BenchmarkInput("test", "", concepts, **inputs), recipe, settings, folder))[0]


def texts(benchmark, name, task="translation"):
    return {each.kind: each.text for each in benchmark.exemplars[task] if each.concept == name}


async def test_a_context_is_spoiled_in_ways_that_fill_the_scale():
    benchmark = await made(aligned=True)
    assert texts(benchmark, "sfratto").items() >= {
        ("authentic", "Die Zwangsräumung wird mit einem Brief angekündigt."),
        ("variant", "Die Wohnungsräumung wird mit einem Brief angekündigt."),
        ("obsolete", "Die Ausweisung wird mit einem Brief angekündigt."),
        ("foreign", "Die Delogierung wird mit einem Brief angekündigt."),
        ("untranslated", "Die sfratto wird mit einem Brief angekündigt."),
        ("term_list", "Zwangsräumung"),
    }
    assert texts(benchmark, "scuola")["wrong_sense"] == "Der Verwahrer öffnet jeden Morgen die Klassen."
    assert texts(benchmark, "giunta")["foreign"].startswith("Der Regierungsrat genehmigt")
    assert {each.score for each in benchmark.exemplars["translation"]} == {0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.9, 1}
    assert not {"unrelated", "truncated"} & {each.kind for each in benchmark.exemplars["drafting"]}


async def test_contexts_are_not_taken_for_translations_unless_told():
    benchmark = await made()
    assert not benchmark.exemplars["translation"]
    assert "foreign" in texts(benchmark, "sfratto", "drafting")


@pytest.mark.parametrize(
    ("own", "foreigns"),
    [
        ("Die Delogierung droht.", ()),
        ("Die Zwangsräumung heißt dort Delogierung.", ()),
        ("Der Mieter zieht aus.", ("In Wien gibt es keine Zwangsräumung im Winter.",)),
    ],
)
async def test_a_context_that_illustrates_a_foreign_term_is_no_positive(own, foreigns):
    entry = concept("sfratto", "sfratto", "Lo sfratto.", "Zwangsräumung", own, foreign("Delogierung", *foreigns))
    with pytest.raises(InvalidInputError, match="none with its concept"):
        await made((entry,))


async def test_parallels_give_sources_and_a_second_translation_is_the_reference():
    source, right = "Lo sfratto è sospeso.", {"Die Zwangsräumung ruht.", "Die Zwangsräumung ist ausgesetzt."}
    benchmark = await made(parallels=[(text, source) for text in [*right, "Die Delogierung ruht."]])
    [authentic] = [each for each in benchmark.exemplars["translation"] if each.kind == "authentic"]
    assert (authentic.source, {authentic.text, authentic.reference}) == (source, right)
    assert source[authentic.source_term.start : authentic.source_term.end] == "sfratto"


async def test_the_seed_decides_the_benchmark_and_the_order_of_the_termbase_does_not():
    concepts = BenchmarkInput.starter().concepts[:60]
    first, turned = [await made(each, Recipe(seed=1), aligned=True) for each in (concepts, concepts[::-1])]
    assert first.exemplars == turned.exemplars
    assert (await made(concepts, Recipe(seed=2))).manifest.test_concepts != first.manifest.test_concepts
    trained = " ".join(each.text for each in first.exemplars_of("drafting", "train") if each.kind == "authentic")
    tested = [each for each in first.exemplars_of("drafting", "test") if each.kind == "authentic"]
    assert len(tested) > 10
    assert not [each for each in tested if f" {each.text[each.term.start : each.term.end]} " in trained]


@given(st.lists(st.tuples(st.sampled_from("abcdefghij"), st.sampled_from("klmnopqrst")), max_size=12), st.integers())
def test_no_term_lies_in_both_splits(pairs, seed):
    concepts = [Concept(str(n), (Term(it, ITALIAN), Term(de, GERMAN))) for n, (it, de) in enumerate(pairs)]
    splits = split_concepts(concepts, 0.5, seed)
    places = {(term, splits[each.id]) for each in concepts for term in each.terms}
    assert len(places) == len({term for term, _ in places})
    assert list(splits.values()).count("test") <= round(len(concepts) / 2)


def write_and_translate(body):
    request = json.loads(body["messages"][-1]["content"])
    if "term" in request:
        return f"„Nach dem Gesetz ist die **{request['term']}** im Winter nicht erlaubt.“"
    return f"Per la legge lo {request['italian_term']} non è ammesso ({len(request['sentence'])})."


async def test_a_chat_model_adds_contexts_and_parallels_and_is_asked_only_once(tmp_path):
    with mock_chat(write_and_translate) as chat:
        first = await made(CONCEPTS[1:2], chat=chat, folder=tmp_path)
        assert len(chat.requests) == 3
        chat.reset(respond=lambda _: "Etwas anderes.")
        assert await made(CONCEPTS[1:2], chat=chat, folder=tmp_path) == first
        assert not chat.requests
    authentic = {each.origin: each for each in first.exemplars["translation"] if each.kind == "authentic"}
    assert authentic["generated"].text == "Nach dem Gesetz ist die Zwangsräumung im Winter nicht erlaubt."
    assert authentic["termbase"].source_by_chat
    assert "lo sfratto" in authentic["termbase"].source


@pytest.mark.parametrize(
    "reply",
    [
        "Nach dem Gesetz ist die Delogierung im Winter nicht erlaubt.",
        "Per la legge lo sgombero non è ammesso in inverno.",
        "Zwangsräumung",
        "sfratto",
        "Hier ist der Satz:\nDie Zwangsräumung ist im Winter nicht erlaubt.",
        completion("Nach dem Gesetz ist die Zwangsräumung im Winter nicht", "length"),
    ],
)
async def test_a_reply_that_the_matcher_does_not_confirm_is_dropped(tmp_path, reply):
    with mock_chat(lambda _: reply) as chat:
        assert (await made(CONCEPTS[1:2], chat=chat, folder=tmp_path)).exemplars == (
            await made(CONCEPTS[1:2])
        ).exemplars


async def test_a_benchmark_is_read_as_it_was_written(tmp_path):
    benchmark = await made(aligned=True, recipe=Recipe(test_share=0.5))
    benchmark.write(tmp_path)
    read = Benchmark.read(tmp_path)
    assert (read.manifest, read.exemplars) == (benchmark.manifest, benchmark.exemplars)
    assert [each.id for each in read.concepts_of("test")] == [each.id for each in benchmark.concepts_of("test")] != []
    Benchmark(replace(benchmark.manifest, format=2), CONCEPTS, {}).write(tmp_path)
    with pytest.raises(InvalidInputError, match="later cotext"):
        Benchmark.read(tmp_path)


def test_a_termbase_in_the_output_folder_is_not_replaced(tmp_path):
    (tmp_path / "termbase.tbx").write_text("Mine")
    result = CliRunner().invoke(dataset, ["starter", "-o", str(tmp_path)])
    assert "would be replaced" in str(result.exception)
    assert (tmp_path / "termbase.tbx").read_text() == "Mine"


def test_a_benchmark_of_format_1_opens():
    benchmark = Benchmark.read(Path(__file__).with_name("format_1"))
    assert texts(benchmark, "sfratto")["foreign"] == "Die Delogierung wird mit einem Brief angekündigt."
    assert [each.id for each in benchmark.concepts_of("train")] == ["sfratto"]


@pytest.mark.parametrize(
    ("options", "is_sent"),
    [
        ([], False),
        (["--no-chat"], False),
        (["--generate", "0"], False),
        (["--chat"], True),
        (["--generate", "1"], True),
    ],
)
def test_the_termbase_goes_to_a_configured_chat_endpoint_only_when_asked(tmp_path, options, is_sent):
    (tmp_path / "terms.tbx").write_bytes(write_termbase(Termbase("terms", 1, CONCEPTS), "tbx"))
    arguments = [str(tmp_path / "terms.tbx"), "-o", str(tmp_path / "benchmark"), *options]
    with mock_chat(lambda _: "Das weiß ich nicht.") as chat:
        result = CliRunner().invoke(dataset, arguments, env={"COTEXT_CHAT_URL": chat.url, "COTEXT_CHAT_MODEL": "mock"})
        assert result.exit_code == 0, result.output
        assert bool(chat.requests) == is_sent
