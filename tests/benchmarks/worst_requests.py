"""Eight of the worst requests at once: each service's peak memory, and how soon it rests once the clients leave.

    python -m tests.benchmarks.worst_requests [SERVICE ...] [--seconds 10] [--only TEXT]

A process that passes its pod's limit is killed, as Kubernetes would do. Linux only.
"""

import argparse
import asyncio
import json
import random
import re
import sys
import time
from collections import Counter
from contextlib import ExitStack, contextmanager, suppress
from io import BytesIO
from itertools import chain, cycle, islice
from pathlib import Path

import aiohttp
import psutil

from tests.benchmarks import worst_bodies, worst_corpora, worst_files, worst_reviews, worst_terminology
from tests.benchmarks.measuring import peak_megabytes
from tests.benchmarks.worst_bodies import Case, encoded, longest_reply
from tests.chat import mock_chat
from tests.servers import started

CLIENTS = 8
MOST_SHARE = 0.75
MOST_SECONDS_TO_REST = 1
_STEP = 0.2
_LONGEST_WAIT = 4

REQUESTS = {
    "boundary": [worst_bodies.boundary_requests, worst_reviews.requests],
    "concreteness": [worst_bodies.concreteness_requests],
    "wsi": [worst_bodies.wsi_requests, worst_corpora.requests],
    "corpus": [worst_bodies.corpus_requests, worst_files.corpus_requests],
    "terminology": [worst_terminology.text_requests, worst_terminology.documents, worst_terminology.termbase_requests],
    "gateway": [worst_bodies.gateway_requests, worst_files.gateway_requests],
}


def cases_of(service):
    return (Case(*case) for case in chain.from_iterable(listed() for listed in REQUESTS[service]))


def limit_megabytes(service):
    manifest = (Path(__file__).parents[2] / "k8s/base" / f"{service}.yaml").read_text()
    amount, unit = re.search(r"limits: .*memory: (\d+)([MG])i", manifest).groups()
    return int(amount) * (1024 if unit == "G" else 1)


@contextmanager
def serving(service):
    with ExitStack() as stack:
        settings = {}
        if service == "corpus":
            settings |= stack.enter_context(mock_chat(longest_reply)).settings
        if service == "gateway":
            settings["upstreams"] = json.dumps({"corpus": [stack.enter_context(started("run", "corpus")).url]})
        server = stack.enter_context(started("run", service, **settings))
        process = psutil.Process(server.process.pid)
        yield server, process
        with suppress(psutil.NoSuchProcess):
            process.kill()  # It need not finish what it was sent.


async def answer(session, method, url, body):
    headers = {"content-type": body.media_type}
    async with session.request(method, url, data=BytesIO(body.content), headers=headers) as response:
        if not response.ok and "json" in response.content_type:  # Editors get their errors as plain text.
            return (await response.json(content_type=None))["code"]
        async for _ in response.content.iter_any():
            pass
        return str(response.status)


async def outcome(session, request, seconds):
    """A client that finds the server full tries again, until it leaves."""
    try:
        async with asyncio.timeout(seconds):
            while (code := await answer(session, *request)) in ("queue_full", "429"):  # noqa: ASYNC110
                await asyncio.sleep(random.uniform(0.2, 1))
    except TimeoutError:
        return "left"
    except aiohttp.ClientError:
        return "cut off"
    return code


def total(process, figure):
    """With its children, which read workbooks."""
    figures = []
    for each in (process, *process.children()):
        with suppress(psutil.Error):
            figures.append(figure(each))
    return sum(figures)


def cpu_seconds(process):
    return total(process, lambda each: sum(each.cpu_times()[:4]))


def held_megabytes(process):
    return max(peak_megabytes(process), total(process, lambda each: each.memory_info().rss) / 2**20)


async def seconds_to_rest(process):
    """The time until the first step in which the process hardly computes, and its CPU time until then."""
    start, used = time.monotonic(), cpu_seconds(process)
    while (seconds := time.monotonic() - start) < _LONGEST_WAIT:
        before = cpu_seconds(process)
        await asyncio.sleep(_STEP)
        if cpu_seconds(process) - before < _STEP / 8:
            break
    return seconds, before - used


async def trial(process, requests, seconds, limit):
    """Give the outcomes, the peak, and the seconds to rest."""

    async def load():
        async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout()) as session:
            outcomes = await asyncio.gather(*(outcome(session, request, seconds) for request in requests))
        return Counter(outcomes), await seconds_to_rest(process)

    loading, peak = asyncio.create_task(load()), 0
    while (peak := max(peak, held_megabytes(process))) < limit and not loading.done():
        await asyncio.wait([loading], timeout=0.02)
    if peak >= limit:
        process.kill()
        loading.cancel()
        return Counter(killed=CLIENTS), peak, (0, 0)
    outcomes, rest = loading.result()
    return outcomes, peak, rest


def requests_of(case, server):
    """One for each client."""
    url = f"{server.url}{case.endpoint.path.format(**case.given(server))}?{case.query}"
    made = case.body() if callable(case.body) else case.body
    bodies = map(encoded, made if isinstance(made, list) else [made])
    return [(case.endpoint.method, url, body) for body in islice(cycle(bodies), CLIENTS)]


def measure(service, seconds, only):
    """One process takes all requests, so memory that it keeps counts against the later ones."""
    limit, running = limit_megabytes(service), None
    with ExitStack() as stack:
        for case in cases_of(service):
            label = f"{re.sub(r'/{.*?}', '', case.endpoint.path).rpartition('/')[2]}: {case.name}"
            if not re.search(only, label):
                continue
            server, process = running = running or stack.enter_context(serving(service))
            requests = requests_of(case, server)
            Path(f"/proc/{process.pid}/clear_refs").write_text("5")  # VmHWM starts again from what is held now.
            outcomes, peak, (rest, cpu) = asyncio.run(trial(process, requests, seconds, limit))
            holds = peak < MOST_SHARE * limit and (rest <= MOST_SECONDS_TO_REST or not case.must_stop)
            answers = ", ".join(f"{number} {code}" for code, number in outcomes.items())
            cells = (
                service,
                label,
                f"{peak:,.0f}",
                f"{peak / limit:.0%}",
                f"{rest:.1f} ({cpu:.1f})",
                answers,
                "yes" if holds else "NO",
            )
            print("|", " | ".join(cells), "|", flush=True)
            yield holds
            if peak >= limit or rest >= _LONGEST_WAIT:
                stack.close()
                running = None


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("services", nargs="*", metavar="SERVICE", help=", ".join(REQUESTS))
    parser.add_argument("--seconds", type=float, default=10, help="after which the clients disconnect")
    parser.add_argument("--only", default="", help="a pattern for the requests' names")
    options = parser.parse_args()
    print(
        "| Service | Request | Peak, MiB | Of the limit | Seconds to rest (CPU) | Answers | Holds |\n"
        + "|---" * 7
        + "|"
    )
    held = [holds for name in options.services or REQUESTS for holds in measure(name, options.seconds, options.only)]
    sys.exit(not all(held))


if __name__ == "__main__":
    main()
