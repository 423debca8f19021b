"""`induce` by size, and against plain transformers. Run: python -m tests.benchmarks.wsi [scaling|throughput]"""

import json
import random
import re
import sys
import time

from cotext.api.wsi import INDUCE
from cotext.inference.cores import usable_cores
from cotext_wsi.service import CHINESE, WsiSettings
from tests.benchmarks.measuring import DATA, peak_megabytes, run_load
from tests.servers import started

SIZES = 1_000, 10_000
WORST_TIME_RATIO = 12
MOST_MEGABYTES = 2_000
LEAST_SPEEDUP = 1.3

WORDS = 6


def lines_of(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").split("\n") if line]


def uses_of_to():
    """Distinct real contexts of four words on each side. No gold set has 10,000 uses of one word."""
    patterns = "sotu_*", "wiki50_*", "manifesto_*", "dataset2_passages_*"
    files = [file for pattern in patterns for file in (DATA / "boundary").glob(pattern)]
    texts = (" ".join(document["sentences"]).lower() for file in files for document in lines_of(file))
    pattern = re.compile(r"(?<!\S)(?=((?:\S+ ){4}to(?: \S+){4}))")
    contexts = sorted({context for text in texts for context in pattern.findall(text)})
    return [{"id": number, "text": text} for number, text in enumerate(random.Random(0).sample(contexts, max(SIZES)))]


def scaling():
    instances = uses_of_to()
    seconds = []
    with started("serve", "wsi", timeout_seconds=3600) as server:
        for size in (50, *SIZES):  # The first loads the encoder.
            body = {"word": "to", "language": "en", "instances": instances[:size]}
            load = run_load(server.url + INDUCE.path, [body], clients=1)
            megabytes = peak_megabytes(server.child("wsi"))
            if size in SIZES:
                seconds.append(load.seconds)
                senses = len(load.answers[0]["senses"])
                print(f"{size:>6,} instances: {load.seconds:6.1f} s, {senses} senses, peak {megabytes:,.0f} MB")
    ratio = seconds[1] / seconds[0]
    print(f"Time ratio {ratio:.1f} (at most {WORST_TIME_RATIO}); peak {megabytes:,.0f} MB (under {MOST_MEGABYTES:,})")
    return ratio <= WORST_TIME_RATIO and megabytes < MOST_MEGABYTES


class PlainEncoder:
    """The vectors alone, with no clustering and no HTTP."""

    def __init__(self, source):
        import torch
        import transformers

        torch.set_num_threads(usable_cores())
        self.tokenizer = transformers.AutoTokenizer.from_pretrained(source)
        self.model = transformers.AutoModel.from_pretrained(source, dtype=torch.float32).requires_grad_(False)

    def seconds(self, words, texts_of, batch):
        start = time.perf_counter()
        for texts in (texts_of(word["instances"]) for word in words):
            for first in range(0, len(texts), batch):
                inputs = self.tokenizer(texts[first : first + batch], padding=True, return_tensors="pt")
                self.model(**inputs, output_hidden_states=True)
        return time.perf_counter() - start


def whole_texts(instances):
    return [instance["text"] for instance in instances]


def sorted_windows(instances):
    return sorted((each["text"][max(0, each["start"] - 20) : each["end"] + 20] for each in instances), key=len)


def throughput():
    words = lines_of(DATA / "wsi/zh_semeval2007.dev.jsonl")[:WORDS]
    for instance in (instance for word in words for instance in word["instances"]):
        del instance["sense"]
    count = sum(len(word["instances"]) for word in words)
    plain = PlainEncoder(WsiSettings.load().spec_for(CHINESE).source)
    with started("serve", "wsi") as server:
        ways = {
            "cotext, through the gateway": lambda part: run_load(server.url + INDUCE.path, part, clients=1).seconds,
            "transformers, whole texts in batches of 8": lambda part: plain.seconds(part, whole_texts, 8),
            "transformers, cotext's windows, sorted, in batches of 8": lambda part: plain.seconds(
                part, sorted_windows, 8
            ),
        }
        for way in ways.values():
            way([words[0] | {"instances": words[0]["instances"][:8]}])
        seconds = dict.fromkeys(ways, 0)
        # Taking turns word by word spreads other load on the machine over all ways alike.
        for word in words:
            for name, way in ways.items():
                seconds[name] += way([word])
    ours, plainly, _ = seconds.values()
    for name, taken in seconds.items():
        print(f"{name}: {count / taken:.1f} instances a second; cotext is {taken / ours:.2f} times as fast")
    return plainly / ours >= LEAST_SPEEDUP


if __name__ == "__main__":
    parts = {"scaling": scaling, "throughput": throughput}
    met = [parts[name]() for name in sys.argv[1:] or parts]
    sys.exit(0 if all(met) else "A target was missed.")
