"""A translation need not repeat a term as its source does: a pronoun, a short form or nothing may stand for it."""

import re

from cotext_terminology.checking.pairing.paired_sentences import PairedSentence
from cotext_terminology.checking.pairing.substitutes import Substitutes, holds_term, shortens_term
from cotext_terminology.checking.source.mentions import SourceTerm
from cotext_terminology.checking.source.termhood import Termhood

_PRONOUN = re.compile(
    "e[rs]|sie|ih[mn]|ihnen|(?:sein|ihr)(?:e[mnrs]?)?|diese[mnrs]?|dessen|deren|dort"
    "|(?:dar?|hier)(?:an|auf|aus|bei|durch|für|gegen|in|mit|nach|über|von|zu)"
)


def is_repetition(sentence: PairedSentence, mention: SourceTerm) -> bool:
    """Whether this sentence or the one before has a German term for the mention's concept."""
    return any(concept.id in sentence.rendered or concept.id in sentence.antecedents for concept in mention.meant)


def refers_back(sentence: PairedSentence, mention: SourceTerm, substitutes: Substitutes | None) -> bool:
    """Within a sentence it does unless another noun is in its place. Across two, some word must show it."""
    is_within = any(concept.id in sentence.rendered for concept in mention.meant)
    if substitutes is None or mention.termhood < Termhood.LIKELY or not is_repetition(sentence, mention):
        return is_within
    noun, words, candidates = substitutes.noun(mention), sentence.german.words, substitutes.candidates(mention)
    if sentence.italian_words(mention).start <= 1 and sentence.german.word(0) in ("er", "sie"):
        return True
    if is_within and any(_names_person(sentence, index) for index in candidates):
        return True
    if noun is not None and not _is_pronoun(words[noun]):
        return shortens_term(words[noun], mention) or (is_within and holds_term(words[noun], mention))
    return is_within or any(_is_pronoun(words[index]) for index in candidates)


def _names_person(sentence: PairedSentence, index: int) -> bool:
    """Whether a word is a pronoun that Italian would hardly leave out, and so stands for a term, whatever is near."""
    word, following = sentence.german.word(index), "".join(sentence.german.words[index + 1 : index + 2])
    return word in ("ihn", "ihm", "ihnen") or (word in ("dieser", "diesem", "diesen") and following.islower())


def _is_pronoun(word: str) -> bool:
    return _PRONOUN.fullmatch(word.lower()) is not None
