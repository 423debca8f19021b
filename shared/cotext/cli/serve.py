"""`cotext serve` and `cotext run`."""

import subprocess
import sys

import click

from cotext.api.errors import SetupError
from cotext.cli.models import models_of, services_argument
from cotext.cli.platforms import serving_obstacle
from cotext.cli.supervisor import COTEXT, Supervisor
from cotext.extras import needing_extra
from cotext.inference.store import ModelStore
from cotext.services import GATEWAY, find_service, service_names

host_option = click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
port_option = click.option("--port", default=8080, type=click.IntRange(1, 65535), show_default=True)


@click.command()
@services_argument
@host_option
@port_option
def serve(services: tuple[str, ...], host: str, port: int) -> None:
    """Start the gateway and the services (all by default), each as a process."""
    _require_platform()
    names = list(dict.fromkeys(services)) or service_names()
    settings = find_service(GATEWAY).settings.load()
    settings.check_address(host)
    supervisor = Supervisor(names, host, port, settings)
    store = ModelStore(settings.models_dir)
    if not all(store.path(spec).exists() for spec in models_of(names, startup_only=True)):
        # In a process of its own, so that torch's memory goes back afterwards.
        status = subprocess.call([*COTEXT, "models", "build", "--startup-only", *names])
        if status:
            sys.exit(status)
    supervisor.run()


@click.command()
@click.argument("service", type=click.Choice([GATEWAY, *service_names()]))
@host_option
@port_option
@click.option("--supervised", is_flag=True, hidden=True)
def run(service: str, host: str, port: int, supervised: bool) -> None:
    """Run one service, or the gateway, as a container does."""
    _require_platform()
    with needing_extra(service if service == GATEWAY else f"{service},cpu"):
        import uvloop

        from cotext.serving import process

        process.exit_on_termination()
        if supervised:
            process.exit_with_parent()
        uvloop.run(process.serve(service, host, port))


def _require_platform() -> None:
    if obstacle := serving_obstacle():
        raise SetupError(obstacle)
