"""Whose law a sentence speaks of, by the places that it names: Landgericht München is no fault."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from cotext.api.envelope import Span
from cotext.language.german.compounds import can_end_compound, compound_parts
from cotext.language.german.forms import ADJECTIVE_ENDINGS
from cotext.language.german.phrases import ARTICLES, PREPOSITIONS
from cotext.language.paragraphs import split_blocks
from cotext_terminology.alignment.words import SentenceTokens
from cotext_terminology.checking.uses.toponyms import Toponym, ToponymKind, has_toponym, toponym_of
from cotext_terminology.grammar.sentences import sentence_span_around
from cotext_terminology.matching.matches import Match
from cotext_terminology.termbase import GERMAN

MOST_ATTRIBUTES = 3
MOST_LINKS = 4
EARLIER_TEXT = 300
REACH = 800
"""No place that counts for a term is further from it."""

# What may stand between a body and its seat: Obergericht des Kantons Bern, Finanzamt in St. Pölten.
_LINKS = frozenset({"in", "im", "von", "zu", "für", "bad", "st", "sankt", *ARTICLES})
_TERRITORIES = frozenset({"Kanton", "Land", "Staat", "Freistaat", "Republik", "Stadt", "Gemeinde", "Dorf", "Kreis"})
_LAW = frozenset({"Recht", "Gesetz", "Gesetzgebung", "Ordnung", "Rechtsprechung", "Gericht", "Behörde", "Justiz"})
_NAME = re.compile(r" ([A-ZÄÖÜ][a-zäöüß]{3,12})\b")
_CLAUSE_BREAK = re.compile("[,;()–]")


class Jurisdiction(Enum):
    LOCAL = auto()
    """The term's own phrase names a place in Italy."""
    FOREIGN = auto()
    PERHAPS_FOREIGN = auto()
    UNSTATED = auto()


_ABROAD = (Jurisdiction.FOREIGN, Jurisdiction.PERHAPS_FOREIGN)


class _ToponymAt(NamedTuple):
    """A place, at its word's `position` in the sentence."""

    position: int
    place: Toponym


class Jurisdictions:
    """Finds the jurisdiction of each term of one text. It reads no sentence of a paragraph that names no place."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._has_toponym: dict[tuple[int, int], bool] = {}

    def of(self, match: Match) -> Jurisdiction:
        stated = self._read(match) if self._is_near_toponym(match) else Jurisdiction.UNSTATED
        if stated is Jurisdiction.UNSTATED and (name := _NAME.match(self._text, match.end)):
            is_unknown_place = not (toponym_of(name[1]) or can_end_compound(name[1]))  # Bezirksgericht Silz
            return Jurisdiction.PERHAPS_FOREIGN if is_unknown_place else stated
        return stated

    def _is_near_toponym(self, match: Match) -> bool:
        text, first, last = self._text, max(match.start - REACH, 0), match.end + REACH
        start, end = max(text.rfind("\n\n", first, match.start), first), text.find("\n\n", match.end, last)
        if (passage := (start, last if end < 0 else end)) not in self._has_toponym:
            self._has_toponym[passage] = has_toponym(text[slice(*passage)])
        return self._has_toponym[passage]

    def _read(self, match: Match) -> Jurisdiction:
        """What the sentences before have said of a foreign country may still hold."""
        sentence = sentence_span_around(self._text, match.start, match.end, GERMAN)
        start, end = sentence.start, sentence.end
        offset = max(start - EARLIER_TEXT, 0)
        *_, paragraph = split_blocks(self._text[offset : start + 1])
        earlier = offset + paragraph.start
        own = _TermContext(self._text, start, end, match).jurisdiction()
        if own is not Jurisdiction.UNSTATED or earlier == start:
            return own
        is_foreign = _TermContext(self._text, earlier, end, match).jurisdiction() in _ABROAD
        return Jurisdiction.PERHAPS_FOREIGN if is_foreign else own


class _TermContext:
    def __init__(self, text: str, start: int, end: int, match: Match) -> None:
        self._tokens = SentenceTokens(text, Span(start, end))
        term = self._tokens.indexes(match.start, match.end)
        self._first, self._last = term.start, term.stop - 1
        self._systems = {system.value for _, term in match.entries for system in term.systems}

    def jurisdiction(self) -> Jurisdiction:
        """A place that belongs to the term's own phrase decides, and failing that the nearest."""
        named = sorted(self._toponyms(), key=lambda each: self._distance(each.position))
        own = [place for place in (self._toponym_after(), self._toponym_before()) if place]
        if own:
            return Jurisdiction.FOREIGN if all(place.is_abroad for place in own) else Jurisdiction.LOCAL
        foreign = [each for each in named if each.place.is_abroad]
        if not foreign:
            return Jurisdiction.UNSTATED
        if self._tokens.word(self._first - 1).startswith("dortig"):
            return Jurisdiction.FOREIGN
        nearer = named[: next((at for at, each in enumerate(named) if not each.place.is_abroad), len(named))]
        return Jurisdiction.FOREIGN if any(map(self._sets_law, nearer)) else Jurisdiction.PERHAPS_FOREIGN

    def _distance(self, position: int) -> tuple[int, int]:
        """In clauses, then in words."""
        first, last = (position, self._first) if position < self._first else (self._last, position)
        return sum(bool(_CLAUSE_BREAK.search(gap)) for gap in self._tokens.gaps[first + 1 : last + 1]), last - first

    def _toponym(self, position: int) -> Toponym | None:
        words = self._tokens.words
        return toponym_of(words[position], words[position - 1] if position else "")

    def _toponym_after(self) -> Toponym | None:
        """The place after the term, as in Landgericht München and Bundesrat der Schweiz."""
        tokens = self._tokens
        for position in range(self._last + 1, min(self._last + 1 + MOST_LINKS, len(tokens.words))):
            if tokens.mark_before(position) not in ("", "(") and tokens.word(position - 1) != "st":
                break
            if (place := self._toponym(position)) and not place.is_adjective:
                return None if position == self._last + 1 and self._is_first_name(position) else place
            if tokens.word(position) not in _LINKS and self._head(position) not in _TERRITORIES:
                break
        return None

    def _is_first_name(self, position: int) -> bool:
        """Oberbürgermeister Karl Huber: some towns are spelled like one."""
        following = self._tokens.words[position + 1] if self._tokens.word_after(position) else ""
        return following.istitle() and len(following) > 1 and not toponym_of(following)

    def _toponym_before(self) -> Toponym | None:
        """The adjective before the term, as in das deutsche BGB and der Wiener Stadtsenat."""
        for position in range(self._first - 1, max(self._first - 1 - MOST_ATTRIBUTES, -1), -1):
            word = self._tokens.word_before(position + 1)
            if word and (place := self._toponym(position)) and (place.is_adjective or word.endswith("s")):
                return place
            if word in ARTICLES or not (self._tokens.words[position].islower() and word.endswith(ADJECTIVE_ENDINGS)):
                break
        return None

    def _toponyms(self) -> Iterator[_ToponymAt]:
        """In South Tyrol deutsch is mostly the language, and many a town's name is also a noun or a surname."""
        for position, word in enumerate(self._tokens.words):
            if not (place := self._toponym(position)) or self._first <= position <= self._last:
                continue
            if word.lower().startswith("deutsch") and place.is_adjective and not self._qualifies_law(position):
                continue
            if place.kind is ToponymKind.REGION or self._is_town(position, place):
                yield _ToponymAt(position, place)

    def _is_town(self, position: int, place: Toponym) -> bool:
        """Its name follows a preposition or a noun, and its adjective comes before a noun."""
        words = self._tokens.words
        if place.is_adjective:
            return bool(self._tokens.word_after(position)) and words[position + 1].istitle()
        before = self._tokens.word(position - 1)
        return before in PREPOSITIONS or (position > 1 and words[position - 1].istitle() and before not in ARTICLES)

    def _sets_law(self, each: _ToponymAt) -> bool:
        """Nach deutschem Recht does, and so does in Österreich for an Austrian term of the same clause."""
        position, place = each
        if place.is_adjective and self._qualifies_law(position):
            return True
        is_its_term = not place.countries.isdisjoint(self._systems)
        clauses, _ = self._distance(position)
        if place.kind is ToponymKind.TOWN or not is_its_term or (clauses and self._opens_later_clause(position)):
            return False
        is_apart = self._tokens.word(position - 1) in ARTICLES or self._head(position - 1) in _TERRITORIES
        preposition = position - 1 - is_apart
        is_of_later_noun = preposition - 1 > self._last + 1 and self._tokens.words[preposition - 1].istitle()
        return place.is_adjective or (self._tokens.word(preposition) in ("in", "im") and not is_of_later_noun)

    def _opens_later_clause(self, position: int) -> bool:
        """What the sentence's first clause says holds for the rest, but a relative clause speaks only for itself."""
        return position > self._last or any(map(_CLAUSE_BREAK.search, self._tokens.gaps[1 : position + 1]))

    def _qualifies_law(self, position: int) -> bool:
        return self._head(position + 1) in _LAW

    def _head(self, position: int) -> str:
        word = self._tokens.word(position)
        return compound_parts(word)[-1] if word else ""
