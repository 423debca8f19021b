"""Whether Italian words have their legal meaning in a sentence, by the encoder."""

from difflib import SequenceMatcher
from typing import NamedTuple

import numpy as np

from cotext.inference.vectors import unit
from cotext.language.italian import PREPOSITIONS
from cotext.language.lexicon import zipf
from cotext_terminology.alignment.words import WordAlignment
from cotext_terminology.checking.examples import Embedded, examples_of
from cotext_terminology.checking.legal_prose import PROSE_EXAMPLES, legal_prose_score
from cotext_terminology.checking.omissions.contexts import OmissionContext
from cotext_terminology.termbase import ITALIAN

MOST_TERMS = 5
MOST_SENSES = 3
LEAST_FREQUENCY = 3


class Evidence(NamedTuple):
    """What speaks for an Italian word being the legal term, so that its translation is wrong."""

    legal_prose: float
    term_likeness: float
    """The cosine of the German term with the German word that is most like it."""
    example_likeness: float
    """That of the source with the concept's examples, or 0 without any."""
    has_examples: float
    translation_likeness: float
    spelling_likeness: float
    """Of the Italian word with the noun in its place. It is high for a false friend, and 0 for a verb."""
    has_complement: float
    """An everyday noun often needs one, as in il rilascio del certificato."""
    frequency: float
    """On the Zipf scale, of the term's rarest word."""


# A logistic regression, as `python -m tests.benchmarks.omissions` fits it.
WEIGHTS = Evidence(
    legal_prose=3.1,
    term_likeness=8.9,
    example_likeness=3.7,
    has_examples=-1.4,
    translation_likeness=-5.0,
    spelling_likeness=3.3,
    has_complement=-1.1,
    frequency=-0.5,
)
BIAS = 2.4
THRESHOLD = -0.5
"""A little below even odds, since a miss is worse than a warning."""


def log_odds(evidence: Evidence) -> float:
    return float(np.dot(WEIGHTS, evidence)) + BIAS


def texts_for(context: OmissionContext) -> list[str]:
    """What `evidence_of` needs the vectors of."""
    return [*PROSE_EXAMPLES, *_terms(context), *_examples(context)]


def evidence_of(context: OmissionContext, words: WordAlignment, noun: int | None, vectors: Embedded) -> Evidence:
    """`noun` is the German one in the term's place."""
    source, text = (unit(unit(side).mean(axis=0)) for side in (words.italian, words.german))
    examples, sentence, own = _examples(context), context.sentence, context.own_words
    italian, german = sentence.italian.word(own[0]), "" if noun is None else sentence.german.word(noun)
    return Evidence(
        legal_prose=legal_prose_score(source, vectors),
        term_likeness=float(np.max(unit(words.german) @ vectors.mean(_terms(context)))),
        example_likeness=float(source @ vectors.mean(examples)) if examples else 0,
        has_examples=bool(examples),
        translation_likeness=float(source @ text),
        spelling_likeness=SequenceMatcher(None, italian, german.replace("k", "c")).ratio(),
        has_complement=PREPOSITIONS.get(sentence.italian.word_after(own[-1])) == "di",
        frequency=max(min(zipf(sentence.italian.word(index), ITALIAN) for index in own), LEAST_FREQUENCY),
    )


def _terms(context: OmissionContext) -> list[str]:
    return [term.text for term in context.terms[:MOST_TERMS]]


def _examples(context: OmissionContext) -> list[str]:
    return [text for concept in context.mention.meant[:MOST_SENSES] for text in examples_of(concept)]
