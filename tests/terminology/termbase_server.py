"""The termbase endpoints alone, as a process that starts in a second because it loads no model."""

import asyncio
import sys

import uvicorn

from cotext.runtime.logs import configure_logs
from cotext.serving.app import App
from cotext_terminology.service import TerminologySettings
from cotext_terminology.store import TermbaseStore
from cotext_terminology.store.routes import ROUTES

COMMAND = [sys.executable, "-P", __file__]


async def serve(port):
    settings = TerminologySettings.load()
    configure_logs("terminology", "debug")
    async with App(ROUTES, {"store": TermbaseStore.open(settings)}).opened(settings) as app:
        await uvicorn.Server(
            uvicorn.Config(app, port=port, interface="asgi3", lifespan="off", access_log=False)
        ).serve()


if __name__ == "__main__":
    asyncio.run(serve(int(sys.argv[-1])))
