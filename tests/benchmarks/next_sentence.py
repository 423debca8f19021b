"""`next-sentence` through the gateway, against transformers, ONNX Runtime and OpenVINO. An argument names a chart."""

import json
import subprocess
import sys
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import numpy as np

from cotext.api.boundary import NEXT_SENTENCE
from cotext_boundary.service import BoundarySettings
from tests.benchmarks.chart import draw_throughput
from tests.benchmarks.comparing import CORES, PEER_PYTHON, Peer, best_of, cotext, report, take_turns
from tests.benchmarks.texts import drawn_pairs, sentence_pairs

CLIENTS = 16
BODIES = [{"pairs": [{"first": first, "second": second}]} for first, second in sentence_pairs(160)]
# Batch size and worker processes.
PEER_SETTINGS = [(1, CORES), (4, CORES), (8, 1)]
MODEL = BoundarySettings().boundary_nsp_model
PEERS = [("transformers", "fp32"), ("ONNX Runtime", "int8"), ("OpenVINO", "int8"), ("OpenVINO", "auto")]


def peer(runtime, precision, batch=1, workers=1):
    return Peer("mosec", "NextSentence", {"model": MODEL, "runtime": runtime}, batch, workers, precision)


def export_for_peers():
    samples = json.dumps(drawn_pairs("boundary/sotu_train.jsonl", 128))
    script = Path(__file__).with_name("peers") / "exports.py"
    subprocess.run([PEER_PYTHON, script, MODEL], input=samples, text=True, check=True)


def probabilities(contender):
    answers = contender.turns[0].answers
    return np.array([answer["results"][0]["probability"] if answer else np.nan for answer in answers])


def agreement(contender, exact):
    own, wanted = probabilities(contender), probabilities(exact)
    both = ~np.isnan(own + wanted)
    return f"{np.sum((own[both] > 0.5) == (wanted[both] > 0.5))} of {both.sum()}, {abs(own - wanted)[both].max():.1e}"


def main(chart=None):
    export_for_peers()
    best = [best_of([peer(*each, *setting) for setting in PEER_SETTINGS], BODIES[:64], CLIENTS) for each in PEERS]
    with cotext("boundary", NEXT_SENTENCE.path) as ours:
        with ExitStack() as running:
            exact = running.enter_context(cotext("boundary", NEXT_SENTENCE.path, "fp32"))
            peers = [*best, replace(best[0], precision="bf16")]
            contenders = [ours, exact, *(running.enter_context(each.started(BODIES[0])) for each in peers)]
            take_turns(contenders, BODIES, CLIENTS)
            columns = {"Same decision as fp32, largest gap": lambda each: agreement(each, contenders[2])}
            report(f"{CLIENTS} clients, one pair a request", contenders, "Pairs", **columns)
            if chart:
                draw_throughput(contenders, f"Sentence pairs a second, {CLIENTS} clients, {CORES} cores", chart)
        with ExitStack() as running:
            contenders = [ours, *(running.enter_context(peer(*each).started(BODIES[0])) for each in PEERS)]
            take_turns(contenders, BODIES[:40], clients=1)
            report("One client", contenders, "Pairs")


if __name__ == "__main__":
    main(*sys.argv[1:])
