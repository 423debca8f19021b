"""Run one service in this process."""

import asyncio
import gc
import os
import pkgutil
import resource
import signal
import sys
import threading
from contextlib import suppress
from importlib.abc import MetaPathFinder
from math import ceil

from granian.constants import HTTPModes, Interfaces
from granian.http import HTTP1Settings
from granian.log import LogLevels
from granian.server.embed.asyncio import Server

from cotext.ports import listen_on
from cotext.runtime.health import readiness
from cotext.runtime.logs import configure_logs, log
from cotext.services import find_service
from cotext.serving.app import App
from cotext.serving.middleware import MAX_HEAD_BYTES, RequestMiddleware
from cotext.settings import Settings

_LISTEN_BACKLOG = 2048
_OPEN_FILES = 65_536


class _NoTrainingLibraries(MetaPathFinder):
    """spaCy imports torch wherever it is installed, which would cost every process 180 MB."""

    def find_spec(self, fullname: str, *_: object) -> None:
        if fullname in {"torch", "transformers"}:
            raise ModuleNotFoundError(f"A serving process holds no {fullname}.", name=fullname)


def load_app(name: str) -> tuple[App, Settings]:
    sys.meta_path.insert(0, _NoTrainingLibraries())
    service = find_service(name)
    settings = service.settings.load()
    configure_logs(name, settings.log_level)
    return pkgutil.resolve_name(service.app)(settings), settings


async def serve(name: str, host: str, port: int) -> None:
    find_service(name).settings.load().check_address(host)
    await serve_app(name, *load_app(name), host, port)


async def serve_app(name: str, app: App, settings: Settings, host: str, port: int) -> None:
    readiness.service = name
    async with app.opened(settings) as asgi:
        _tune_for_serving()
        # Granian takes no host name, and would share a port that another Granian listens on.
        with listen_on(host, port) as listener:
            address = listener.getsockname()[0]
        server = _server(asgi, settings, address, port)
        log.info("ready", host=host, port=port)
        await _serve_until_signal(server, settings.drain_seconds_on(host), settings.timeout_seconds + 1)
    log.info("stopped")


def _server(app: RequestMiddleware, settings: Settings, address: str, port: int) -> Server:
    return Server(
        app,
        address,
        port,
        interface=Interfaces.ASGINL,
        http=HTTPModes.http1,
        http1_settings=HTTP1Settings(
            header_read_timeout=ceil(settings.head_seconds * 1000), max_buffer_size=2 * MAX_HEAD_BYTES
        ),
        websockets=False,
        backlog=_LISTEN_BACKLOG,
        backpressure=_OPEN_FILES,  # Never reached: the app refuses first, and with a problem.
        log_level=LogLevels.error,
        log_dictconfig={"handlers": {}, "loggers": {}},  # Its messages then go the way of every library's.
    )


async def _serve_until_signal(server: Server, drain_seconds: float, finish_seconds: float) -> None:
    """Then turn unready, serve on until balancers have noticed, close the port, and finish what has begun."""
    loop = asyncio.get_running_loop()

    def stop(after: float) -> None:
        readiness.status = "draining"
        loop.call_later(after, server.stop)
        # A client that does not read its response would keep the server from ending.
        loop.call_later(after + finish_seconds, serving.cancel)

    def interrupt() -> None:
        stop(0)  # A person is waiting, not a balancer.
        loop.add_signal_handler(signal.SIGINT, serving.cancel)

    serving = asyncio.create_task(server.serve())
    loop.add_signal_handler(signal.SIGTERM, stop, drain_seconds)
    loop.add_signal_handler(signal.SIGINT, interrupt)
    with suppress(asyncio.CancelledError):
        await serving


def _tune_for_serving() -> None:
    # A thread that runs Python for a long document would otherwise cost a short request 5 ms at each of its steps.
    sys.setswitchinterval(0.001)
    # What is loaded by now stays, so the collector need not stall requests to walk through it.
    gc.collect()
    gc.freeze()
    # At Python 3.11's threshold of 700, the collector keeps walking through the objects of the requests in flight.
    gc.set_threshold(3000)
    # The usual 1,024 open files are fewer than a full backlog's connections.
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, _OPEN_FILES)), hard))


def exit_on_termination() -> None:
    """End cleanly on a signal that comes while the models load."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: sys.exit(0))


def exit_with_parent() -> None:
    """End when standard input closes, so that even a killed supervisor leaves no process behind."""

    def watch() -> None:
        os.read(sys.stdin.fileno(), 1)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
