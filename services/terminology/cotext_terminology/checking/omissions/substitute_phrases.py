"""The German phrase that stands in the place of an Italian term."""

from collections.abc import Iterable, Iterator

import numpy as np

from cotext.language.german.derivation import stem
from cotext.language.german.phrases import adjective_stem
from cotext.language.spelling import fold
from cotext_terminology.alignment.words import WordAlignment
from cotext_terminology.checking.omissions.constituents import readings, term_readings
from cotext_terminology.checking.omissions.contexts import OmissionContext
from cotext_terminology.matching.german import German
from cotext_terminology.matching.italian import Italian
from cotext_terminology.termbase import Term

LEAST_SIMILARITY = 0.4
"""A noun that is less like the term is often its neighbour's translation, and naming it would mislead."""
MOST_FUNCTION_WORDS = 2


def phrase_around(noun: int, context: OmissionContext, words: WordAlignment) -> range:
    """A noun, with the words next to it that are most like the term's too: der zuständige Arzt. Empty if unsure."""
    italian, own = context.sentence.italian, context.own_words
    rows = [row for row in range(len(italian.words)) if italian.word(row) not in Italian.function_words]
    closest, likeness = np.argmax(words.similarities[rows], axis=0), words.similarities[rows].max(axis=0)
    alike = (column for column in context.spare_words if likeness[column] >= LEAST_SIMILARITY)
    belonging = {column for column in alike if rows[closest[column]] in own} if len(own) > 1 else set()
    first, last = (min(_reached(noun, -1, belonging, context)), max(_reached(noun, 1, belonging, context)))
    is_sure = words.similarities[own.start : own.stop, first : last + 1].max() >= LEAST_SIMILARITY
    return range(first, last + 1) if is_sure else range(0)


def is_bare_head(noun: str, terms: Iterable[Term]) -> bool:
    """Kosten, for Verfahrenskosten. It says less than the term, and nothing else."""
    heads = {stem(reading.head) for term in terms for reading in term_readings(term.text) if len(reading.stems) > 1}
    return " " not in noun and any(stem(whole) in heads for (whole,) in readings(noun)[:1])


def _reached(noun: int, step: int, belonging: set[int], context: OmissionContext) -> Iterator[int]:
    """The words of the phrase on one side of its noun. Articles and prepositions may stand between them."""
    german, last = context.sentence.german, noun
    yield noun
    for index in range(noun + step, len(german.words) if step > 0 else -1, step):
        word = german.words[index]
        if german.mark_before(max(index, index - step)) not in ("", "-") or abs(index - last) > MOST_FUNCTION_WORDS + 1:
            return
        if fold(word) in German.function_words:
            continue
        precedes_noun = adjective_stem(word) != word and "".join(german.words[index + 1 : index + 2])[:1].isupper()
        if index not in belonging or not (word[0].isupper() or precedes_noun):
            return
        last = index
        yield index
