"""Whether a common Italian word has its legal meaning in a sentence, by the encoder."""

from collections.abc import Iterable
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from cotext.inference.encoder import Encoder
from cotext.inference.rows import Floats
from cotext.inference.vectors import unit
from cotext_terminology.checking.word_alignment import WordAlignment
from cotext_terminology.matching.index import TermIndex
from cotext_terminology.termbase import Term

MOST_TERMS = 5
# The direction from the mean vector of the second group to that of the first says how much a sentence is about law.
_ON_LAW = (
    "La legge disciplina i diritti e gli obblighi delle parti.",
    "Il giudice decide sul ricorso con sentenza.",
    "Il contratto è nullo se manca la forma scritta.",
    "L'amministrazione adotta il provvedimento entro il termine.",
    "Il consiglio approva il bilancio con deliberazione.",
)
_ON_DAILY_LIFE = (
    "I bambini giocano a scuola e fanno sport.",
    "Il medico cura i pazienti in ospedale.",
    "L'impianto riduce il consumo di energia e di acqua.",
    "Il museo organizza una festa con musica.",
    "Il progetto promuove l'ambiente e il turismo.",
)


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


class TermVectors:
    """The vectors of a termbase's German terms, each computed when it is first needed."""

    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        self._vectors: WeakKeyDictionary[TermIndex, dict[str, Floats]] = WeakKeyDictionary()

    async def of(self, index: TermIndex, terms: Iterable[list[Term]]) -> dict[str, Floats]:
        known = self._vectors.setdefault(index, {})
        texts = {*_ON_LAW, *_ON_DAILY_LIFE, *(term.text for each in terms for term in each[:MOST_TERMS])}
        if unknown := list(texts - known.keys()):
            known.update(zip(unknown, unit(await self._encoder.embed(unknown)), strict=True))
        return known


def evidence_of(words: WordAlignment, terms: list[Term], vectors: dict[str, Floats], *, has_noun: bool) -> Evidence:
    law, life = (_mean([vectors[text] for text in group]) for group in (_ON_LAW, _ON_DAILY_LIFE))
    italian, german = _mean(unit(words.italian)), unit(words.german)
    term = _mean([vectors[term.text] for term in terms[:MOST_TERMS]])
    on_law = law - life
    return Evidence(
        float(italian @ on_law),
        float(term @ on_law),
        float((german @ term).max()),
        float(italian @ _mean(german)),
        has_noun,
    )


def _mean(vectors: Floats | list[Floats]) -> Floats:
    return unit(np.mean(vectors, axis=0))
