"""`next-sentence` through the gateway, against the same model in fp32 transformers behind LitServe."""

import json
import os
import random
import signal
import statistics
import subprocess
from contextlib import contextmanager
from pathlib import Path

import httpx

from cotext.api.boundary import NEXT_SENTENCE
from cotext.inference.cores import usable_cores
from cotext_boundary.service import BoundarySettings
from tests.benchmarks.measuring import DATA, run_load
from tests.servers import free_port, started, wait_for

CLIENTS = 16
ROUNDS = 3
PEER_PYTHON = Path(".venv-peers/bin/python").absolute()
PEER = Path(__file__).with_name("peers") / "litserve_next_sentence.py"
CORES = usable_cores()
# Batch size and worker processes. The workers share the cores.
PEER_SETTINGS = [(1, 1), (4, 1), (8, 1), (16, 1), (1, CORES), (2, CORES), (4, CORES)]


@contextmanager
def litserve(batch, workers):
    port = free_port()
    arguments = [BoundarySettings().boundary_nsp_model, port, batch, workers, CORES // workers]
    command = [PEER_PYTHON, PEER, *map(str, arguments)]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, start_new_session=True)
    try:
        wait_for(lambda: httpx.get(f"http://127.0.0.1:{port}/health").is_success)
        yield f"http://127.0.0.1:{port}/predict"
    finally:
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def best_peer_setting(bodies):
    rates = {}
    for batch, workers in PEER_SETTINGS:
        with litserve(batch, workers) as url:
            run_load(url, bodies[:CLIENTS], CLIENTS)
            rates[batch, workers] = run_load(url, bodies, CLIENTS).per_second
        print(f"LitServe, batch {batch}, {workers} workers: {rates[batch, workers]:.1f} pairs/s", flush=True)
    return max(rates, key=rates.get)


def report(name, loads):
    rates = [load.per_second for load in loads]
    p50, p99 = (1000 * statistics.median(load.percentile(rank) for load in loads) for rank in (50, 99))
    spread = f"{min(rates):.1f} to {max(rates):.1f}"
    print(f"{name}: {statistics.median(rates):.1f} pairs/s ({spread}), p50 {p50:.0f} ms, p99 {p99:.0f} ms")
    return statistics.median(rates)


def main():
    lines = (DATA / "boundary" / "dataset2_pairs_dev.jsonl").read_text().splitlines()
    pairs = random.Random(0).sample([json.loads(line) for line in lines], 200)
    bodies = [{"pairs": [{"first": pair["first"], "second": pair["second"]}]} for pair in pairs]
    batch, workers = best_peer_setting(bodies[:96])
    with started("serve", "boundary") as server, litserve(batch, workers) as peer_url:
        urls = [server.url + NEXT_SENTENCE.path, peer_url]
        for url in urls:
            run_load(url, bodies[:CLIENTS], CLIENTS)
        ours, theirs = zip(*([run_load(url, bodies, CLIENTS) for url in urls] for _ in range(ROUNDS)), strict=True)
    ratio = report("cotext", ours) / report(f"LitServe, batch {batch}, {workers} workers", theirs)
    answers = zip(ours[0].answers, theirs[0].answers, strict=True)
    gap = max(abs(one["results"][0]["probability"] - other["results"][0]["probability"]) for one, other in answers)
    print(f"Throughput: {ratio:.2f} times LitServe's. Largest difference in a probability: {gap:.1e}")


if __name__ == "__main__":
    main()
