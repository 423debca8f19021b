"""From a termbase to a served metric, as a user goes, with a tiny encoder."""

import json
import shutil
from statistics import fmean

import pytest

from cotext_terminology.commands.evaluate import metric_figures
from cotext_terminology.evaluation.benchmark.folder import Benchmark
from cotext_terminology.evaluation.benchmark.recipe import BenchmarkInput, Recipe, make_benchmark
from cotext_terminology.formats.termbases.export import write_termbase
from cotext_terminology.service import TerminologySettings
from cotext_terminology.store.starter import read_starter
from cotext_terminology.termbase import Termbase
from tests.servers import cotext, started
from tests.terminology.tiny_encoder import save_tiny_encoder

CONCEPTS = tuple(concept for concept in read_starter().concepts if "provincial government" in concept.domains)


def succeeds(*arguments, **settings):
    done = cotext(*arguments, **settings)
    assert done.returncode == 0, done.stderr
    return done


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("metric")
    (folder / "terms.tbx").write_bytes(write_termbase(Termbase("terms", 1, CONCEPTS), "tbx"))
    succeeds("dataset", "terminology", folder / "terms.tbx", "--aligned", "-o", folder / "benchmark")
    return folder


@pytest.fixture(scope="module")
def training(folder):
    options = "--encoder", save_tiny_encoder(folder / "tiny"), "--epochs", 5, "--rate", 0.01, "--json"
    done = succeeds("train", "terminology", folder / "benchmark", "-o", folder / "trained", *options)
    shutil.move(folder / "trained", folder / "model")  # A model is served wherever it is copied.
    return done


@pytest.fixture(scope="module")
def score(folder, training):
    with started("run", "terminology", terminology_metric=folder / "model") as server:
        yield lambda *segments: server.http.post("/v1/terminology/metric", json={"segments": segments}).json()


def test_training_shows_progress_and_ends_in_onnx_and_a_card_with_scores(folder, training):
    assert "Contrastive metric: 1 of" in training.stderr
    assert list((folder / "model").glob("encoder/*/fp32.onnx"))
    card = (folder / "model" / "README.md").read_text()
    assert "Authentic above foreign, given source" in card
    assert str(folder) not in card
    figures = {(each["given"], each["rival"]): each["scorers"] for each in json.loads(training.stdout)}
    assert figures["source", "foreign"].keys() >= {"score", "contrastive", "regression", "untuned encoder", "chrF"}
    assert figures["source", "foreign"]["untrained score"]["value"] == 1
    assert figures["source", "term_list"]["regression"]["value"] > 0.8


def test_the_served_model_prefers_the_terms_that_it_was_taught(folder, score):
    exemplars = [json.loads(line) for line in (folder / "benchmark" / "translation.jsonl").read_text().splitlines()]
    taught = [each for each in exemplars if each["split"] == "train"]
    results = score(*({"text": each["text"], "source": each["source"]} for each in taught))["results"]
    scored = [each | result["parts"] for each, result in zip(taught, results, strict=True)]
    authentic = {each["item"]: each for each in scored if each["kind"] == "authentic"}

    def share_below_authentic(part, *kinds):
        return fmean(each[part] < authentic[each["item"]][part] for each in scored if each["kind"] in kinds)

    assert share_below_authentic("contrastive", "foreign", "obsolete") > 0.6
    assert share_below_authentic("regression", "off_topic", "term_list") > 0.6


def test_each_learned_part_is_given_where_it_has_something_to_go_by(score):
    text, source = "Der Landtag tagt.", "Il Consiglio provinciale si riunisce."
    anchors = {"source": source}, {"reference": text}, {}, {"text": " ", "source": source}, {"text": "\u200b"}
    answer = score(*({"text": text} | each for each in anchors))
    sourced, referenced, draft, blank, invisible = (result["parts"] for result in answer["results"])
    assert all(0 < part <= 1 for part in sourced.values())
    assert [name for name in referenced if referenced[name] is None] == ["regression"]
    assert [name for name in draft if draft[name] is None] == ["similarity", "regression"]
    assert set(blank.values()) == {0}
    assert set(invisible.values()) == {None}
    assert answer["model"]["names"][-1] == "model"


def test_a_long_text_is_read_to_its_end_whatever_else_is_in_the_request(score):
    text = "Der Landtag tagt heute in Bozen. " * 40
    same, changed = ({"text": text + end, "reference": text} for end in ("", "Xylophon, Quark, Jux."))
    parts = [result["parts"]["contrastive"] for result in score(same, changed)["results"]]
    assert parts[0] > parts[1] == pytest.approx(score(changed)["results"][0]["parts"]["contrastive"], abs=1e-4)


async def test_a_model_is_not_scored_on_concepts_that_it_was_trained_on(folder, training):
    all_tested, _ = await make_benchmark(BenchmarkInput("", "", CONCEPTS), Recipe(test_share=1), None, folder)
    found = await metric_figures(all_tested, TerminologySettings(terminology_metric=folder / "model"))
    held_out = Benchmark.read(folder / "benchmark").exemplars_of("drafting", "test")
    assert {figure.rival: figure.concepts for figure in found} == {
        kind: len({each.concept for each in held_out if each.kind == kind}) for kind in ("foreign", "obsolete")
    }
