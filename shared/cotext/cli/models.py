"""`cotext models`."""

from collections.abc import Sequence

import click

from cotext.api.errors import SetupError
from cotext.cli.options import json_option
from cotext.cli.output import print_json, print_table
from cotext.cli.platforms import building_obstacle
from cotext.extras import needing_extra
from cotext.inference.store import ModelSpec, ModelStore
from cotext.services import find_service, service_names

services_argument = click.argument("services", nargs=-1, type=click.Choice(service_names()), metavar="[SERVICE]...")


def models_of(services: Sequence[str], *, startup_only: bool = False) -> dict[ModelSpec, list[str]]:
    """Give the models that the services (or all, if none is named) need, each with its users."""
    users: dict[ModelSpec, list[str]] = {}
    for name in services or service_names():
        for spec in find_service(name).needed_models(startup_only=startup_only):
            users.setdefault(spec, []).append(name)
    return users


def _store() -> ModelStore:
    from cotext.settings import Settings  # `cotext --help` imports this module, and does not wait for pydantic.

    return ModelStore(Settings.load().models_dir)


@click.group()
def models() -> None:
    """Build and list models."""


@models.command()
@services_argument
@click.option("--startup-only", is_flag=True, help="Leave out the models that can be built at their first use.")
def build(services: tuple[str, ...], startup_only: bool) -> None:
    """Download and export the models that are missing or damaged."""
    store = _store()
    wanted = [spec for spec in models_of(services, startup_only=startup_only) if store.state(spec) != "ready"]
    if wanted and (obstacle := building_obstacle()):
        raise SetupError(obstacle)
    for number, spec in enumerate(wanted, 1):
        click.echo(f"[{number}/{len(wanted)}] Building {spec.source}", err=True)
        with needing_extra("export,cpu"):
            from cotext.inference.building.publish import build

            build(store, spec)
    click.echo(f"The models are ready in {store.root}", err=True)


@models.command("list")
@services_argument
@json_option
def list_models(services: tuple[str, ...], as_json: bool) -> None:
    """Show the models that the services need, and their state."""
    store = _store()
    rows = [
        {
            "model": spec.source,
            "task": spec.task,
            "services": " ".join(users),
            "state": store.state(spec),
            "megabytes": sum(file.stat().st_size for file in store.path(spec).rglob("*")) // 2**20,
        }
        for spec, users in models_of(services).items()
    ]
    if as_json:
        print_json(rows)
    else:
        print_table(str(store.root), ["Model", "Task", "Services", "State", "MB"], ([*row.values()] for row in rows))
