"""One edit of a termbase of bistro's size: how soon two replicas check with it, and what it stores.

Run: python -m tests.benchmarks.termbase_edits [DATABASE_URL]
"""

import random
import statistics
import sys
import tempfile
import time
from contextlib import closing

from sqlalchemy import func, select

from cotext.api.termbases import TermEntry
from cotext.client import Client
from cotext.storage.database import Database
from cotext_terminology.store.history import DELTA_COST, MAX_REPLAY_COST
from cotext_terminology.store.tables import versions
from tests.benchmarks.measuring import peak_megabytes, timed
from tests.benchmarks.termbase_import import BISTRO_CONCEPTS, generate_multiterm
from tests.servers import started, wait_for

NAME = "generated"
MOST_SECONDS = 2
TIMED_EDITS = 15
LONGEST_CHAIN = MAX_REPLAY_COST // (DELTA_COST + 1)


def flags(client, word):
    [result] = client.terminology.check([{"text": f"Das regelt die {word} der Gemeinde."}], termbase=NAME).results
    return any(finding.text == word for finding in result.findings)


def edit(client, chance):
    """Give a concept a foreign term. Returns the term, and when the request was sent."""
    word = "Probe" + "".join(chance.choices("bcdfgklmpt", k=8)) + "ung"
    concept, etag = client.termbases.get_concept(NAME, str(chance.randint(1, BISTRO_CONCEPTS)))
    concept.terms.append(TermEntry(word, "de", ["AT"]))
    start = time.perf_counter()
    client.termbases.put_concept(NAME, concept, if_match=etag)
    return word, start


def seconds_until_in_use(writer, other, chance):
    time.sleep(chance.random())  # Anywhere between two polls.
    word, start = edit(writer, chance)
    acknowledged = time.perf_counter() - start
    assert flags(writer, word)
    here = time.perf_counter() - start
    wait_for(lambda: flags(other, word))
    return acknowledged, here, time.perf_counter() - start


def stored_bytes(url):
    query = select(func.length(versions.c.content)).filter_by(name=NAME).order_by(versions.c.version)
    with closing(Database(url)) as database, database.reading() as connection:
        return list(connection.scalars(query))


def measure(url):
    chance = random.Random(0)
    with (
        started("run", "terminology", database_url=url) as first,
        started("run", "terminology", database_url=url) as second,
        Client(first.url) as writer,
        Client(second.url) as other,
    ):
        writer.termbases.upload(NAME, generate_multiterm())
        built = [timed(lambda client=client: flags(client, "Probe"))[0] for client in (writer, other)]
        print(f"First check after the import: {built[0]:.2f} s, on the other replica {built[1]:.2f} s")
        runs = [seconds_until_in_use(writer, other, chance) for _ in range(TIMED_EDITS)]
        for title, seconds in zip(
            ["Acknowledged", "In use", "In use on the other"], zip(*runs, strict=True), strict=True
        ):
            print(f"{title}: median {statistics.median(seconds):.2f} s, worst {max(seconds):.2f} s")
        for _ in range(LONGEST_CHAIN - TIMED_EDITS):
            word, _ = edit(writer, chance)
        wait_for(lambda: flags(other, word) and flags(writer, word))
        copied = seconds_until_in_use(writer, other, chance)
        print(
            "The edit that stores a whole copy: acknowledged {:.2f} s, in use {:.2f} s, on the other {:.2f} s".format(
                *copied
            )
        )
        print(f"Peak memory of the writing replica: {peak_megabytes(first.process):.0f} MB")
    whole, *edits = stored_bytes(url)
    print(
        f"Content stored: a whole copy {whole:,} bytes; an edit {statistics.median(edits):,.0f}; "
        f"mean of {len(edits)} edits, with the copy among them, {statistics.mean(edits):,.0f}"
    )
    return max(seconds[-1] for seconds in [*runs, copied])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        worst = measure(sys.argv[1] if sys.argv[1:] else f"sqlite:///{folder}/cotext.db")
    if worst > MOST_SECONDS:
        sys.exit(f"An edit took more than {MOST_SECONDS} s to be in use.")
