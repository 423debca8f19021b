"""Ten times the input, and what a long document does to the short requests beside it."""

import random
import re
import statistics
import time
from concurrent.futures import ThreadPoolExecutor

from cotext.api.boundary import NEXT_SENTENCE, PAIRS, SEGMENTS
from cotext.api.wsi import INDUCE
from cotext.cli.output import print_table
from tests.benchmarks.measuring import peak_megabytes
from tests.benchmarks.texts import sentence_pairs, speeches
from tests.servers import started

SHORT = {
    NEXT_SENTENCE.path: lambda first, second: {"pairs": [{"first": first, "second": second}]},
    PAIRS.path: lambda first, second: {"pairs": [{"first": first, "second": second}]},
    SEGMENTS.path: lambda first, second: {"sentences": [first, second]},
}
PAUSE_SECONDS = 0.05


def seconds(server, path, body):
    start = time.perf_counter()
    server.http.post(path, json=body).raise_for_status()
    return time.perf_counter() - start


def tenfold(server, service, path, small, large):
    seconds(server, path, small)
    less, more = seconds(server, path, small), seconds(server, path, large)
    peak = peak_megabytes(server.child(service))
    print(f"{path}: {less:.1f} s, and {more:.1f} s for ten times as much: {more / less:.1f} times. Peak {peak:,.0f} MB")


def short_latencies(server, goes_on):
    latencies = {path: [] for path in SHORT}
    for index, pair in enumerate(sentence_pairs(1000)):
        if not goes_on(index):
            break
        for path, body in SHORT.items():
            latencies[path].append(1000 * seconds(server, path, body(*pair)))
            time.sleep(PAUSE_SECONDS)
    return latencies


def beside_a_document(server, text):
    idle = short_latencies(server, lambda index: index < 40)
    with ThreadPoolExecutor() as threads:
        document = threads.submit(seconds, server, SEGMENTS.path, {"text": text})
        busy = short_latencies(server, lambda _: not document.done())
    document.result()
    figures = {path: (statistics.median(idle[path]), statistics.quantiles(busy[path], n=20)[-1]) for path in SHORT}
    rows = [[path, f"{usual:.0f}", f"{worst:.0f}", f"{worst / usual:.1f}"] for path, (usual, worst) in figures.items()]
    print_table(f"Beside {len(text):,} characters", ["Short request", "Idle p50, ms", "p95, ms", "Ratio"], rows)


def uses_of_to(count):
    """Distinct real contexts of four words on each side. No gold set has 10,000 uses of one word."""
    pairs = " ".join(sentence for pair in sentence_pairs(2000) for sentence in pair)
    contexts = re.findall(r"(?<!\S)(?=((?:\S+ ){4}to(?: \S+){4}))", f"{speeches(10**8)} {pairs}".lower())
    return [{"id": at, "text": text} for at, text in enumerate(random.Random(0).sample(sorted(set(contexts)), count))]


def main():
    text = speeches(1_000_000)
    with started("serve", "boundary", cache_bytes=0) as server:
        tenfold(server, "boundary", SEGMENTS.path, {"text": text[:100_000]}, {"text": text})
        beside_a_document(server, text)
    uses = uses_of_to(5000)
    with started("serve", "wsi", cache_bytes=0, timeout_seconds=3600) as server:
        small, large = ({"word": "to", "language": "en", "instances": uses[:count]} for count in (500, 5000))
        tenfold(server, "wsi", INDUCE.path, small, large)


if __name__ == "__main__":
    main()
