"""The CPU time of `pairs`. Run: python -m tests.benchmarks.pairs [COMMAND OF ANOTHER VERSION]"""

import sys
from contextlib import ExitStack

from cotext.api.boundary import PAIRS
from cotext.cli.output import print_table
from tests.benchmarks.comparing import Contender
from tests.benchmarks.texts import lines_of
from tests.servers import COTEXT, started

ROUNDS, PAIRS_A_ROUND = 3, 96
# Pairs a request, and clients.
WAYS = [(48, 1), (1, 16), (1, 1)]


def main():
    """Each pair is sent once, so the cache is on as users have it, and holds only the words that recur."""
    lines = lines_of("boundary/dataset2_pairs_dev.jsonl") + lines_of("boundary/dataset2_pairs_train.jsonl")[::-2]
    pairs = ({"first": line["first"], "second": line["second"]} for line in lines)
    with ExitStack() as running:
        commands = {"cotext": COTEXT, "The other version": sys.argv[1:]}
        contenders = [
            Contender(name, server.url + PAIRS.path, server.process.pid)
            for name, command in commands.items()
            if command and (server := running.enter_context(started("serve", "boundary", command=command)))
        ]
        rows = []
        for size, clients in WAYS:
            for _ in range(ROUNDS):
                bodies = [{"pairs": [next(pairs) for _ in range(size)]} for _ in range(PAIRS_A_ROUND // size)]
                for each in contenders:
                    each.turns.append(each.turn(bodies, clients))
            spent = [sum(load.cpu_seconds for load in each.turns[-ROUNDS:]) for each in contenders]
            rows.append([size, clients, *(1000 * s / ROUNDS / PAIRS_A_ROUND for s in spent), spent[0] / spent[-1]])
    print_table("CPU ms a pair", ["Pairs a request", "Clients", *(each.name for each in contenders), "Ratio"], rows)


if __name__ == "__main__":
    main()
