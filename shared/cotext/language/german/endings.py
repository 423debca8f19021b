"""What a noun's ending tells: a compound declines as its last part does, and a derived noun as its suffix does."""

import json
from functools import cache
from pathlib import Path

from cotext.language.spelling import with_umlaut

RULES_FILE = Path(__file__).with_name("endings.json")
WORD_START = "^"
UMLAUT = "¨"

Rules = dict[str, str]
"""A value for each ending. The longest ending that a word has decides."""


def predicted(feature: str, word: str) -> str:
    """A noun's `gender`, or the change that makes its `genitive`, its `plural` or its `linking` form."""
    return by_longest_ending(_rules()[feature], word)


def by_longest_ending(rules: Rules, word: str) -> str:
    marked = WORD_START + word.lower()
    return next(rules[marked[start:]] for start in range(len(marked) + 1) if marked[start:] in rules)


def changed(word: str, change: str) -> str:
    """A change is an optional umlaut, a hyphen for each letter to drop, and letters to add: "¨e", "--en"."""
    stem = with_umlaut(word) if change.startswith(UMLAUT) else word
    return stem[: len(stem) - change.count("-")] + change.lstrip(UMLAUT + "-")


@cache
def _rules() -> dict[str, Rules]:
    """The file lists the endings of each value."""
    features = json.loads(RULES_FILE.read_bytes())
    return {
        feature: {ending: value for value, endings in values.items() for ending in endings.split(" ")}
        for feature, values in features.items()
    }
