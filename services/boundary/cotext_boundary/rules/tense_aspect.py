from itertools import pairwise
from typing import NamedTuple

from cotext.api.boundary import Link
from cotext_boundary.rules.evidence import NO_LINK, cite
from cotext_boundary.syntax import SUBJECTS, ParsedWord, Sentence

_MODAL_TENSES = {
    **dict.fromkeys(["will", "shall", "'ll", "wo", "sha"], "future"),
    **dict.fromkeys(["would", "could", "might", "'d"], "conditional"),
}
_FINITE_TENSES = {"VBD": "past", "VBZ": "present", "VBP": "present", "MD": "present"}


class VerbForm(NamedTuple):
    tense: str
    aspect: str
    words: list[ParsedWord]


def tense_aspect(first: Sentence, second: Sentence) -> Link:
    """Link sentences whose main verbs agree in tense and aspect. The evidence names both forms, even if they differ."""
    one, other = main_verb_form(first), main_verb_form(second)
    if one is None or other is None:
        return NO_LINK
    score = 0.0 if one.tense != other.tense else 1.0 if one.aspect == other.aspect else 0.5
    evidence = (
        cite("first", first, one.words, f"{one.tense} {one.aspect}"),
        cite("second", second, other.words, f"{other.tense} {other.aspect}"),
    )
    return Link(score == 1, score, evidence)


def main_verb_form(sentence: Sentence) -> VerbForm | None:
    verb = sentence.root
    if verb is None or verb.pos not in {"VERB", "AUX"}:
        return None
    chain = sorted([*verb.dependents("aux", "auxpass"), verb], key=lambda word: word.index)
    finite = chain[0]
    planned = [word for word in verb.dependents("xcomp") if word.tag == "VB"]
    if verb.lower in {"going", "gon"} and planned and finite.tag != "VBD":
        return VerbForm("future", "simple", [*chain, planned[0]])
    if finite.lower == "'d" and len(chain) > 1 and _is_have(finite, chain[1]):
        return VerbForm("past", _aspect(chain), chain)
    tense = _MODAL_TENSES.get(finite.lower) if finite.tag == "MD" else None
    tense = tense or _FINITE_TENSES.get(finite.tag)
    if tense is None and len(chain) == 1 and verb.dependents(*SUBJECTS):
        tense = {"VBN": "past", "VB": "present"}.get(verb.tag)  # The tagger took a finite form for a non-finite one.
    if tense is None:
        return VerbForm("imperative", "simple", chain) if finite.tag == "VB" else None
    return VerbForm(tense, _aspect(chain), chain)


def _aspect(chain: list[ParsedWord]) -> str:
    is_perfect = any(_is_have(word, following) for word, following in pairwise(chain))
    is_progressive = any(word.tag == "VBG" for word in chain[1:])
    return " ".join(["perfect"] * is_perfect + ["progressive"] * is_progressive) or "simple"


def _is_have(word: ParsedWord, following: ParsedWord) -> bool:
    """Before a participle, "'d" is "had". "'s" is "has" unless the participle can be a passive."""
    if word.lower == "'s":
        return following.lower in {"been", "gone", "got"} or (following.tag == "VBN" and word.dep == "aux")
    return (word.lemma == "have" or word.lower in {"'ve", "'d"}) and following.tag in {"VBN", "VBD"}
