"""Progress on standard error: a bar in a terminal, and a line now and then in a log."""

import time
from collections.abc import Iterator, Sequence
from typing import TypeVar

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

_SECONDS_A_LINE = 30

Step = TypeVar("Step")


def with_progress(title: str, steps: Sequence[Step], done: int = 0) -> Iterator[Step]:
    """Yield the steps after the first `done`."""
    console = Console(stderr=True, markup=False, highlight=False, soft_wrap=True)
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    with Progress(*columns, console=console, disable=not console.is_terminal) as bar:
        task = bar.add_task(title, total=len(steps), completed=done)
        reported = -float("inf")
        for number in range(done, len(steps)):
            yield steps[number]
            bar.advance(task)
            if not console.is_terminal and (time.monotonic() - reported > _SECONDS_A_LINE or number + 1 == len(steps)):
                console.print(f"{title}: {number + 1:,} of {len(steps):,}")
                reported = time.monotonic()
