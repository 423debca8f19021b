"""Walking a text along a trie."""

from itertools import compress, count

from cotext.language.spelling import letters, tidy
from cotext_terminology.matching import abbreviations, ellipsis
from cotext_terminology.matching.matches import Match
from cotext_terminology.matching.rules import TermWord, WordRole
from cotext_terminology.matching.tokens import Tokens
from cotext_terminology.matching.trie import ConceptTerm, Node, Trie
from cotext_terminology.termbase import GERMAN

Words = tuple[TermWord, ...]


class Scanner:
    """Finds one language's terms. It remembers the entries that it has merged, so each request has its own."""

    def __init__(self, trie: Trie) -> None:
        self.trie = trie
        self._merged: dict[tuple[int, int], list[ConceptTerm]] = {}

    def scan(self, tokens: Tokens, offset: int = 0) -> list[Match]:
        """Every match, overlapping ones included. `offset` is where the tokens' text starts in the whole."""
        # Most words open no term, and these are passed over without a step in Python.
        trie = self.trie
        openings = list(map(trie.openings, tokens.short_words))
        fragments = {}
        for index, words in ellipsis.completions(tokens) if trie.language.code == GERMAN else ():
            fragments[index] = tuple(dict.fromkeys(candidate for word in words for candidate in trie.candidates(word)))
            openings[index] += trie.opened_by(fragments[index])
        if not any(openings):
            return []
        walk = _Walk(self, tokens, fragments, offset)
        for index in compress(count(), openings):
            for node in openings[index]:
                walk.follow(node, index, index)
        return walk.matches()

    def merged(self, first: list[ConceptTerm], second: list[ConceptTerm]) -> list[ConceptTerm]:
        """The same list each time for the same two, so that a verdict on it can be reused."""
        key = id(first), id(second)
        if key not in self._merged:
            self._merged[key] = list({id(entry): entry for entry in (*first, *second)}.values())
        return self._merged[key]


class _Walk:
    """`fragments` has, for each word that a hyphen cuts short, what it can be when completed."""

    def __init__(self, scanner: Scanner, tokens: Tokens, fragments: dict[int, Words], offset: int) -> None:
        self.scanner = scanner
        self.language = scanner.trie.language
        self.tokens = tokens
        self.length = len(tokens.words)
        self.candidates = scanner.trie.candidates
        self.offset = offset
        self.fragments = fragments
        self.found: dict[tuple[int, int], Match] = {}

    def follow(self, node: Node, first: int, last: int, kept: tuple[int, int] | None = None) -> None:
        """`node` has matched up to word `last`. Past a coordination, `kept` says which words the match reports."""
        if last in self.fragments and self._is_cut_short(first, last):
            if node.entries and node.word in self.fragments[last]:  # Gemeinde- und Landessteuern has no Gemeinde.
                self._record(node, kept or (first, last), elliptic=True)
        elif node.entries and (not node.is_abbreviated or self._may_end(node, last)):
            self._record(node, kept or (first, last), elliptic=kept is not None)
        if not node.children or last + 1 >= self.length:
            return
        for index in self._next_words(node, last):
            for child in self._children(node, index):
                self.follow(child, first, index, kept)
        if kept is None and last + 3 < self.length:
            self._follow_coordination(node, first, last)

    def _children(self, node: Node, index: int) -> list[Node]:
        words = self.candidates(self.tokens.words[index]) + self.fragments.get(index, ())
        if not words:
            return []
        mark = self.tokens.mark_before(index)
        return [node.children[mark, word] for word in words if (mark, word) in node.children]

    def _next_words(self, node: Node, last: int) -> tuple[int, ...]:
        """After a preposition inside a term, an article may come or go."""
        word = node.word
        is_preposition = word and word.role is WordRole.FUNCTION and word.text in self.language.prepositions
        if is_preposition and last + 2 < self.length and self.tokens.word_after(last) in self.language.articles:
            return (last + 1, last + 2)
        return (last + 1,)

    def _follow_coordination(self, node: Node, first: int, last: int) -> None:
        """Step over the middle of "vertragliches oder gesetzliches Vorkaufsrecht"."""
        tokens, language, other = self.tokens, self.language, last + 2
        if (
            not node.word
            or node.word.role is not WordRole.ADJECTIVE
            or tokens.word(last + 1) not in language.conjunctions
        ):
            return
        if tokens.mark_before(last + 1) or tokens.mark_before(other) or tokens.word(other) in language.function_words:
            return
        if not (tokens.words[other].islower() and tokens.word(other)[-1] == tokens.word(last)[-1]):
            return
        for child in self._children(node, last + 3):
            if child.word and child.word.role is not WordRole.FUNCTION:
                self.follow(child, first, last + 3, (first, last))

    def _is_cut_short(self, first: int, last: int) -> bool:
        """A term that has the hyphen itself, such as Verkehrszeichen und -einrichtungen, is whole."""
        return last in self.fragments and (first == last or not self.tokens.gaps[last].endswith("-"))

    def _may_end(self, node: Node, last: int) -> bool:
        word = node.word
        if word and word.role is WordRole.ABBREVIATION:
            return not abbreviations.is_homograph(word.text, self.tokens, last, self.language.code)
        if word and word.role is WordRole.LITERAL and len(word.text) == 1:  # c. p. c. is not c. p.
            return not (self.tokens.mark_before(last + 1) == "." and self._is_initial(last + 1))
        return True

    def _is_initial(self, index: int) -> bool:
        return len(self.tokens.word(index)) == 1 and self.tokens.gaps[index + 1].startswith(".")

    def _record(self, node: Node, words: tuple[int, int], *, elliptic: bool) -> None:
        first, last = words
        if (match := self.found.get(words)) is not None:
            match.entries = self.scanner.merged(match.entries, node.entries)
            return
        tokens = self.tokens
        start, end = tokens.start(first), tokens.end(last)
        if elliptic and self._is_cut_short(first, last):
            start, end = (start, end + 1) if tokens.mark_before(last + 1).startswith("-") else (start - 1, end)
        elif tokens.gaps[last + 1].startswith(".") and _includes_dot(node, tokens.words[last]):
            end += 1
        self.found[words] = Match(start + self.offset, end + self.offset, node.entries, elliptic)

    def matches(self) -> list[Match]:
        for match in self.found.values():
            if len(match.entries) > 1:
                written = self.tokens.text[match.start - self.offset : match.end - self.offset]
                match.entries = _spelled_alike(match.entries, written)
        return list(self.found.values())


def _includes_dot(node: Node, written: str) -> bool:
    """Whether a dot after a match ends an abbreviation, and not only the sentence."""
    is_initial = len(written) == 1 and node.word is not None and node.word.role is WordRole.LITERAL
    return is_initial or "." in written or node.entries[0].term.text.endswith(".")


def _spelled_alike(entries: list[ConceptTerm], written: str) -> list[ConceptTerm]:
    """Where a concept lists two spellings, such as Veräußerer and the Swiss Veräusserer, the text's own wins."""
    if len({entry.concept.id for entry in entries}) == len(entries):
        return entries
    alike = [entry for entry in entries if _has_spelling_of(entry, written)]
    decided = {entry.concept.id for entry in alike}
    return alike + [entry for entry in entries if entry.concept.id not in decided]


def _has_spelling_of(entry: ConceptTerm, written: str) -> bool:
    listed = entry.term.text
    if abbreviations.is_abbreviation(entry.term):
        return letters(listed) == letters(written)
    written = tidy(written).replace("\u2010", "-")
    same_sharp_s = written.isupper() or listed.count("ß") == written.count("ß")
    return same_sharp_s and listed.count("-") == written.count("-")
