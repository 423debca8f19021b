"""The termbase endpoints alone, as a process that starts in a second because it loads no model."""

import sys

import uvloop

from cotext.runtime.logs import configure_logs
from cotext.serving.app import App
from cotext.serving.process import serve_app
from cotext_terminology.service import TerminologySettings
from cotext_terminology.store.routes import router
from cotext_terminology.store.store import TermbaseStore

COMMAND = [sys.executable, "-P", __file__]

if __name__ == "__main__":
    settings = TerminologySettings.load()
    configure_logs("terminology", "debug")
    app = App([router(settings)], {"store": TermbaseStore.open(settings)})
    uvloop.run(serve_app("terminology", app, settings, "127.0.0.1", int(sys.argv[-1])))
