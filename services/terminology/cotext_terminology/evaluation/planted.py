"""How many faults the check finds that were planted in LegISTyr's best translations, and how many it sees unplanted.

The planting knows nothing of how the check reads a sentence, and leaves no case out for being hard.
"""

import random
import re
from collections import Counter
from collections.abc import Callable, Sequence

from cotext.api.terminology import Verdict
from cotext_terminology.checking.checker import Checker
from cotext_terminology.checking.segments import SegmentCheck
from cotext_terminology.evaluation.systems import GoldSentence, Trial, index_of

_WORD = re.compile(r"\w+")
_DIGITS = re.compile(r"\d+")
_INTERCHANGEABLE = [
    "zwei drei vier fünf sechs sieben acht neun zehn elf zwölf "
    "vierzehn fünfzehn achtzehn zwanzig dreißig sechzig neunzig",
    "ersten zweiten dritten vierten fünften sechsten achtzehnten",
    "erste zweite dritte vierte fünfte sechste achtzehnte",
    "Januar Februar März April Mai Juni Juli August September Oktober November Dezember",
    "Hälfte Drittel Viertel",
]
_WITHOUT_NEGATION = {"nicht": "", "nie": "", "niemals": "", "ohne": "mit", "niemand": "jeder", "nichts": "alles"}
_WITHOUT_NEGATION |= {"kein" + ending: "ein" + ending for ending in ("", "e", "em", "en", "er", "es")}
_WITH_NEGATION = {
    word: f"{word} nicht" for word in ("ist", "sind", "wird", "werden", "kann", "können", "muss", "müssen")
}
_WITH_NEGATION |= {word: "k" + word for word in ("ein", "eine", "einen")}
_OTHER_MODAL = {
    "kann": "muss",
    "können": "müssen",
    "darf": "muss",
    "dürfen": "müssen",
    "muss": "kann",
    "müssen": "können",
}

Planting = Callable[[str, random.Random], list[str]]
Baseline = Callable[[str, str], bool]


def best_translation(item: GoldSentence) -> str | None:
    """Of those with the expected term, the one whose words the other systems share most."""
    words = {text: set(_WORD.findall(text)) for text in item.translations.values() if text and item.st_term in text}
    return max(
        words,
        key=lambda text: sum(len(words[text] & each) / len(words[text] | each) for each in words.values()),
        default=None,
    )


def with_other_numbers(text: str, chance: random.Random) -> list[str]:
    """A version for each number, in digits or in words."""
    versions = []
    for match in _DIGITS.finditer(text):
        at = chance.randrange(*match.span())
        versions.append(
            text[:at] + chance.choice([digit for digit in "123456789" if digit != text[at]]) + text[at + 1 :]
        )
    for words in map(str.split, _INTERCHANGEABLE):
        versions += _replaced(text, {word: chance.choice([each for each in words if each != word]) for word in words})
    return versions


def with_dropped_negations(text: str, _: random.Random) -> list[str]:
    return _replaced(text, _WITHOUT_NEGATION)


def with_added_negation(text: str, chance: random.Random) -> list[str]:
    versions = _replaced(text, _WITH_NEGATION)
    return chance.sample(versions, min(len(versions), 1))


def with_other_modals(text: str, _: random.Random) -> list[str]:
    return _replaced(text, _OTHER_MODAL)


def _replaced(text: str, replacements: dict[str, str]) -> list[str]:
    """A version for each word that has a replacement."""
    words = (match for match in _WORD.finditer(text) if match[0] in replacements)
    return [(text[: word.start()] + replacements[word[0]] + text[word.end() :]).replace("  ", " ") for word in words]


def _digits_differ(source: str, text: str) -> bool:
    return Counter(_DIGITS.findall(source)) != Counter(_DIGITS.findall(text))


def _presence_differs(italian: str, german: str) -> Baseline:
    return lambda source, text: bool(re.search(italian, source.lower())) != bool(re.search(german, text.lower()))


_NEGATION_DIFFERS = _presence_differs(r"\bnon\b", r"\b(?:nicht|kein\w*)\b")
_MODAL_DIFFERS = _presence_differs(r"\b(?:può|possono)\b", r"\b(?:kann|können|darf|dürfen)\b")
_BASELINES: dict[Verdict, tuple[str, Baseline]] = {
    Verdict.NUMBER: ("other digits", _digits_differ),
    Verdict.NEGATION: ("non or nicht on one side", _NEGATION_DIFFERS),
    Verdict.MODALITY: ("può or kann on one side", _MODAL_DIFFERS),
}
PLANTINGS: dict[str, tuple[Verdict, Planting]] = {
    "Changed number found": (Verdict.NUMBER, with_other_numbers),
    "Dropped negation found": (Verdict.NEGATION, with_dropped_negations),
    "Added negation found": (Verdict.NEGATION, with_added_negation),
    "Changed modal verb found": (Verdict.MODALITY, with_other_modals),
}


async def planted_trials(checker: Checker, items: Sequence[GoldSentence]) -> list[tuple[str, str, list[Trial]]]:
    """Each measure's name, its baseline's name, and its trials. A fault is found by a finding of its verdict."""
    best = [(item, text) for item in items if (text := best_translation(item))]
    measures = []
    for name, (verdict, plant) in PLANTINGS.items():
        cases = [(item, version) for item, text in best for version in plant(text, random.Random(text))]
        measures.append((name, _BASELINES[verdict][0], await _trials(checker, cases, [verdict])))
    measures.append(("Unchanged translation flagged", "any of those", await _trials(checker, best, list(_BASELINES))))
    return measures


async def _trials(checker: Checker, cases: Sequence[tuple[GoldSentence, str]], verdicts: list[Verdict]) -> list[Trial]:
    checks = [SegmentCheck(text, item.source) for item, text in cases]
    await checker.check(index_of([]), checks)
    return [
        Trial(
            item.it_term,
            any(finding.verdict in verdicts for finding in check.findings),
            any(_BASELINES[verdict][1](item.source, text) for verdict in verdicts),
        )
        for (item, text), check in zip(cases, checks, strict=True)
    ]
