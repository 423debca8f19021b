"""The command tree. Services add their commands through entry points, and each is imported when it is used."""

import gc
from collections.abc import Mapping
from contextvars import copy_context
from functools import cached_property
from importlib.metadata import entry_points
from pkgutil import resolve_name
from typing import Any

import click

import cotext.inference  # noqa: F401 (switches telemetry off before any command imports a model library)
from cotext.api.errors import CotextError
from cotext.cli.output import FAILED, printable
from cotext.extras import needing_extra
from cotext.locale import tr

_OWN = {"models": "cotext.cli.models:models", "run": "cotext.cli.serve:run", "serve": "cotext.cli.serve:serve"}


class PluginGroup(click.Group):
    def __init__(self, *args: Any, plugins: str, own: Mapping[str, str] | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._plugins, self._own = plugins, own or {}

    @cached_property
    def _paths(self) -> dict[str, str]:
        return {**self._own, **{plugin.name: plugin.value for plugin in entry_points(group=self._plugins)}}

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted({*self.commands, *self._paths})

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return resolve_name(self._paths[cmd_name]) if cmd_name in self._paths else self.commands.get(cmd_name)

    def invoke(self, ctx: click.Context) -> Any:
        # A command's language of messages ends with it.
        return copy_context().run(self._invoke, ctx)

    def _invoke(self, ctx: click.Context) -> Any:
        try:
            with needing_extra("all"):
                return super().invoke(ctx)
        except BrokenPipeError:
            raise  # Click ends quietly when its reader leaves.
        except (CotextError, OSError) as error:
            cause = error.detail if isinstance(error, CotextError) else str(error)
            click.echo(tr("Error: {message}", message=printable(cause)), err=True)
            ctx.exit(FAILED)


class Program(PluginGroup):
    """Keeps the garbage collector off what is imported, which lives as long as the process does.

    Searching it, again and again during the imports and once more at exit, would be a fifth of a short command's time.
    """

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        gc.disable()
        try:
            return super().__call__(*args, **kwargs)
        finally:
            _collect_only_new_objects()

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        resolved = super().resolve_command(ctx, args)
        if not gc.isenabled():
            _collect_only_new_objects()
        return resolved


def _collect_only_new_objects() -> None:
    gc.freeze()
    gc.enable()


@click.group(cls=Program, plugins="cotext.commands", own=_OWN, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="cotext")
def main() -> None:
    """Judge words and sentences in their context."""


main.add_command(PluginGroup("dataset", plugins="cotext.dataset", help="Make a labelled data set."))
main.add_command(PluginGroup("eval", plugins="cotext.eval", help="Score a service on labelled data."))
main.add_command(PluginGroup("train", plugins="cotext.train", help="Fit a service's weights."))
