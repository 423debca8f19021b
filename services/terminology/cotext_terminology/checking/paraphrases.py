"""Renderings that are not the term, and yet may be right. They turn a missing term from an error into a warning."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import cached_property

from cotext.language.german.phrases import adjective_stem
from cotext.language.italian import ARTICLES, PREPOSITIONS
from cotext.language.spelling import fold
from cotext_terminology.checking.termhood import acronym, neighbours
from cotext_terminology.checking.verdicts import VALID, verdict_of
from cotext_terminology.matching.abbreviations import is_abbreviation
from cotext_terminology.matching.german import German
from cotext_terminology.matching.matches import Match
from cotext_terminology.matching.tokens import Tokens
from cotext_terminology.termbase import ITALIAN, Term

SHORTEST_PART = 3
MOST_INSERTED_WORDS = 2
_WINDOW = 1_000
_SHARED_LETTERS = 5
_LEAST_LIKENESS = 0.75


class Paraphrases:
    def __init__(self, text: str, source: str, matches: Sequence[Match]) -> None:
        self._text, self._source, self._matches = text, source, matches

    def of(self, italian: Match, terms: Sequence[Term]) -> str | None:
        """What the text has in place of one of `terms`, near the place that corresponds to the Italian term's."""
        place = italian.start * len(self._text) // len(self._source)
        nearby = self._text[max(place - _WINDOW, 0) : place + _WINDOW]
        words = Tokens(nearby).words
        in_one_word = self._compound(italian, terms, words) or _lookalike(terms, words) or _initials(terms, words)
        return in_one_word or _interrupted(terms, nearby) or self._by_acronym(italian)

    def _compound(self, italian: Match, terms: Sequence[Term], words: list[str]) -> str | None:
        """One that the Italian phrase accounts for: Arbeitgeberpflichten, for obblighi del datore di lavoro."""
        before, after = neighbours(self._source, italian)
        may_modify = before not in ARTICLES and before != "."
        may_be_modified = any(word in PREPOSITIONS or len(word) > 4 for word in after[:1])
        parts = [term.text.lower().rstrip(".") for term in terms if " " not in term.text]
        for word in words:
            for part in parts:
                if (
                    _opens_with_hyphen(word, part)
                    or (may_modify and _opens(word, part))
                    or (may_be_modified and _closes(word, part))
                ):
                    return word
        return None

    def _by_acronym(self, italian: Match) -> str | None:
        """Termbases often keep DPI and dispositivo di protezione individuale apart, and a translator may swap them."""
        term = italian.entries[0].term
        return self._rendered_acronyms.get((acronym(term), not is_abbreviation(term)))

    @cached_property
    def _rendered_acronyms(self) -> dict[tuple[str, bool], str]:
        valid = {
            concept.id: (concept, term)
            for match in self._matches
            for concept, term in match.entries
            if verdict_of(term) in VALID
        }
        return {
            (letters, is_abbreviation(italian)): german.text
            for concept, german in valid.values()
            for italian in concept.terms_in(ITALIAN)
            if len(letters := acronym(italian)) >= SHORTEST_PART
        }


def _opens_with_hyphen(word: str, part: str) -> bool:
    return "-" in word and fold(word.partition("-")[0]) == fold(part)


def _opens(word: str, part: str) -> bool:
    # Gesellschafter is another word, and no compound of Gesellschaft.
    rest = word.lower().removeprefix(adjective_stem(part))
    return len(part) > 4 and len(rest) < len(word) and (rest == "s" or len(rest) > 4)


def _closes(word: str, part: str) -> bool:
    position = word.lower().rfind(part if len(part) > 4 else "-" + part)
    return position >= SHORTEST_PART and len(word) - position - len(part) <= SHORTEST_PART


def _lookalike(terms: Sequence[Term], words: list[str]) -> str | None:
    """A compound that differs only in its middle. It is a slip, or the everyday word: Sicherheitsmaßnahme."""
    for term in terms:
        stem = adjective_stem(term.text)
        if " " in stem or len(stem) < 2 * _SHARED_LETTERS + 2:
            continue
        shape = re.compile(rf"{re.escape(stem[:_SHARED_LETTERS])}\w*{re.escape(stem[-_SHARED_LETTERS:])}\w{{0,2}}")
        for word in words:
            if word.startswith(stem) or abs(len(word) - len(stem)) > 4 or not shape.fullmatch(word):
                continue
            if SequenceMatcher(None, stem, adjective_stem(word)).ratio() >= _LEAST_LIKENESS:
                return word
    return None


def _initials(terms: Sequence[Term], words: list[str]) -> str | None:
    """The usual way to cite a long name: DPR, for Dekret des Präsidenten der Republik."""
    initials = {"".join(word[0] for word in term.text.split() if word[0].isupper()) for term in terms}
    return next((word for word in words if len(word) >= SHORTEST_PART and word in initials), None)


def _interrupted(terms: Sequence[Term], nearby: str) -> str | None:
    """A term with words put into it, or with its noun made a verb: teilweise stattgegeben, for teilweise Stattgabe."""
    gap = rf"\w{{0,3}}\s+(?:\w+\s+){{0,{MOST_INSERTED_WORDS}}}"
    for term in terms:
        words = [word for word in Tokens(term.text).words if fold(word) not in German.function_words]
        if len(words) < 2 or is_abbreviation(term):
            continue
        *stems, last = (re.escape(adjective_stem(word)) for word in words)
        verb = re.escape(words[-1][:_SHARED_LETTERS].lower())
        if found := re.search(rf"\b(?i:{gap.join(stems)}){gap}(?:(?i:{last})\w{{0,3}}|{verb}\w+)\b", nearby):
            return " ".join(found[0].split())
    return None
