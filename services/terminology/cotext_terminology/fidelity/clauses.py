"""The clauses of a passage, and whether two of them have kept their order in a translation."""

import re
from bisect import bisect_right
from functools import cached_property
from itertools import pairwise

from cotext.api.terminology import Finding
from cotext.inference.rows import Floats
from cotext.language import italian
from cotext.language.german import derivation, function_words
from cotext.language.lexicon import LONGEST_WORD
from cotext_terminology.fidelity.faults import EncoderQuery
from cotext_terminology.fidelity.passages import Passage
from cotext_terminology.termbase import GERMAN, ITALIAN

PUNCTUATION = re.compile(r"[,;:!?](?!\d)|(?<=[^\W\d]{5})\.(?=\s)")
END_OF_CLAUSE = re.compile(r"\s?(?:[,.;:)]|$|(?:und|oder)\b)")
"""It matches after the last word of a German clause."""

_SUBORDINATORS = {ITALIAN: italian.SUBORDINATORS, GERMAN: function_words.SUBORDINATORS}
# German puts a comma before every other conjunction.
_CONJUNCTIONS = {ITALIAN: "|".join(["e", "ed", "ma", "oppure", *sorted(_SUBORDINATORS[ITALIAN])]), GERMAN: "und"}
_BOUNDARIES = {
    language: re.compile(rf"{PUNCTUATION.pattern}|(?<!salvo )(?<!meno )\b(?=(?:{words})\b)")
    for language, words in _CONJUNCTIONS.items()
}
_WORD = re.compile(rf"\w{{1,{LONGEST_WORD}}}")
_REACH = 500
# By how much clauses must be more alike in their order than crosswise.
_MARGIN = 0.1


class Clauses:
    """Punctuation and conjunctions part them. A stretch with no verb belongs to its neighbour."""

    def __init__(self, passage: Passage) -> None:
        self.passage = passage

    def __len__(self) -> int:
        return len(self._starts)

    def index(self, position: int) -> int:
        return bisect_right(self._starts, position) - 1

    def are_apart(self, first: int, second: int) -> bool:
        return self.index(first) != self.index(second)

    def around(self, position: int) -> Passage:
        """Of a very long clause, only the part nearby, since the encoder reads it several times."""
        at = self.index(position)
        end = self._starts[at + 1] if at + 1 < len(self._starts) else len(self.passage.text)
        start = max(self._starts[at], position - _REACH)
        return Passage(self.passage.text, self.passage.language).part(start, min(end, position + _REACH))

    def rewritten(self, start: int, end: int, replacement: str = "") -> str:
        """The clause of those words, with others in their place."""
        clause = self.around(start)
        return clause.text[: start - clause.offset] + replacement + clause.text[end - clause.offset :]

    @cached_property
    def _starts(self) -> list[int]:
        cuts = [0, *(match.end() for match in self.passage.find(_BOUNDARIES[self.passage.language]))]
        stretches = pairwise([*cuts, len(self.passage.text)])
        return [0, *[start for start, end in stretches if self._is_clause(self.passage.text[start:end])][1:]]

    def _is_clause(self, stretch: str) -> bool:
        """After und, a last verb is that of the clause before: "darf Haus und Hof nicht verkaufen"."""
        language, words = self.passage.language, _WORD.findall(stretch)
        if words and words[0].lower() in _SUBORDINATORS[language]:
            return True
        if language == ITALIAN:
            # The dictionary files many verb forms under a noun, such as paga.
            return any(word == "non" or italian.is_verb(word) for word in map(str.lower, words))
        if words[:1] == ["und"]:
            del words[-2:]
        return any(derivation.infinitive(word) for at, word in enumerate(words) if at == 0 or word.islower())


def if_in_order(clauses: list[str], finding: Finding, if_unclear: Finding | None = None) -> EncoderQuery:
    """Given two clauses of the source and two of the text, there is no fault if they translate each other crosswise."""

    def settle(vectors: Floats) -> Finding | None:
        similarities = vectors[:2] @ vectors[2:].T
        straight, crosswise = similarities.diagonal(), similarities[::-1].diagonal()
        if straight.min() > crosswise.mean() + _MARGIN:
            return finding
        return if_unclear if straight.mean() > crosswise.mean() - _MARGIN else None

    return EncoderQuery(clauses, settle)
