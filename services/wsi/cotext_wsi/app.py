from cotext.serving.app import App
from cotext_wsi.service import WsiSettings


def create_app(settings: WsiSettings) -> App:
    return App([], {})
