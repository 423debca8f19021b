"""What a head does with words that none of its stages has seen."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from statistics import fmean

from msgspec import Struct
from msgspec.structs import astuple

from cotext.evaluation.estimates import Estimate, proportion
from cotext.evaluation.tables import ReportTable
from cotext_concreteness.evaluation.agreement import PAIR_GAP, pair_order
from cotext_concreteness.evaluation.examples import RatedExample, encode
from cotext_concreteness.evaluation.reports import head_scores
from cotext_concreteness.rating.encoder import WordEncoder
from cotext_concreteness.rating.head import CUES, MIDDLE, Head
from cotext_concreteness.training.senses import senses_meant
from cotext_concreteness.training.sources import Sources, as_shown, in_sentences
from cotext_concreteness.training.wordnet import Synset

_ABSTRACT, _CENTRE, _CONCRETE = 3, 4, 6


class Check(Struct):
    name: str
    cases: int
    share: Estimate
    baseline: float
    """The share for a system that rates a word by its neighbours alone."""


def checks_table(checks: Iterable[Check]) -> ReportTable:
    columns = ["Held-out words", "n", "Share", "By the neighbours alone"]
    return ReportTable("Words that no stage was fitted on", columns, [astuple(check) for check in checks])


async def check_senses(
    encoder: WordEncoder, head: Head, sources: Sources, ratings: Mapping[Synset, float]
) -> list[Check]:
    cued = [norm for norm in sources.glasgow if norm.cue and sources.is_held_out(norm.word)]
    trial_lemmas = {example.lemma for example in sources.trial}
    sets: dict[str, Iterable[RatedExample]] = {
        "Glasgow's senses, in WordNet's sentences": _glasgow_in_sentences(sources),
        "Glasgow's senses, before their cues": (as_shown(norm, "en") for norm in cued),
        "WordNet's senses, with inferred ratings": (
            example for example in sources.sense_examples(ratings) if sources.is_held_out(example.lemma)
        ),
        "Model-labelled pairs, en": (each for each in sources.sense_pairs if each.language == "en"),
        "Model-labelled pairs, it": (each for each in sources.sense_pairs if each.language == "it"),
    }
    checks = []
    for name, examples in sets.items():
        paired = _paired(example for example in examples if example.lemma not in trial_lemmas)
        ours, baseline = (
            pair_order([example.judged(score) for example, score in zip(paired, scores, strict=True)])
            for scores in await _scores_and_baseline(encoder, head, paired)
        )
        checks.append(Check(f"{name}: in the right order", ours.pairs, ours.share, baseline.share.value))
    return checks


async def check_leaks(encoder: WordEncoder, head: Head, sources: Sources) -> list[Check]:
    trial_lemmas = {example.lemma for example in sources.trial}
    misplaced = [example for example in sources.misplaced(held_out=True) if example.lemma not in trial_lemmas]
    sets = {
        "Abstract nouns in concrete sentences: below 4": [each for each in misplaced if each.rating <= _ABSTRACT],
        "Concrete nouns in abstract sentences: above 4": [each for each in misplaced if each.rating >= _CONCRETE],
    }
    checks = []
    for name, examples in sets.items():
        ours, baseline = (
            [(score > _CENTRE) == (each.rating > _CENTRE) for each, score in zip(examples, scores, strict=True)]
            for scores in await _scores_and_baseline(encoder, head, examples)
        )
        checks.append(Check(name, len(ours), proportion(ours), fmean(baseline)))
    return checks


async def _scores_and_baseline(encoder: WordEncoder, head: Head, examples: Sequence[RatedExample]) -> list[list[float]]:
    encoded = await encode(encoder, examples)
    return [head_scores(head, encoded), [MIDDLE + each.cues(head.probes)[CUES.index("neighbours")] for each in encoded]]


def _glasgow_in_sentences(sources: Sources) -> Iterator[RatedExample]:
    """Give each rated sense the first sentence of the commonest synset that fits its cue."""
    for norm in sources.glasgow:
        if norm.cue and sources.is_held_out(norm.word):
            senses = senses_meant(sources.wordnet, norm)
            for synset in sorted(senses, key=senses.__getitem__, reverse=True):
                if example := next(in_sentences(synset.examples, [norm.word], synset.pos, norm.rating), None):
                    yield example
                    break


def _paired(examples: Iterable[RatedExample]) -> list[RatedExample]:
    """Keep the examples that are far enough from another of their lemma to form a pair."""
    groups = defaultdict(list)
    for example in examples:
        groups[example.lemma].append(example)
    return [
        example
        for group in groups.values()
        for example in group
        if any(abs(example.rating - other.rating) >= PAIR_GAP for other in group)
    ]
