"""Each file command on a one-line input, with a server running. Nearly all of that is the command's own start."""

import statistics
import subprocess
import tempfile
from functools import partial
from pathlib import Path

from cotext.cli.output import print_table
from tests.benchmarks.measuring import timed
from tests.chat import mock_chat
from tests.servers import COTEXT, environment, started

ROUNDS = 5
CONTEXT = "Faltaba una hora para el tren y no tenía nada que leer durante el trayecto."
FILES = {
    "en.txt": "Congress passed a tax reform. It cuts the rates for families.",
    "de.txt": "Der Gemeindeausschuss tagt am Montag.",
    "other.txt": "Der Gemeindevorstand tagt am Montag.",
    "it.txt": "La giunta comunale si riunisce lunedì.",
    "es.txt": "El viajero compró un libro en la estación.",
    "uses.csv": "word,text\n苹果,我吃了一个苹果。",
    "terms.csv": "it,de\nsindaco,Bürgermeister",
    "corpus.csv": f"sentence,keywords,context\nEl viajero compró un libro en la estación.,libro,{CONTEXT}",
}
COMMANDS = [
    "segment en.txt",
    "passages en.txt",
    "review add speeches en.txt",
    "concreteness en.txt",
    "wsi uses.csv",
    "check de.txt",
    "check de.txt --source it.txt",
    "rank de.txt other.txt --source it.txt",
    "termbase import own terms.csv",
    "corpus build es.txt --output built.jsonl",
    "corpus audit corpus.csv",
]


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        mock_chat(lambda _: CONTEXT) as chat,
        started("serve", **chat.settings) as server,
    ):
        for name, text in FILES.items():
            Path(folder, name).write_text(f"{text}\n")
        variables = environment(url=server.url) | {"PYTHONDONTWRITEBYTECODE": ""}  # An install has its bytecode.
        run = partial(subprocess.run, cwd=folder, env=variables, capture_output=True, check=True)

        def seconds(command):
            Path(folder, "built.jsonl").unlink(missing_ok=True)
            return timed(lambda: run([*COTEXT, *command.split()]))[0]

        rounds = [list(map(seconds, COMMANDS)) for _ in range(1 + ROUNDS)][1:]  # Some models load in the first.
    rows = [[command, statistics.median(times), max(times)] for command, *times in zip(COMMANDS, *rounds, strict=True)]
    print_table(f"One line of input, {ROUNDS} times", ["Command", "Median, s", "Slowest, s"], rows)


if __name__ == "__main__":
    main()
