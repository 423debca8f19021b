"""Several editors at once, through replicas that are killed."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from threading import Event

from cotext.api.errors import PreconditionFailedError, UnavailableError
from cotext.api.termbases import TermEntry
from cotext.client import Client
from tests.postgres import database_url as database_url
from tests.postgres import postgres as postgres
from tests.servers import started, wait_for
from tests.terminology.termbase_server import COMMAND

TABLE = "\n".join(["id,it,ST", *(f"{number},atto {number},Akt {number}" for number in range(50))]).encode()


def add_to_the_shared_concept(termbases, word):
    concept, etag = termbases.get_concept("t", "0")
    concept.terms.append(TermEntry(word, "de"))
    termbases.put_concept("t", concept, if_match=etag)


def add_a_concept(termbases, word):
    termbases.add_concept("t", {"terms": [{"text": word, "language": "de"}]})


def merge_a_file(termbases, word):
    termbases.upload("t", f"it,ST\n{word.lower()},{word}".encode(), mode="merge")


def ignore(termbases, word):
    termbases.change_ignored("t", add=word)


EDITS = [add_to_the_shared_concept, add_a_concept, merge_a_file, ignore]


def keep_editing(url, edit, prefix, acknowledged, stop):
    with Client(url, max_wait=0) as client, suppress(UnavailableError):
        for word in map(f"{prefix}x{{}}".format, count()):
            if stop.is_set():
                return
            with suppress(PreconditionFailedError):
                edit(client.termbases, word)
                acknowledged.append(word)


def test_nothing_acknowledged_is_lost_to_another_editor_or_to_a_killed_replica(database_url):
    stop = Event()
    with (
        started(command=COMMAND, database_url=database_url) as killed,
        started(command=COMMAND, database_url=database_url) as survivor,
        Client(survivor.url) as client,
        ThreadPoolExecutor(2 * len(EDITS)) as pool,
    ):
        client.termbases.upload("t", TABLE)
        editors = {(server, edit): [] for server in (killed, survivor) for edit in EDITS}
        running = [
            pool.submit(keep_editing, server.url, edit, f"Wort{number}", words, stop)
            for number, ((server, edit), words) in enumerate(editors.items())
        ]
        try:
            wait_for(lambda: all(len(words) >= 3 for words in editors.values()) or any(job.done() for job in running))
            killed.process.kill()
            killed.process.wait()
            version = client.termbases.get("t").version
            wait_for(lambda: client.termbases.get("t").version > version + 10)
        finally:
            stop.set()
        for job in running:
            job.result()
        history = client.termbases.versions("t").versions
    with started(command=COMMAND, database_url=database_url) as restarted, Client(restarted.url) as client:
        pages = (
            client.termbases.concepts("t", offset=start, limit=1000) for start in range(0, history[0].concepts, 1000)
        )
        stored = {term.text for page in pages for concept in page.concepts for term in concept.terms}
        stored |= set(client.termbases.ignored("t").ignored)
    assert {word for words in editors.values() for word in words} <= stored
    assert [each.changes.previous_version for each in history] == [*range(len(history) - 1, 0, -1), None]
    assert sum(word.startswith("Wort") for word in stored) == len(history) - 1
