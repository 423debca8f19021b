"""Faulty terms inside compounds and derived words: Manteltarifvertrag, USt-Satz, tarifvertraglich."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import compress, count
from typing import NamedTuple
from weakref import proxy

from cotext.api.envelope import Span
from cotext.language.german.compounds import (
    can_end_compound,
    can_open_compound,
    combining_forms,
    compound_parts,
    frequency,
)
from cotext.language.lexicon import is_known, lemma, zipf
from cotext.language.spelling import HYPHENS, fold, letters, without_umlauts
from cotext_terminology.matching import ellipsis
from cotext_terminology.matching.matches import Match
from cotext_terminology.matching.rules import TermWord, WordRole
from cotext_terminology.matching.tokens import Tokens
from cotext_terminology.matching.trie import ConceptTerm, Trie
from cotext_terminology.termbase import GERMAN, Status
from cotext_terminology.verdicts import VALID, verdict_of

KEY_LENGTH = 4
"""A term is filed under its first letters. A shorter word is found only between hyphens."""
VALID_TERM_REACH = 20
"""How many letters a valid term inside a longer word may add to a faulty one, on either side."""
# On the Zipf scale.
COMMON = 4.0
RIVAL_MARGIN = 0.6

_SUFFIX = re.compile("(?:lich|isch|los|haft)(?:e[mnrs]?)?|(?:lich)?keit|heit|schaft(?:en)?")
_HYPHEN = re.compile(rf"[{HYPHENS}](?!\s+[a-zäöüß])")


class TermPart(NamedTuple):
    """Where a term stands in a word, with its ending or linking element."""

    start: int
    end: int
    entries: list[ConceptTerm]


class _Word:
    """A word's letters with no case or umlauts, and where each stands in the word as it was written."""

    def __init__(self, written: str) -> None:
        self.written, self.plain = written, _plain(written)
        self.offsets = [offset for offset, letter in enumerate(written) if letter.isalnum() for _ in _plain(letter)]

    def span(self, first: int, length: int) -> tuple[int, int]:
        return self.offsets[first], self.offsets[first + length - 1] + 1

    def around(self, start: int, end: int) -> tuple[str, str]:
        """The letters that are joined to a part. A hyphen needs no dictionary to confirm that a word ends there."""
        return letters(_HYPHEN.split(self.written[:start])[-1]), letters(_HYPHEN.split(self.written[end:])[0])


class CompoundIndex:
    """The terms of one word that are a fault for some concept, filed for finding them inside other words."""

    def __init__(self, trie: Trie) -> None:
        self._trie = trie
        self._faulty: dict[TermWord, list[ConceptTerm]] = {}
        self._by_key: dict[str, list[tuple[str, TermWord]]] = defaultdict(list)
        for node in trie.root.children.values():
            if node.word and not all(map(_is_valid, node.entries)):
                self._faulty[node.word] = node.entries
        # Sorted, since the order of a trie's children depends on the edits that led to it.
        for word in sorted(self._faulty):
            stem = _plain(word.text).removesuffix("r").removesuffix("e")
            if word.role is WordRole.ALONE and len(stem) >= KEY_LENGTH:
                self._by_key[stem[:KEY_LENGTH]].append((stem, word))
        index: CompoundIndex = proxy(self)  # As in `Trie`.
        self._term_in = lru_cache(maxsize=2**16)(lambda written: index._find(written))

    def scan(self, tokens: Tokens, offset: int) -> list[Match]:
        """The words that hold such a term, and are no term themselves."""
        words = tokens.short_words.copy()
        for index in ellipsis.cut_modifiers(tokens):
            words[index] += "-"
        parts = list(map(self._term_in, words))
        matches = []
        for index, part in zip(compress(count(), parts), filter(None, parts), strict=True):
            start, word = offset + tokens.start(index), words[index]
            span = Span(start + part.start, start + part.end)
            matches.append(Match(start, start + len(word), part.entries, word.endswith("-"), span))
        return matches

    def _find(self, written: str) -> TermPart | None:
        """The longest term, if the word holds several."""
        parts = [*self._between_hyphens(written), *self._among_letters(written)]
        part = max(parts, key=lambda part: part.end - part.start, default=None)
        if part is None or (not written.endswith("-") and self._terms_spelled(written)):
            return None
        return None if self._is_in_valid_term(written, part) else part

    def _between_hyphens(self, written: str) -> Iterator[TermPart]:
        start = 0
        for piece in _HYPHEN.split(written) if not written.isalnum() else ():
            for word in self._trie.candidates(piece) if piece and piece != written else ():
                if word in self._faulty and (word.role is WordRole.ALONE or letters(word.text) == letters(piece)):
                    yield TermPart(start, start + len(piece), self._faulty[word])
            start += len(piece) + 1

    def _among_letters(self, written: str) -> Iterator[TermPart]:
        plain = _plain(written)
        for first in range(len(plain) - KEY_LENGTH + 1):
            for stem, term in self._by_key.get(plain[first : first + KEY_LENGTH], ()):
                if plain.startswith(stem, first):
                    yield from self._confirmed(_Word(written), first, term)

    def _confirmed(self, word: _Word, first: int, term: TermWord) -> Iterator[TermPart]:
        """The term's letters start at `first`. They are the term if the rest of the word is words too."""
        spans = self._forms(word, first, term)
        start, end = max(spans, key=lambda span: _likelihood(word.around(*span)[1]), default=(0, 0))
        before, after = word.around(start, end)
        entries, form = self._faulty[term], letters(word.written[start:end])
        has_real_rest = _likelihood(after) > 0 and (not before or can_open_compound(before))
        if (
            0 < end - start < len(word.written)
            and has_real_rest
            and not _is_lexicalised(before, form, after, entries[0])
        ):
            yield TermPart(start, end, entries)

    def _forms(self, word: _Word, first: int, term: TermWord) -> Iterator[tuple[int, int]]:
        """As the head, then as a modifier."""
        start = word.offsets[first]
        head = word.written[start:]
        if self._trie.language.fits(term, head.capitalize() if term.text[0].isupper() else head.lower(), fold(head)):
            yield start, len(word.written)
        for form in _combining_forms(term.text):
            if word.plain.startswith(form, first):
                yield word.span(first, len(form))

    def _is_in_valid_term(self, written: str, part: TermPart) -> bool:
        """Whether a longer stretch of the word, with the part in it, is a valid term."""
        starts = range(max(part.start - VALID_TERM_REACH, 0), part.start + 1)
        ends = range(part.end, min(part.end + VALID_TERM_REACH, len(written)) + 1)
        stretches = (written[start:end] for start in starts for end in ends)
        found = (entries for stretch in stretches for entries in self._terms_spelled(stretch.capitalize()))
        return any(entries is not part.entries and any(map(_is_valid, entries)) for entries in found)

    def _terms_spelled(self, written: str) -> list[list[ConceptTerm]]:
        return [node.entries for node in self._trie.openings(written) if node.entries]


def _likelihood(rest: str) -> float:
    """How surely the letters after a term are a suffix or a word: 0 if they are neither."""
    if not rest or _SUFFIX.fullmatch(rest.lower()):
        return math.inf
    return frequency(rest) + is_known(rest.lower(), GERMAN) if can_end_compound(rest) else 0


def _is_lexicalised(before: str, form: str, after: str, entry: ConceptTerm) -> bool:
    """Whether the word has a meaning of its own, as Krankenpfleger has, or is better cut elsewhere."""
    term = letters(entry.term.text)
    whole = (before + (form + after if after else term)).lower()
    if (before or after) and zipf(lemma(whole, GERMAN) or whole, GERMAN) > frequency(term):
        return True
    if len(parts := compound_parts(term)) > 1:
        return _has_rival(before, form, after, parts, frequency(term))
    if entry.term.status is Status.DEPRECATED or not (before or after) or not is_known(whole, GERMAN):
        return False
    # A listed compound has its own meaning if a common word ends it, or if a very common word is anywhere in it.
    return frequency(term) >= COMMON or (zipf(term, GERMAN) > 0 and not can_end_compound(after))


def _has_rival(before: str, form: str, after: str, parts: tuple[str, ...], own: float) -> bool:
    """Firmenbuchhaltung holds Buchhaltung, a far commoner word than Firmenbuch."""
    rivals = [before + parts[0]] if before else []
    if after and (last := form.lower().rfind(parts[-1].lower())) > 0:
        rivals.append(form[last:] + after)
    return any(frequency(rival) > own + RIVAL_MARGIN for rival in rivals)


@lru_cache(maxsize=2**12)
def _combining_forms(term: str) -> list[str]:
    return sorted(set(map(_plain, combining_forms(letters(term)))))


def _plain(written: str) -> str:
    return without_umlauts(letters(written).casefold())


def _is_valid(entry: ConceptTerm) -> bool:
    return verdict_of(entry.term) in VALID
