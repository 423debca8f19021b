"""Run one service in this process."""

import gc
import os
import pkgutil
import resource
import signal
import sys
import threading
from contextlib import suppress
from functools import partial
from importlib.abc import MetaPathFinder
from math import ceil
from types import FrameType

import uvicorn

from cotext.api.errors import SetupError
from cotext.runtime.health import readiness
from cotext.runtime.logs import configure_logs, log
from cotext.services import find_service
from cotext.serving.app import App
from cotext.serving.connection import Connection
from cotext.settings import Settings

# Longer than the gateway keeps an idle connection, so that it never sends on one that is closing.
_KEEP_ALIVE_SECONDS = 75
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
        config = uvicorn.Config(
            asgi,
            host,
            port,
            http=partial(Connection, settings=settings),  # type: ignore[arg-type]
            interface="asgi3",
            lifespan="off",
            ws="none",
            log_config=None,
            log_level="error",
            access_log=False,
            server_header=False,
            proxy_headers=False,
            timeout_keep_alive=_KEEP_ALIVE_SECONDS,
            timeout_lame_duck=settings.drain_seconds_on(host),
            timeout_graceful_shutdown=ceil(settings.timeout_seconds) + 1,
        )
        log.info("ready", host=host, port=port)
        try:
            await _DrainingServer(config).serve()
        except SystemExit as failure:
            if failure.code:
                raise SetupError(f"Cannot listen on {host}:{port}. Choose another with --host and --port.") from None
    log.info("stopped")


def _tune_for_serving() -> None:
    # A thread that runs Python for a long document would otherwise cost a short request 5 ms at each of its steps.
    sys.setswitchinterval(0.001)
    # What is loaded by now stays, so the collector need not stall requests to walk through it.
    gc.collect()
    gc.freeze()
    # The usual 1,024 open files are fewer than a full backlog's connections.
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, _OPEN_FILES)), hard))


class _DrainingServer(uvicorn.Server):
    """Turns unready, goes on serving until balancers have noticed, closes its port, and finishes what it has begun."""

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        readiness.status = "draining"
        if sig == signal.SIGINT:
            self.config.timeout_lame_duck = 0  # A person is waiting, not a balancer.
        super().handle_exit(sig, frame)


def exit_on_termination() -> None:
    """uvicorn finishes its requests and then repeats the signal, which would end the process before it cleans up."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: sys.exit(0))


def exit_with_parent() -> None:
    """End when standard input closes, so that even a killed supervisor leaves no process behind."""

    def watch() -> None:
        os.read(sys.stdin.fileno(), 1)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
