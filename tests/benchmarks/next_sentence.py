"""`next-sentence` through the gateway, against transformers behind LitServe and mosec. An argument names a chart."""

import sys
from contextlib import ExitStack
from dataclasses import replace

import numpy as np

from cotext.api.boundary import NEXT_SENTENCE
from cotext_boundary.service import BoundarySettings
from tests.benchmarks.chart import draw_throughput
from tests.benchmarks.comparing import CORES, FRAMEWORKS, Peer, best_of, cotext, report, take_turns
from tests.benchmarks.texts import sentence_pairs

CLIENTS = 16
BODIES = [{"pairs": [{"first": first, "second": second}]} for first, second in sentence_pairs(160)]
# Batch size and worker processes.
PEER_SETTINGS = [(1, CORES), (2, CORES), (4, CORES), (8, CORES), (4, 1), (8, 1)]


def peer(framework, batch=1, workers=1):
    return Peer(framework, "NextSentence", {"model": BoundarySettings().boundary_nsp_model}, batch, workers)


def probabilities(contender):
    answers = contender.turns[0].answers
    return np.array([answer["results"][0]["probability"] if answer else np.nan for answer in answers])


def agreement(contender, exact):
    own, wanted = probabilities(contender), probabilities(exact)
    both = ~np.isnan(own + wanted)
    return f"{np.sum((own[both] > 0.5) == (wanted[both] > 0.5))} of {both.sum()}, {abs(own - wanted)[both].max():.1e}"


def main(chart=None):
    tried = ([peer(framework, *setting) for setting in PEER_SETTINGS] for framework in FRAMEWORKS)
    best = [best_of(peers, BODIES[:64], CLIENTS) for peers in tried]
    with cotext("boundary", NEXT_SENTENCE.path) as ours:
        with ExitStack() as running:
            exact = running.enter_context(cotext("boundary", NEXT_SENTENCE.path, "fp32"))
            peers = [replace(each, precision=precision) for precision in ("fp32", "bf16") for each in best]
            contenders = [ours, exact, *(running.enter_context(each.started(BODIES[0])) for each in peers)]
            take_turns(contenders, BODIES, CLIENTS)
            columns = {"Same decision as fp32, largest gap": lambda each: agreement(each, contenders[2])}
            report(f"{CLIENTS} clients, one pair a request", contenders, "Pairs", **columns)
            if chart:
                draw_throughput(contenders, f"Sentence pairs a second, {CLIENTS} clients, {CORES} cores", chart)
        with ExitStack() as running:
            contenders = [ours, *(running.enter_context(peer(name).started(BODIES[0])) for name in FRAMEWORKS)]
            take_turns(contenders, BODIES[:40], clients=1)
            report("One client", contenders, "Pairs")


if __name__ == "__main__":
    main(*sys.argv[1:])
