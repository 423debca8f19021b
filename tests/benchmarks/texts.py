"""The real texts that the benchmarks send."""

import json
import os
import random
from pathlib import Path

DATA = Path(os.environ.get("COTEXT_DATA", ""))


def lines_of(name):
    return [json.loads(line) for line in (DATA / name).read_text(encoding="utf-8").split("\n") if line]


def sentence_pairs(count):
    """Pairs of Dataset 2. Half get the second sentence of another, so that BERT says no to many."""
    pairs = lines_of("boundary/dataset2_pairs_dev.jsonl") + lines_of("boundary/dataset2_pairs_train.jsonl")[::-1]
    chance = random.Random(0)
    return [
        (pair["first"], (chance.choice(pairs) if index % 2 else pair)["second"])
        for index, pair in enumerate(chance.sample(pairs, count))
    ]


def speeches(characters):
    sentences = (sentence for speech in lines_of("boundary/sotu_train.jsonl") for sentence in speech["sentences"])
    return " ".join(sentences)[:characters]
