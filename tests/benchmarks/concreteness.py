"""Concreteness through the gateway, against the same encoder in plain fp32 transformers.

Both sides get the CONcreTEXT trial sentences in the same groups, and take turns. The plain side is cut to the layers
that the service uses, and only pools its vectors: it finds no words, and applies no head.
"""

import re
import statistics
import time

import torch
from transformers import AutoModel, AutoTokenizer, logging

from cotext.cli.output import print_table
from cotext.inference.cores import usable_cores
from cotext_concreteness.items import read_items
from cotext_concreteness.service import ConcretenessSettings
from tests.benchmarks.measuring import DATA, peak_megabytes, run_load
from tests.servers import started

ROUNDS = 5
# Endpoint, sentences in a request, clients.
WORKLOADS = [("targets", 1, 16), ("targets", 25, 4), ("texts", 25, 4)]


class PlainEncoder:
    def __init__(self, settings):
        logging.set_verbosity_error()  # It would list the weights of the layers that are cut.
        torch.set_num_threads(usable_cores())
        self.layers = settings.concreteness_layers
        self.tokenizer = AutoTokenizer.from_pretrained(settings.concreteness_encoder)
        self.model = AutoModel.from_pretrained(settings.concreteness_encoder, num_hidden_layers=max(self.layers))

    @torch.inference_mode()
    def vectors(self, items):
        batch = self.tokenizer([item["text"] for item in items], padding=True, return_tensors="pt")
        states = self.model(**batch, output_hidden_states=True).hidden_states
        mean = torch.stack([states[layer] for layer in self.layers]).mean(dim=0)
        return [mean[row, batch.char_to_token(row, item["start"])] for row, item in enumerate(items)]

    def seconds(self, groups):
        start = time.perf_counter()
        for _, items in groups:
            self.vectors(items)
        return time.perf_counter() - start


def trial_items(language):
    """The task puts a space before punctuation, which would cost the plain side tokens that the service drops."""
    file = DATA / "concreteness" / f"CONcreTEXT_trial_{language.upper()}.tsv"
    for item in read_items(file.read_bytes(), file.name):
        text, start, end = item.query.text, item.query.start, item.query.end
        before, after = (re.sub(r" (?=[.,;:!?'’])", "", part) for part in (text[:start], text[end:]))
        yield {"text": before + text[start:end] + after, "start": len(before), "end": len(before) + end - start}


def grouped(size):
    for language in ("en", "it"):
        items = list(trial_items(language))
        yield from ((language, items[start : start + size]) for start in range(0, len(items), size))


def body(endpoint, language, items):
    content = {"items": items} if endpoint == "targets" else {"texts": [item["text"] for item in items]}
    return {"language": language, **content}


def compare(server, plain, endpoint, size, clients):
    groups = list(grouped(size))
    url, bodies = f"{server.url}/v1/concreteness/{endpoint}", [body(endpoint, *group) for group in groups]
    run_load(url, bodies[:2], clients)
    plain.seconds(groups[:2])
    rounds = [(run_load(url, bodies, clients).seconds, plain.seconds(groups)) for _ in range(ROUNDS)]
    sentences = sum(len(items) for _, items in groups)
    served, in_torch = (f"{sentences / statistics.median(side):.0f}" for side in zip(*rounds, strict=True))
    ratios = [theirs / ours for ours, theirs in rounds]
    spread = f"{statistics.median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"
    return [endpoint, size, clients, served, in_torch, spread]


def main():
    plain = PlainEncoder(ConcretenessSettings.load())
    with started("serve", "concreteness") as server:
        rows = [compare(server, plain, *workload) for workload in WORKLOADS]
        megabytes = peak_megabytes(server.child("concreteness"))
    columns = ["Endpoint", "Sentences a request", "Clients", "Gateway", "Plain transformers", "Ratio (range)"]
    print_table(f"Sentences a second on {usable_cores()} cores, the median of {ROUNDS} rounds", columns, rows)
    print(f"Peak memory of the service: {megabytes:.0f} MB")


if __name__ == "__main__":
    main()
