"""`bias` and `check` on 50,000 items against 5,000. A number as the argument takes the place of the 5,000."""

import statistics
import sys
import time

from cotext.api.corpus import BIAS, CHECK, KEYWORDS
from tests.benchmarks.measuring import DATA, peak_megabytes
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
    body = {"items": items} if endpoint is CHECK else {"texts": [f"{i['context']} {i['sentence']}" for i in items]}
    start = time.perf_counter()
    server.http.post(endpoint.path, json=body, timeout=None).raise_for_status()
    return time.perf_counter() - start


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
            short, long = (statistics.median(seconds(server, endpoint, items) for _ in range(runs)) for items in sizes)
            print(f"{endpoint.path}: {small:,} items {short:.2f} s, {10 * small:,} items {long:.2f} s")
            print(f"Ten times the items take {long / short:.1f} times the time.")
        print(f"Peak memory: {peak_megabytes(server.child('corpus')):.0f} MB")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
