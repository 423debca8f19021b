"""`bias` and `check` on 50,000 items against 5,000. A number as the argument takes the place of the 5,000."""

import statistics
import sys
import time

from cotext.api.corpus import BIAS, CHECK, KEYWORDS
from tests.benchmarks.measuring import peak_megabytes
from tests.benchmarks.texts import DATA
from tests.servers import started, wait_for

LIMITS = {"max_items": 10**6, "max_characters": 10**8, "max_body_bytes": 2**28, "max_backlog_bytes": 2**29}


def make_items(sentences, keywords, start, count):
    """Each sentence has a number of its own, so that a large request repeats no more than a small one."""

    def numbered(index, step):
        return f"{sentences[index * step % len(sentences)][:-1]} ({index})."

    return [
        {
            "sentence": numbered(i, 1),
            "keywords": keywords[i % len(keywords)],
            "context": f"{numbered(i, 7)} {numbered(i, 11)}",
        }
        for i in range(start, start + count)
    ]


def seconds(server, endpoint, items):
    """On the clock, and of the service's CPU."""
    body = {"items": items} if endpoint is CHECK else {"texts": [f"{i['context']} {i['sentence']}" for i in items]}
    service = server.child("corpus")
    start, used = time.perf_counter(), sum(service.cpu_times()[:2])
    server.http.post(endpoint.path, json=body, timeout=None).raise_for_status()
    return time.perf_counter() - start, sum(service.cpu_times()[:2]) - used


def main(small=5_000):
    sentences = (DATA / "corpus" / "tatoeba" / "spa_8_9_words.txt").read_text().splitlines()[:small]
    with started("serve", "corpus", timeout_seconds=7200, **LIMITS) as server:
        answer = wait_for(lambda: server.http.post(KEYWORDS.path, json={"sentences": sentences}).json().get("results"))
        keywords = [result["keywords"] for result in answer]
        for endpoint, runs in ((BIAS, 5), (CHECK, 1)):
            seconds(server, endpoint, make_items(sentences, keywords, 0, min(small, 200)))
            sizes = [
                make_items(sentences, keywords, start, count)
                for start, count in ((10**5, small), (2 * 10**5, 10 * small))
            ]
            times = [statistics.median_low(seconds(server, endpoint, items) for _ in range(runs)) for items in sizes]
            for items, (clock, cpu) in zip(sizes, times, strict=True):
                print(f"{endpoint.path}: {len(items):,} items {clock:.2f} s ({cpu:.2f} s of CPU)")
            print(f"Ten times the items take {times[1][0] / times[0][0]:.1f} times the time.")
        print(f"Peak memory: {peak_megabytes(server.child('corpus')):.0f} MB")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
