"""Whether Italian words have their legal meaning in a sentence, by the encoder."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np

from cotext.inference.rows import Floats
from cotext.inference.vectors import unit
from cotext_terminology.checking.ambiguity import GENERAL_PROSE, LEGAL_PROSE
from cotext_terminology.checking.word_alignment import WordAlignment
from cotext_terminology.termbase import Term

MOST_TERMS = 5


class Evidence(NamedTuple):
    """That a word is the legal term, which its translation then misses."""

    sentence_on_law: float
    term_on_law: float
    """A sentence on law says less for a term that is about law itself."""
    topic_likeness: float
    """The cosine of the German term with the German word that is most like it."""
    translation_likeness: float
    has_noun: float
    """A translator who changes the word class has seldom just picked the wrong word."""


# A logistic regression, as `python -m tests.benchmarks.omissions` fits it.
WEIGHTS = Evidence(sentence_on_law=7.4, term_on_law=-3.6, topic_likeness=8.8, translation_likeness=-5.3, has_noun=1.6)
BIAS = -0.2
THRESHOLD = 0.0


def log_odds(evidence: Evidence) -> float:
    return float(np.dot(WEIGHTS, evidence)) + BIAS


def texts_for(terms: list[Term]) -> list[str]:
    """What `evidence_of` needs the vectors of."""
    return [*LEGAL_PROSE, *GENERAL_PROSE, *(term.text for term in terms[:MOST_TERMS])]


def evidence_of(words: WordAlignment, terms: list[Term], vectors: Mapping[str, Floats], *, has_noun: bool) -> Evidence:
    def mean(texts: Iterable[str]) -> Floats:
        return unit(np.mean([vectors[text] for text in texts], axis=0))

    on_law, term = mean(LEGAL_PROSE) - mean(GENERAL_PROSE), mean(term.text for term in terms[:MOST_TERMS])
    source, text = (unit(unit(side).mean(axis=0)) for side in (words.italian, words.german))
    cosines = (source @ on_law, term @ on_law, np.max(unit(words.german) @ term), source @ text)
    return Evidence(*map(float, cosines), has_noun)
