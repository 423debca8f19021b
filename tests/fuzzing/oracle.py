"""What counts as a fault: anything but a result or a clear refusal, in good time and in little memory."""

import resource
import signal
import sys
import traceback
from contextlib import contextmanager, suppress
from contextvars import copy_context
from pathlib import Path
from random import Random

import msgspec

from cotext.api.errors import CotextError
from cotext.locale import MESSAGE_LANGUAGES, message_language

MAX_INPUT_BYTES = 64 * 1024
MAX_CPU_SECONDS = 5
MAX_MEMORY_GROWTH = 512 * 2**20
_ROOT = Path(__file__).parents[2]


class TooSlow(BaseException):
    """No parser may take this for one of its own errors."""


def faults_of(target, content):
    """The exception of each check that fails. An input also seeds the choice of its options, so it fails again."""
    for check in target.checks:
        try:
            # A dictionary is loaded on first use, so only what is slow twice counts.
            with suppress(TooSlow):
                copy_context().run(_run, check, content)
                continue
            copy_context().run(_run, check, content, 4 * MAX_CPU_SECONDS)
            copy_context().run(_run, check, content)
        except (KeyboardInterrupt, SystemExit):
            raise
        except BaseException as fault:  # A panic in a Rust library is no Exception.
            yield fault


def name_of(fault):
    """Its kind and the last line of ours that it passed, which tell one fault from another."""
    frames = [(Path(frame.filename), frame.lineno) for frame in traceback.extract_tb(fault.__traceback__)]
    ours = [(path, line) for path, line in frames if path.is_relative_to(_ROOT) and "site-packages" not in path.parts]
    path, line = [each for each in ours if each[0] != Path(__file__)][-1]
    return f"{type(fault).__name__}-{path.stem}-{line}"


@contextmanager
def not_refused():
    """For a file that we wrote ourselves."""
    try:
        yield
    except CotextError as error:
        raise AssertionError(f"Refused: {error.detail}") from error


def _run(check, content, seconds=MAX_CPU_SECONDS):
    random, memory = Random(content), _peak_memory()
    message_language.set(random.choice(MESSAGE_LANGUAGES))
    with _cpu_limit(seconds):
        try:
            result = check(content, random)
        except CotextError as error:
            if error.status >= 500:
                raise
            result = error.problem()
    msgspec.json.encode(result)
    assert _peak_memory() - memory < MAX_MEMORY_GROWTH


def _peak_memory():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)


@contextmanager
def _cpu_limit(seconds):
    def stop(*_):
        raise TooSlow

    before = signal.signal(signal.SIGPROF, stop)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, before)
