import signal

import numpy as np
import pytest

from cotext.api.errors import InvalidInputError
from cotext.settings import Settings
from cotext.training.loop import Schedule
from cotext_terminology.evaluation.benchmark.recipe import BenchmarkInput, Recipe, make_benchmark
from cotext_terminology.metric.heads import Description, Heads
from cotext_terminology.training import contrastive
from cotext_terminology.training.job import Options, prepare_output, train_metrics
from tests.terminology.benchmark.termbase import CONCEPTS
from tests.terminology.tiny_encoder import save_tiny_encoder

SETTINGS = Settings(threads=1, device="cpu")


@pytest.fixture(scope="module")
def options(tmp_path_factory):
    return Options(str(save_tiny_encoder(tmp_path_factory.mktemp("tiny"))), None, Schedule(8, 0.01))


async def benchmark_of(*, aligned):
    return (await make_benchmark(BenchmarkInput("", "", CONCEPTS, aligned=aligned), Recipe(test_share=0), None, None))[
        0
    ]


async def test_a_stopped_job_resumes_to_the_same_weights(options, tmp_path, monkeypatch, capsys):
    benchmark, likeness, steps = await benchmark_of(aligned=True), contrastive.likeness, iter(range(1, 100))
    whole = train_metrics(benchmark, options, tmp_path / "whole", SETTINGS)

    def stopping(*encoded):
        if next(steps) == 3:
            signal.raise_signal(signal.SIGINT)
        return likeness(*encoded)

    monkeypatch.setattr(contrastive, "likeness", stopping)
    with pytest.raises(KeyboardInterrupt):
        train_metrics(benchmark, options, tmp_path, SETTINGS)
    resumed = train_metrics(benchmark, options, tmp_path, SETTINGS)
    assert "resuming after step 3 of 8" in capsys.readouterr().err
    assert all(np.array_equal(whole.weights[name], resumed.weights[name]) for name in whole.weights)


async def test_with_no_source_the_contrastive_metric_trains_and_the_regression_does_not(options, tmp_path):
    trained = train_metrics(await benchmark_of(aligned=False), options, tmp_path, SETTINGS)
    heads = Heads(Description(1, "", trained.scales, []), trained.weights)
    texts = [f"Die {term} wird mit einem Brief angekündigt." for term in ("Zwangsräumung", "Delogierung")]
    right, wrong = map(trained.encoder.read(texts).get, texts)
    assert heads.contrastive(right, None, None) > heads.contrastive(wrong, None, None)
    assert heads.regression(right, right, None) is None


def test_a_folder_of_other_files_is_not_written_to(tmp_path):
    (tmp_path / "README.md").write_text("Mine")
    with pytest.raises(InvalidInputError, match="not empty"):
        prepare_output(tmp_path)
