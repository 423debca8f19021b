"""The command tree. Services add their commands through entry points, and each is imported when it is used."""

from contextvars import copy_context
from importlib.metadata import entry_points
from typing import Any

import click

from cotext.api.errors import CotextError
from cotext.cli.models import models
from cotext.cli.output import FAILED, printable
from cotext.cli.serve import run, serve
from cotext.locale import tr
from cotext.services import needing_extra


class PluginGroup(click.Group):
    def __init__(self, *args: Any, plugins: str, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._plugins = entry_points(group=plugins)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted({*self.commands, *self._plugins.names})

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return self._plugins[cmd_name].load() if cmd_name in self._plugins.names else self.commands.get(cmd_name)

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


@click.group(cls=PluginGroup, plugins="cotext.commands", context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="cotext")
def main() -> None:
    """Judge words and sentences in their context."""


main.add_command(serve)
main.add_command(run)
main.add_command(models)
main.add_command(PluginGroup("dataset", plugins="cotext.dataset", help="Make a labelled data set."))
main.add_command(PluginGroup("eval", plugins="cotext.eval", help="Score a service on labelled data."))
main.add_command(PluginGroup("train", plugins="cotext.train", help="Fit a service's weights."))
