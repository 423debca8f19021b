"""Each file command with a server running: on one line, which times its start, and on a large input."""

import resource
import statistics
import subprocess
import tempfile
from itertools import cycle, islice
from pathlib import Path

from cotext.cli.output import print_table
from cotext.files.formulas import write_csv
from tests.benchmarks.large_requests import uses_of_to
from tests.benchmarks.measuring import timed
from tests.benchmarks.termbase_import import generate_file
from tests.benchmarks.terminology import translations
from tests.benchmarks.texts import DATA, speeches
from tests.file_commands import COMMANDS, CONTEXT, all_services, write_files
from tests.servers import COTEXT, environment

ROUNDS = 5
LARGE_COMMANDS = {
    "segment en.txt": "2,000,000 characters",
    "passages some.txt": "50,000 characters",
    "review add speeches speeches.csv": "200 documents",
    "concreteness some.txt": "50,000 characters",
    "wsi uses.csv --language en": "1,000 uses",
    "check de.txt": "1,500,000 characters",
    "check de.docx": "1,500,000 characters",
    "check pairs.csv": "300 rows",
    "rank first.txt second.txt --source it.txt": "100 paragraphs",
    "termbase import own terms.csv": "5,000 concepts",
    "corpus build es.txt --output built.jsonl": "100 sentences",
    "corpus audit corpus.csv": "1,000 rows",
}


def large_files():
    def table(header, rows):
        return write_csv([header, *rows]).decode()

    english, pairs = "".join(islice(cycle(speeches(2_000_000)), 2_000_000)), translations()[1]
    spanish = (DATA / "corpus/tatoeba/spa_8_9_words.txt").read_text().splitlines()
    return {
        "en.txt": english,
        "some.txt": english[:50_000],
        "speeches.csv": table(["id", "text"], ([at, english[at : at + 500]] for at in range(0, 100_000, 500))),
        "uses.csv": table(["word", "text"], (["to", use["text"]] for use in uses_of_to(1000))),
        "de.txt": (DATA / "terminology/statutes/DE_BGB.md").read_text()[:1_500_000],
        "pairs.csv": table(["it", "de"], pairs[:300]),
        "it.txt": "\n\n".join(source for source, _ in pairs[:100]),
        "first.txt": "\n\n".join(text for _, text in pairs[:100]),
        "second.txt": "\n".join(text for _, text in pairs[:100]),
        "terms.csv": generate_file("csv", 5000).decode(),
        "es.txt": "\n".join(spanish[:100]),
        "corpus.csv": table(["sentence", "keywords", "context"], ([each, "", CONTEXT] for each in spanish[:1000])),
    }


def seconds(server, folder, command):
    """The time from start to end, and the CPU time of the command's own process."""
    (folder / "built.jsonl").unlink(missing_ok=True)
    variables = environment(url=server.url) | {"PYTHONDONTWRITEBYTECODE": ""}  # An install has its bytecode.
    line, before = [*COTEXT, *command.split()], children_cpu_seconds()
    whole, done = timed(lambda: subprocess.run(line, cwd=folder, env=variables, capture_output=True))
    assert done.returncode in (0, 1), done.stderr  # 1 is for a check that found errors.
    return whole, children_cpu_seconds() - before


def children_cpu_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def main():
    with tempfile.TemporaryDirectory() as name, all_services() as server:
        write_files(folder := Path(name))
        # Some models load in the first round.
        rounds = [[seconds(server, folder, command)[0] for command in COMMANDS] for _ in range(1 + ROUNDS)][1:]
        rows = [[each, statistics.median(times), max(times)] for each, *times in zip(COMMANDS, *rounds, strict=True)]
        print_table(f"One line of input, {ROUNDS} times", ["Command", "Median, s", "Slowest, s"], rows)
        write_files(folder, large_files())
        rows = [[command, size, *seconds(server, folder, command)] for command, size in LARGE_COMMANDS.items()]
        print_table("A large input, once", ["Command", "Input", "Time, s", "The command's own CPU time, s"], rows)


if __name__ == "__main__":
    main()
