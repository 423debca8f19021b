"""`cotext wsi --corpus` on 5 MB and on 50 MB of Wikipedia. It fails if the time or the memory misses its target."""

import json
import lzma
import os
import subprocess
import sys
import tempfile
import time
from itertools import chain
from pathlib import Path

from cotext.cli.output import print_table
from tests.benchmarks.texts import DATA
from tests.servers import COTEXT, environment, started

MEGABYTES = (5, 50)
MOST_TIMES, MOST_MEGABYTES = 12, 1500
SOURCES = ("wikipedia_long_train", "wikipedia_short_train")
# A rare word has more uses to encode in the larger file, and a very common one more to look at.
CASES = [("txt", "crane.n"), ("txt", "bank.n"), ("txt", "be.v"), ("jsonl", "bank.n")]


def paragraphs(name):
    with lzma.open(DATA / f"sections/{name}.jsonl.xz", "rt", encoding="utf-8") as file:
        for line in file:
            yield from (paragraph for section in json.loads(line)["sections"] for paragraph in section["paragraphs"])


def write_corpora(folder, megabytes):
    with (folder / f"{megabytes}.txt").open("wb") as text, (folder / f"{megabytes}.jsonl").open("w") as records:
        for paragraph in chain.from_iterable(map(paragraphs, SOURCES)):
            text.write(f"{paragraph}\n\n".encode())
            print(json.dumps({"text": paragraph}), file=records)
            if text.tell() >= megabytes * 10**6:
                return
    sys.exit(f"The sources have less than {megabytes} MB of text.")


def measured(url, path, word):
    """The uses that were found, the seconds, and the command's own CPU seconds and peak megabytes."""
    line, start = [*COTEXT, "wsi", "--corpus", path, "--word", word, "--json"], time.perf_counter()
    with subprocess.Popen(line, env=environment(url=url), stdout=subprocess.PIPE) as command:
        output = command.stdout.read()
        _, _, usage = os.wait4(command.pid, 0)
    seconds = time.perf_counter() - start
    return json.loads(output)["corpus"]["found"], seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss // 1024


def main():
    rows, is_met = [], True
    with tempfile.TemporaryDirectory() as name, started("serve", "wsi") as server:
        for megabytes in MEGABYTES:
            write_corpora(folder := Path(name), megabytes)
        server.http.post("/v1/wsi/induce", json={"word": "a", "language": "en", "instances": [{"id": 1, "text": "a"}]})
        for suffix, word in CASES:
            small, large = (measured(server.url, folder / f"{size}.{suffix}", word) for size in MEGABYTES)
            rows += [[word, f"5 MB, {suffix}", *small, None], [word, f"50 MB, {suffix}", *large, large[1] / small[1]]]
            is_met &= large[1] <= MOST_TIMES * small[1] and large[3] < MOST_MEGABYTES
    print_table(
        "A corpus", ["Word", "File", "Uses", "Time, s", "The command's CPU, s", "Its memory, MB", "Times"], rows
    )
    sys.exit(not is_met)


if __name__ == "__main__":
    main()
