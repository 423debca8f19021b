"""`segments` on 1,000,000 characters of speeches against 100,000, with the service's peak memory."""

import json
import statistics
import time

from cotext.api.boundary import SEGMENTS
from tests.benchmarks.measuring import DATA, peak_megabytes
from tests.servers import started

SMALL, LARGE = 100_000, 1_000_000


def seconds(server, text):
    start = time.perf_counter()
    server.http.post(SEGMENTS.path, json={"text": text}).raise_for_status()
    return time.perf_counter() - start


def main():
    lines = (DATA / "boundary" / "sotu_train.jsonl").read_text().splitlines()
    text = " ".join(sentence for line in lines for sentence in json.loads(line)["sentences"])[:LARGE]
    assert len(text) == LARGE
    with started("serve", "boundary") as server:
        seconds(server, text[:10_000])
        small = statistics.median(seconds(server, text[start : start + SMALL]) for start in (0, 4 * SMALL, 8 * SMALL))
        large = seconds(server, text)
        memory = peak_megabytes(server.child("boundary"))
    print(f"segments: {SMALL:,} characters {small:.1f} s, {LARGE:,} characters {large:.1f} s")
    print(f"Ten times the text takes {large / small:.1f} times the time. Peak memory: {memory:.0f} MB")


if __name__ == "__main__":
    main()
