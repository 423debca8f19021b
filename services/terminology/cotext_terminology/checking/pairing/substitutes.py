"""What a translation has in the place of an Italian term for which it has no German one."""

from itertools import chain

import numpy as np

from cotext.language.german.derivation import stem
from cotext.language.spelling import fold
from cotext_terminology.alignment.words import WordAlignment
from cotext_terminology.checking.omissions.constituents import is_verb_or_adjective, readings, term_readings
from cotext_terminology.checking.omissions.substitute_phrases import is_bare_head
from cotext_terminology.checking.pairing.paired_sentences import PairedSentence
from cotext_terminology.checking.source.mentions import SourceTerm
from cotext_terminology.checking.source.requirements import wanted_for
from cotext_terminology.matching.german import German
from cotext_terminology.matching.italian import Italian

LEAST_SIMILARITY = 0.25
MOST_WORDS_AWAY = 4


class Substitutes:
    """Words are given by their index: Italian ones are the similarities' rows, and German ones their columns."""

    def __init__(self, sentence: PairedSentence, words: WordAlignment) -> None:
        self._sentence, self._similarities = sentence, words.similarities
        terms = [
            (sentence.italian_words(each.mention), sentence.german_words(each.match)) for each in sentence.pairings
        ]
        self._in_terms = {column for _, german in terms for column in german}
        self._links = {row: column for row, column in words.links.items() if column not in self._in_terms}
        self._links |= {row: german[-1] for italian, german in terms for row in italian}
        italian = sentence.italian
        self._content = [row for row in range(len(italian.words)) if italian.word(row) not in Italian.function_words]

    def noun(self, mention: SourceTerm) -> int | None:
        """The noun in a mention's place that is most like it, unless that is more like another word with no link."""
        own = self._sentence.italian_words(mention)
        own_rows = [row for row in self._content if row in own]
        if not own_rows:
            return None
        rows = [row for row in self._content if row in own or row not in self._links]
        nouns = filter(self._is_noun, self.candidates(mention))
        closest = (column for column in nouns if rows[int(np.argmax(self._similarities[rows, column]))] in own)
        likeness = self._similarities[own_rows].mean(axis=0)
        noun = max(closest, key=lambda column: likeness[column], default=None)
        return noun if noun is not None and likeness[noun] >= LEAST_SIMILARITY else None

    def candidates(self, mention: SourceTerm) -> list[int]:
        """The German words that translate no other content word, near those that translate the mention's neighbours."""
        own, length = self._sentence.italian_words(mention), len(self._sentence.german.words)
        before = max((row for row in self._links if row < own.start), default=None)
        after = min((row for row in self._links if row >= own.stop), default=None)
        anchors = (-1 if before is None else self._links[before], length if after is None else self._links[after])
        linked = self._in_terms | {self._links[row] for row in self._content if row in self._links and row not in own}
        near = {anchor + step for anchor in anchors for step in range(-MOST_WORDS_AWAY, MOST_WORDS_AWAY + 1)}
        return [column for column in sorted(near - linked) if 0 <= column < length]

    def _is_noun(self, column: int) -> bool:
        german = self._sentence.german
        word = german.words[column]
        is_capitalised = word[0].isupper() and not is_verb_or_adjective(german, column)
        return is_capitalised and fold(word) not in German.function_words


def shortens_term(word: str, mention: SourceTerm) -> bool:
    return is_bare_head(word, chain.from_iterable(wanted_for(mention)))


def holds_term(word: str, mention: SourceTerm) -> bool:
    """Whether a noun is a compound with a right term in it."""
    terms = (term.text for terms in wanted_for(mention) for term in terms)
    stems = [set(map(stem, parts)) for parts in readings(word)]
    return any(reading.stems <= each for term in terms for reading in term_readings(term) for each in stems)
