"""Keeps the gateway and the services running on one machine."""

import json
import os
import secrets
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from typing import TYPE_CHECKING

import click

from cotext.api.errors import SetupError
from cotext.ports import listen_on
from cotext.services import GATEWAY

if TYPE_CHECKING:
    from cotext.settings import Settings

COTEXT = (sys.executable, "-P", "-m", "cotext")

_LOOPBACK = "127.0.0.1"
_POLL_SECONDS = 0.1
_GRACE_SECONDS = 5
_LONGEST_PAUSE = 30


class _Child:
    def __init__(self, name: str, host: str, port: int, environment: dict[str, str]) -> None:
        self.name, self.host, self.port = name, host, port
        self._environment = os.environ | environment
        self.process: subprocess.Popen[bytes] | None = None
        self._started_at = self._pause = 0.0

    def start(self) -> None:
        command = [*COTEXT, "run", self.name, "--host", self.host, "--port", str(self.port), "--supervised"]
        # In a session of its own, so that Ctrl-C reaches the supervisor alone, which then stops them all.
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, env=self._environment, start_new_session=True)
        self._started_at = time.monotonic()

    def has_ended(self) -> bool:
        return self.process is None or self.process.poll() is not None

    def listens(self) -> bool:
        with suppress(OSError), socket.create_connection((self.host, self.port), timeout=1):
            return True
        return False

    def restart_when_due(self) -> None:
        """Restart at once, and after ever longer pauses if the process keeps dying."""
        age = time.monotonic() - self._started_at
        if self.has_ended() and age >= self._pause:
            click.echo(f"{self.name} has ended. Starting it again.", err=True)
            self._pause = 0 if age > 2 * _LONGEST_PAUSE else min(2 * self._pause + 1, _LONGEST_PAUSE)
            self.start()


class Supervisor:
    def __init__(self, services: Sequence[str], host: str, port: int, settings: "Settings") -> None:
        with ExitStack() as held:
            held.enter_context(listen_on(host, port))
            ports = [held.enter_context(listen_on(_LOOPBACK, 0)).getsockname()[1] for _ in services]
        # Whoever is asked for a key must not get around the gateway by calling a service's port.
        needs_key = settings.is_protected and not settings.service_keys
        shared = {"COTEXT_SERVICE_KEYS": secrets.token_hex(24)} if needs_key else {}
        self._services = [_Child(name, _LOOPBACK, free, shared) for name, free in zip(services, ports, strict=True)]
        upstreams = {child.name: f"http://{child.host}:{child.port}" for child in self._services}
        self._gateway = _Child(GATEWAY, host, port, shared | {"COTEXT_UPSTREAMS": json.dumps(upstreams)})
        self._children = [self._gateway, *self._services]
        self._drain_seconds = settings.drain_seconds_on(host) + settings.timeout_seconds + _GRACE_SECONDS
        self._signals: list[int] = []  # Not an Event: a signal handler that takes its lock can deadlock.

    def run(self) -> None:
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            signal.signal(number, lambda received, _: self._signals.append(received))
        try:
            # The gateway comes last, so that whoever waits for its port finds every service ready.
            if self._start(self._services) and self._start([self._gateway]):
                host = f"[{self._gateway.host}]" if ":" in self._gateway.host else self._gateway.host
                click.echo(f"cotext is ready: http://{host}:{self._gateway.port}/ (the API: /docs)", err=True)
            while self._sleep_and_continue():
                for child in self._children:
                    child.restart_when_due()
        finally:
            self._stop()

    def _sleep_and_continue(self) -> bool:
        time.sleep(_POLL_SECONDS)
        return not self._signals

    def _start(self, children: list[_Child]) -> bool:
        for child in children:
            child.start()
        while self._sleep_and_continue():
            if failed := [child.name for child in children if child.has_ended()]:
                raise SetupError(f"{', '.join(failed)} did not start. The cause is above.")
            if all(child.listens() for child in children):
                return True
        return False

    def _stop(self) -> None:
        """The gateway goes first, so that the services outlive its last request."""
        if self._signals[:1] == [signal.SIGTERM]:
            self._end([self._gateway], signal.SIGTERM, self._drain_seconds)
        else:
            self._end([self._gateway], signal.SIGINT, _GRACE_SECONDS)
        self._end(self._services, signal.SIGINT, _GRACE_SECONDS)

    def _end(self, children: list[_Child], number: int, seconds: float) -> None:
        """Ask processes to end. Kill them when the time is up, or at a Ctrl-C while they are ending."""
        processes = [child.process for child in children if child.process]
        for process in processes:
            process.send_signal(number)
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline and signal.SIGINT not in self._signals[1:]:
            if all(child.has_ended() for child in children):
                break
            time.sleep(_POLL_SECONDS)
        for process in processes:
            process.kill()
            process.wait()
