"""A progress line on standard error. Only a terminal gets it, and it leaves nothing behind."""

from rich.console import Console
from rich.progress import BarColumn, Progress, SpinnerColumn, TaskProgressColumn, TextColumn, TimeElapsedColumn

from cotext.cli.output import printable


class ProgressLine:
    def __init__(self) -> None:
        console = Console(stderr=True)
        self._display = Progress(
            SpinnerColumn(),
            TextColumn("{task.description}", markup=False),
            BarColumn(),
            TaskProgressColumn(),
            TimeElapsedColumn(),
            console=console,
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
        )
        self._is_wanted = console.is_interactive and console.file.isatty()
        self._task = self._display.add_task("Working", total=None)

    def begin(self, description: str) -> None:
        """Start on a piece of work whose size is not known yet."""
        self._display.remove_task(self._task)
        self._task = self._display.add_task(" ".join(printable(description).split()), total=None)
        self.show()

    def advance(self, done: int, total: int) -> None:
        self._display.update(self._task, completed=done, total=total)
        self.show()

    def hide(self) -> None:
        """Make room for output. The next step brings the line back."""
        if self._display.live.is_started:
            self._display.stop()

    def show(self) -> None:
        if self._is_wanted:
            self._display.start()
