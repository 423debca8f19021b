from cotext.serving.app import App
from cotext.settings import Settings


def create_app(settings: Settings) -> App:
    return App([], {})
