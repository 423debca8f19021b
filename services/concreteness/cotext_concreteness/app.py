from cotext.serving.app import App
from cotext_concreteness.service import ConcretenessSettings


def create_app(settings: ConcretenessSettings) -> App:
    return App([], {})
