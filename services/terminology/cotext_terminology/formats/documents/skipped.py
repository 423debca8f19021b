"""The text that a reader leaves unread, summed up by reason."""

from collections import defaultdict

from cotext.api.termbases import Skipped
from cotext_terminology.locale import tr, translatable

ATTRIBUTES = translatable("Titles and alternative texts inside tags and links were not checked.")
OTHER_LANGUAGES = translatable("Translations with no German side were not checked.")
OTHER_VARIANTS = translatable("The German of other countries was not checked, since there is a South Tyrolean version.")


class SkippedPlaces:
    def __init__(self) -> None:
        self._places: defaultdict[str, dict[str, None]] = defaultdict(dict)

    def add(self, place: str, reason: str) -> None:
        self._places[reason][place] = None

    def summary(self) -> list[Skipped]:
        return [Skipped(some_places(list(places)), reason) for reason, places in self._places.items()]


def some_places(places: list[str], most: int = 3) -> str:
    shown, more = "; ".join(places[:most]), len(places) - most
    return tr("{places} and {count:,} more", places=shown, count=more) if more > 0 else shown
