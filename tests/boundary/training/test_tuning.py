"""`--fine-tune` from end to end, on a BERT of two narrow layers."""

import json
import logging
import re
import shutil
import signal

import pytest
import torch
import transformers
from click.testing import CliRunner

from cotext.api.errors import SetupError
from cotext.cli.main import main
from cotext.inference.building.publish import build_bundled
from cotext.inference.rows import TokenRow
from cotext.inference.store import ModelSpec
from cotext.training import loop
from cotext.training.layers import SplitBert
from cotext_boundary.pairs import pair_cues
from cotext_boundary.regressions import Weights
from cotext_boundary.training.combination import BERT_LOG_ODDS
from tests.servers import started

# Only a number tells the label, and no rule reads one.
PAIRS = [
    {"first": f"Bill {n} passed.", "second": f"Clause {n} got {votes} votes.", "label": label}
    for n in range(100, 180)
    for votes, label in [((90, "continue"), (10, "not_continue"))[n % 2]]
]
UNSEEN = [{"first": "Bill 7 passed.", "second": f"Clause 7 got {votes} votes."} for votes in (90, 10)]


@pytest.fixture(scope="module")
def bert(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tiny-bert")
    words = "[PAD] [UNK] [CLS] [SEP] [MASK] bill passed clause got votes 10 90 .".split()
    (folder / "vocab.txt").write_text("\n".join(words))
    transformers.BertTokenizerFast(str(folder / "vocab.txt")).save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "intermediate_size": 64, "num_hidden_layers": 2, "num_attention_heads": 2}
    config = transformers.BertConfig(len(words), initializer_range=0.1, **sizes)
    transformers.BertForNextSentencePrediction(config).save_pretrained(folder)
    build_bundled(ModelSpec(str(folder), "next_sentence"))
    yield folder
    logging.disable(logging.NOTSET)  # A build silences the process's logs.


@pytest.fixture(scope="module")
def train(bert, tmp_path_factory):
    file = tmp_path_factory.mktemp("data") / "pairs.jsonl"

    def run(output, *options, pairs=PAIRS):
        file.write_text("\n".join(map(json.dumps, pairs)))
        arguments = ["train", "boundary", "--pairs", file, "--output", output, *options]
        return CliRunner().invoke(main, list(map(str, arguments)), env={"COTEXT_BOUNDARY_NSP_MODEL": str(bert)})

    return run


@pytest.fixture(scope="module")
def runs(train, tmp_path_factory):
    """A job that is stopped, tried with other pairs and other options, and resumed."""
    output = tmp_path_factory.mktemp("weights")
    options = ["--fine-tune", "--layers", 1, "--epochs", 25, "--learning-rate", 0.01]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(loop, "seed_torch", lambda _, step: step == 9 and signal.raise_signal(signal.SIGINT))
        stopped = train(output, *options)
    return {
        "output": output,
        "stopped": stopped,
        "other pairs": train(output, *options, pairs=PAIRS[1:]),
        "other options": train(output, *options, "--seed", 1),
        "resumed": train(output, *options),
    }


def test_a_stopped_job_resumes_only_as_itself(runs):
    assert (runs["stopped"].exit_code, runs["resumed"].exit_code) == (1, 0), runs["resumed"].output
    assert "Stopped after step 10. The same command resumes." in runs["stopped"].stderr
    assert "differs in: pairs." in runs["other pairs"].stderr
    assert "differs in: seed." in runs["other options"].stderr
    assert "resuming after step 10 of 100" in runs["resumed"].stderr
    assert {file.name for file in runs["output"].iterdir()} == {"weights.json", "model_card.md", "tuned-bert"}


def test_the_card_scores_held_out_pairs_beside_the_untuned_model(runs):
    card = (runs["output"] / "model_card.md").read_text()
    accuracy = {system: float(value) for system, value in re.findall(r"\| The (.*?) \| 16 \| ([\d.]+)", card)}
    assert accuracy["rules with the tuned BERT"] == accuracy["tuned BERT alone"] == 1
    assert accuracy["rules without BERT"] < 0.8
    assert "--fine-tune --layers=1 --epochs=25" in card


def test_one_setting_serves_a_copy_of_the_folder(runs, tmp_path):
    copy = shutil.copytree(runs["output"], tmp_path / "elsewhere")
    with started("run", "boundary", boundary_weights=copy) as server:
        answer = server.http.post("/v1/boundary/pairs", json={"pairs": UNSEEN}).json()
    assert [result["continues"] for result in answer["results"]] == [True, False]
    assert "tuned-bert" in json.dumps(answer["model"])


async def test_tuned_weights_refuse_the_untuned_model(runs, detector):
    with pytest.raises(SetupError, match="fitted on tuned-bert"):
        Weights.load(runs["output"]).check_models(*detector.analyser.identities)


@pytest.mark.parametrize("options", [[], ["--fine-tune"]])
def test_a_tuned_model_is_never_overwritten(runs, train, options):
    done = train(runs["output"], *options)
    assert done.exit_code == 2
    assert "holds a tuned model" in done.stderr


@pytest.mark.parametrize(
    ("options", "pairs", "message"),
    [
        (["--epochs", 3], PAIRS, "--epochs is an option of --fine-tune"),
        (["--fine-tune"], PAIRS[:30], "at least 20 pairs of each label, and there are 15 and 15"),
        (["--fine-tune"], [pair | {"first": "Thank you."} for pair in PAIRS], "share so many sentences"),
    ],
)
def test_a_job_that_cannot_work_is_refused_before_it_starts(train, tmp_path, options, pairs, message):
    done = train(tmp_path, *options, pairs=pairs)
    assert done.exit_code == 2
    assert message in done.stderr


@pytest.mark.parametrize("layers", [1, 2, 12])
def test_a_split_bert_computes_what_transformers_does(bert, layers):
    model = transformers.AutoModel.from_pretrained(bert)
    batch = transformers.AutoTokenizer.from_pretrained(bert)(["bill 10 passed", "bill"], ["90 votes .", "got"])
    rows = [TokenRow(ids, sum(types)) for ids, types in zip(batch.input_ids, batch.token_type_ids, strict=True)]
    split = SplitBert(model, layers)
    with split.lower_states(rows) as lower:
        whole, first = split.upper_states(lower), split.upper_states(lower, first_only=True)
    for at, row in enumerate(rows):
        expected = model(**{name: torch.tensor([values[at]]) for name, values in batch.items()})[0][0]
        torch.testing.assert_close((whole[at, : len(row)], first[at, 0]), (expected, expected[0]))


async def test_bert_s_cues_add_up_to_its_log_odds(detector):
    pairs = [("The Senate passed the bill.", second) for second in ("It faces a veto.", "Penguins cannot fly.")]
    for pair in await detector.analyser.analyse(pairs):
        assert BERT_LOG_ODDS.log_odds(pair_cues(pair)) == pytest.approx(pair.log_odds)
