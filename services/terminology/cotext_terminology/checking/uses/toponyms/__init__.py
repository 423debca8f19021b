"""The country that a German word names or lies in: Tirol, München, Münchner, österreichischen."""

import tomllib
from collections.abc import Iterator
from enum import Enum, auto
from functools import cache
from itertools import repeat
from pathlib import Path
from typing import NamedTuple

from cotext.language.german.forms import adjective_forms

ITALY = "IT"
ELSEWHERE = "other"
TOWNS = Path(__file__).with_name("towns.tsv")

_REGIONS = Path(__file__).with_name("regions.toml")
_PUNCTUATION = """.,;:!?()[]„“”"«»‚‘’'*_"""


class ToponymKind(Enum):
    REGION = auto()
    """A country, or one of its states."""
    TOWN = auto()


class Toponym(NamedTuple):
    countries: frozenset[str]
    kind: ToponymKind
    is_adjective: bool = False

    @property
    def is_abroad(self) -> bool:
        return ITALY not in self.countries


def toponym_of(written: str, previous: str = "") -> Toponym | None:
    """Punctuation around the word is ignored, and one part of Berlin-Mitte is enough."""
    return next(filter(None, map(_toponyms().get, (f"{previous} {written}", *_words(written)))), None)


def has_toponym(text: str) -> bool:
    return not _toponyms().keys().isdisjoint(_words(text))


def _words(text: str) -> Iterator[str]:
    return map(str.strip, text.replace("-", " ").split(), repeat(_PUNCTUATION))


@cache
def _toponyms() -> dict[str, Toponym]:
    lines = (line.split("\t") for line in TOWNS.read_text(encoding="utf-8").splitlines() if not line.startswith("#"))
    names = {name: Toponym(frozenset(countries.split()), ToponymKind.TOWN) for name, countries in lines}
    adjectives: dict[str, Toponym] = {}
    for country, words in tomllib.loads(_REGIONS.read_text(encoding="utf-8")).items():
        region = Toponym(frozenset({country}), ToponymKind.REGION)
        names |= dict.fromkeys([*words["names"].split(), *words.get("phrases", ())], region)
        forms = (form for stem in words["adjectives"].split() for form in adjective_forms(stem))
        adjectives |= {each: region._replace(is_adjective=True) for form in forms for each in (form, form.capitalize())}
    for name, place in names.items():
        adjectives |= dict.fromkeys(_adjectives_from(name), place._replace(is_adjective=True))
    genitives = {name + "s": place for name, place in names.items()}
    return genitives | adjectives | names | {name.upper(): place for name, place in names.items()}


def _adjectives_from(name: str) -> tuple[str, ...]:
    """Wiener, Karlsruher, Bremer, Bozner."""
    if name.endswith("en"):
        return (name + "er", name[:-1] + "r", name[:-2] + "ner")
    return (name.removesuffix("e") + "er",)
