"""Whether a sentence continues the one before it: by the published logic, or by a learned combination."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from math import log1p

from msgspec.structs import asdict, replace
from scipy.special import expit

from cotext.api.boundary import Decision, Evidence, Judgement, Link, Rules
from cotext_boundary.analysis import AnalysedPair
from cotext_boundary.regressions import Cues, Regression
from cotext_boundary.syntax import SUBJECTS, Sentence
from cotext_boundary.transcript import Excerpt

_CONTENT_CLASSES = frozenset({"NOUN", "PROPN", "VERB", "ADJ"})
_SHARED_CLASSES = _CONTENT_CLASSES | {"ADV", "PRON", "NUM"}
_FUNCTION_CLASSES = frozenset({"PRON", "DET", "CCONJ", "SCONJ", "INTJ", "ADV", "ADP"})
_SHORT_SENTENCE = 6
_DOUBTFUL_LOG_ODDS, _CERTAIN_LOG_ODDS = 5, 10


def judge(pair: AnalysedPair, decision: Decision, regression: Regression) -> Judgement:
    if not pair.first.words or not pair.second.words:
        probability = 0.0
    elif decision == "rules":
        probability = published_logic(pair.rules)
    else:
        probability = float(expit(regression.log_odds(pair_cues(pair))))
    return Judgement(probability >= 0.5, probability, pair.rules, pair.windowed)


def published_logic(rules: Rules) -> float:
    """A pair continues if BERT and one other rule link it. The weaker of those two links gives the probability."""
    others = (link for name, link in links_of(rules).items() if name != "logical_continuity")
    return min(rules.logical_continuity.score, max((link.score for link in others if link.linked), default=0.0))


def links_of(rules: Rules) -> dict[str, Link]:
    return asdict(rules)


def locate_evidence(judgement: Judgement, first: Excerpt, second: Excerpt, skipped: int) -> Judgement:
    """Move the evidence's offsets from the parsed sentences into the text that was sent."""

    def locate(evidence: Evidence) -> Evidence:
        excerpt, offset = (first, first.start + skipped) if evidence.sentence == "first" else (second, second.start)
        start, end = offset + evidence.start, offset + evidence.end
        text = excerpt.transcript.text[start:end]
        return replace(evidence, start=start - excerpt.origin, end=end - excerpt.origin, text=text)

    links = links_of(judgement.rules).values()
    return replace(judgement, rules=Rules(*(replace(k, evidence=tuple(map(locate, k.evidence))) for k in links)))


def pair_cues(pair: AnalysedPair) -> Cues:
    shared = {(w.pos, w.lemma) for w in pair.first.spoken} & {(w.pos, w.lemma) for w in pair.second.spoken}
    classes = Counter(word_class for word_class, _ in shared)
    return {
        **dict(_rule_cues(pair, shares_word=not _CONTENT_CLASSES.isdisjoint(classes))),
        **{f"shared {word_class}": log1p(classes[word_class]) for word_class in sorted(_SHARED_CLASSES)},
        **dict(_repetition_cues(pair.first, pair.second)),
        **dict(_form_cues("first", pair.first)),
        **dict(_form_cues("second", pair.second)),
    }


def _rule_cues(pair: AnalysedPair, shares_word: bool) -> Iterator[tuple[str, float]]:
    rules = pair.rules
    for name in ("coreference", "parallelism", "transition_marker", "tense_aspect"):
        yield f"{name} links", links_of(rules)[name].linked
        yield f"{name} score", links_of(rules)[name].score
    yield "semantic_chain links", rules.semantic_chain.linked
    points_back = rules.coreference.linked or rules.transition_marker.linked
    yield "a shared word", shares_word
    yield "no tie", not (shares_word or points_back or rules.parallelism.linked)

    # BERT's log-odds lie near -10 or +12, and tell most at both ends.
    certainty = max(0, pair.log_odds - _CERTAIN_LOG_ODDS) / 2
    similarity = 3 * float(pair.first.vector @ pair.second.vector)
    yield "BERT objects", min(0, pair.log_odds) / 3
    yield "BERT agrees", max(0, pair.log_odds) / 5
    yield "BERT is certain", certainty
    yield "BERT is certain, with a shared word", certainty * shares_word
    yield "similarity", similarity
    if pair.log_odds < _DOUBTFUL_LOG_ODDS:
        yield "BERT doubts a shared word", shares_word
        yield "BERT doubts a pointer", points_back
        yield "BERT doubts the similarity", similarity


def _repetition_cues(first: Sentence, second: Sentence) -> Iterator[tuple[str, float]]:
    words, other_words = ([word.lower for word in sentence.spoken] for sentence in (first, second))
    yield "shared bigrams", log1p(len(set(pairwise(words)) & set(pairwise(other_words))))
    yield "same first word", words[:1] == other_words[:1]
    yield "same subject", bool(_subjects(first) & _subjects(second))


def _subjects(sentence: Sentence) -> set[str]:
    return {word.lower for word in sentence.words if word.dep in SUBJECTS and word.head.is_root}


def _form_cues(side: str, sentence: Sentence) -> Iterator[tuple[str, float]]:
    words = sentence.spoken
    yield f"{side} length", log1p(len(words))
    yield f"{side} is short", len(words) < _SHORT_SENTENCE
    yield f"{side} asks", sentence.text.rstrip().endswith("?")
    for word in words[:1]:
        yield f"{side} opens with {word.tag}", 0.5
        if word.pos in _FUNCTION_CLASSES:
            yield f"{side} opens with: {word.lower}", 0.7
