"""What a request costs in CPU time, what a process needs in memory, and the pods for 1,000 requests a second.

Run: python -m tests.benchmarks.sizing [SERVICE]... It prints the tables of docs/operations.md.
"""

import json
import math
import re
import sys
from collections import Counter
from dataclasses import dataclass
from itertools import cycle, islice

import psutil

from tests.benchmarks.measuring import peak_megabytes, run_load
from tests.benchmarks.terminology import joined, translations
from tests.benchmarks.texts import DATA
from tests.servers import started

CLIENTS = 4
LARGE = 200_000
"""Characters in the request after which a service's peak memory is taken."""
RATE = 1_000
BUSY = 0.7
"""The autoscalers' target: the share of a pod's requested core that is in use."""


@dataclass
class Kind:
    path: str
    size: str
    bodies: list
    share: float = 0
    """Its part of the worked example's traffic."""


def records(path):
    return [json.loads(line) for line in (DATA / path).read_text(encoding="utf-8").split("\n") if line]


def groups(items, size, number):
    return [items[start : start + size] for start in range(0, size * number, size)]


def filling(texts):
    """As many of the texts as make a large request."""
    total = 0
    return [text for text in islice(cycle(texts), LARGE) if (total := total + len(text)) <= LARGE]


def speeches():
    return [sentence for speech in records("boundary/sotu_train.jsonl") for sentence in speech["sentences"]]


def boundary():
    pairs = [{"first": row["first"], "second": row["second"]} for row in records("boundary/dataset2_pairs_train.jsonl")]
    pages = [{"text": " ".join(page)} for page in groups(speeches(), 25, 12)]
    return [
        Kind("next-sentence", "1 pair", [{"pairs": one} for one in groups(pairs, 1, 100)], 0.1),
        Kind("pairs", "1 pair", [{"pairs": one} for one in groups(pairs, 1, 100)], 0.1),
        Kind("segments", "25 sentences", pages, 0.02),
        Kind("passages", "25 sentences", pages, 0.01),
    ], Kind("segments", "", [{"text": " ".join(filling(speeches()))}])


def concreteness():
    words = ((text, re.search(r"\b[a-z]{5,}\b", text)) for text in speeches())
    items = [{"text": text, "start": word.start(), "end": word.end()} for text, word in words if word]
    return [
        Kind("targets", "1 sentence", [{"language": "en", "items": one} for one in groups(items, 1, 200)], 0.2),
        Kind("texts", "10 sentences", [{"language": "en", "texts": ten} for ten in groups(speeches(), 10, 30)], 0.04),
    ], Kind("texts", "", [{"language": "en", "texts": filling(speeches())}])


def corpus():
    sentences = (DATA / "corpus/tatoeba/spa_8_9_words.txt").read_text(encoding="utf-8").splitlines()
    rows = [{"sentence": one, "keywords": [], "context": " ".join(rest)} for one, *rest in groups(sentences, 4, 1000)]
    large = rows[: len(filling([row["sentence"] + row["context"] for row in rows]))]
    return [
        Kind("keywords", "10 sentences", [{"sentences": ten} for ten in groups(sentences, 10, 200)], 0.01),
        Kind("check", "1 context", [{"items": one} for one in groups(rows, 1, 100)], 0.01),
        Kind("bias", "1,000 sentences", [{"texts": texts} for texts in groups(sentences, 1000, 4)] * 2),
    ], Kind("check", "", [{"items": large}])


def terminology():
    code = (DATA / "terminology/statutes/DE_BGB.md").read_text(encoding="utf-8")
    paragraphs = [{"text": text} for text in code.split("\n\n") if len(text) > 100]
    pairs = [one | {"reference": other["text"]} for one, other in groups(paragraphs, 2, 60)]
    translated = (joined(four, " ") for four in groups(translations()[1], 4, 200))
    with_sources = [{"segments": [{"source": source, "text": text}]} for source, text in translated]
    return [
        Kind("check", "1 paragraph", [{"segments": one} for one in groups(paragraphs, 1, 1000)], 0.4),
        Kind("check", "1 paragraph and its source", with_sources, 0.05),
        Kind("check", "50 paragraphs", [{"segments": fifty} for fifty in groups(paragraphs, 50, 60)], 0.04),
        Kind("metric", "1 paragraph and a reference", [{"segments": [pair]} for pair in pairs], 0.015),
    ], Kind("check", "", [{"segments": [{"text": code[:LARGE]}]}])


def wsi():
    def request(word, size):
        instances = [{name: use[name] for name in ("id", "text", "start", "end")} for use in word["instances"][:size]]
        return {"word": word["word"], "language": word["language"], "instances": instances}

    def requests(file):
        return [request(word, 20) for word in records(f"wsi/{file}.jsonl") if len(word["instances"]) >= 20][:6]

    uses = filling([text for text in speeches() if " the " in text])[:500]
    large = [
        {"id": n, "text": text, "start": (at := text.index(" the ") + 1), "end": at + 3} for n, text in enumerate(uses)
    ]
    return [
        Kind("induce", "20 Chinese uses", requests("zh_semeval2007.dev"), 0.003),
        Kind("induce", "20 English uses", requests("en_semeval2013.dev"), 0.002),
        Kind("induce", "20 German uses", requests("de_xlwsd")),
        Kind("induce", "20 Russian uses", requests("ru_bts_rnc.dev")),
    ], Kind("induce", "", [{"word": "the", "language": "en", "instances": large}])


def cpu_seconds(process):
    return sum(process.cpu_times()[:2])


def megabytes(process):
    return process.memory_info().rss / 2**20


def table(*rows):
    head, *rest = (f"| {' | '.join(row)} |" for row in rows)
    print(head, "|---" * len(rows[0]) + "|", *rest, "", sep="\n")


def measure(service, costs, memory, cores):
    kinds, large = service()
    name = service.__name__
    # As in a pod, with its limit of two cores. No answer comes from a cache.
    with started("serve", name, threads=2, cache_bytes=0, timeout_seconds=3600, queue_seconds=3600) as server:
        processes = {name: server.child(name), "gateway": server.child("gateway")}
        at_start = {each: (cpu_seconds(process), megabytes(process)) for each, process in processes.items()}
        for kind in kinds:
            url = f"{server.url}/v1/{name}/{kind.path}"
            run_load(url, kind.bodies[:2], 1)  # Some models load on first use.
            before = {each: cpu_seconds(process) for each, process in processes.items()}
            run_load(url, kind.bodies, CLIENTS)
            cost = {each: (cpu_seconds(processes[each]) - before[each]) / len(kind.bodies) for each in processes}
            cores.update({each: seconds * kind.share * RATE for each, seconds in cost.items()})
            figures = f"{cost[name] * 1000:,.1f}", f"{kind.share * RATE:g}", f"{cost[name] * kind.share * RATE:.1f}"
            costs.append((f"`{name}/{kind.path}`", kind.size, *figures))
        in_use = {each: peak_megabytes(process) for each, process in processes.items()}
        run_load(f"{server.url}/v1/{name}/{large.path}", large.bodies, 1)
        for each, process in processes.items():
            figures = *at_start[each], in_use[each], peak_megabytes(process)
            memory[each] = [*map(max, figures, memory.get(each, figures))]


def main():
    services = [boundary, concreteness, corpus, terminology, wsi]
    costs, memory, cores = [], {}, Counter()
    for service in (each for each in services if each.__name__ in sys.argv[1:] or not sys.argv[1:]):
        measure(service, costs, memory, cores)
    table(("Request", "Size", "CPU, ms", "In the example, a second", "Cores"), *costs)
    table(
        ("Process", "CPU to start, s", "At rest, MiB", "In use, MiB", "After a large request, MiB"),
        *((name, *(f"{figure:,.0f}" for figure in memory[name])) for name in sorted(memory)),
    )
    # One pod more than the load needs, so that any one may go.
    pods = {name: math.ceil(cores[name] / BUSY) + 1 for name in sorted(cores)}
    gibibytes = {name: pods[name] * memory[name][2] / 1024 for name in pods}
    table(
        ("Process", "Cores in use", "Pods", "Memory in use, GiB"),
        *((name, f"{cores[name]:.1f}", str(pods[name]), f"{gibibytes[name]:.1f}") for name in pods),
        ("All", f"{cores.total():.1f}", str(sum(pods.values())), f"{sum(gibibytes.values()):.1f}"),
    )
    print(f"On {psutil.cpu_count()} cores, under a load average of {psutil.getloadavg()[1]:.1f}")


if __name__ == "__main__":
    main()
