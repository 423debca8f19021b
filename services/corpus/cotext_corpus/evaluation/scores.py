"""Scores of the tagger and of the checks, each beside a baseline."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple, get_args

import numpy as np
from msgspec import Struct
from msgspec.structs import astuple

from cotext.api.corpus import MAX_CONTEXT_WORDS, Checked, Item, ProblemCode
from cotext.evaluation.estimates import Estimate, bootstrap
from cotext.evaluation.tables import ReportTable
from cotext_corpus.formats.treebank import TaggedSentence
from cotext_corpus.models import CorpusModels
from cotext_corpus.service import CorpusSettings
from cotext_corpus.spanish.words import count_words, lowered, words_of
from cotext_corpus.tagging.tagger import Tagger


class LabelScore(Struct):
    """F1's interval resamples sentences or cases."""

    name: str
    count: int
    precision: float | None
    recall: float | None
    f1: Estimate
    baseline_f1: float | None


class LabelledContext(Struct, forbid_unknown_fields=True):
    """`cleaned` is given where the context is a reply with more in it."""

    sentence: str
    keywords: list[str]
    context: str
    problems: list[ProblemCode]
    cleaned: str | None = None


class CheckScores(Struct):
    cases: int
    scores: list[LabelScore]
    cleaned_rightly: int


class _Counts(NamedTuple):
    hits: int
    found: int
    gold: int


def scores_table(title: str, scores: Sequence[LabelScore]) -> ReportTable:
    columns = ["", "Count", "Precision", "Recall", "F1 (95% interval)", "Baseline F1"]
    return ReportTable(title, columns, [astuple(score) for score in scores])


def score_tagger(
    tagger: Tagger, sentences: Sequence[TaggedSentence], fitted_on: Sequence[TaggedSentence] = ()
) -> list[LabelScore]:
    """The baseline gives a word its commonest tag in `fitted_on`, and takes an unknown one for a noun or a name."""
    uses: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for sentence in fitted_on:
        for token, tag in zip(*sentence, strict=True):
            uses[lowered(token)][tag] += 1

    def commonest(token: str) -> str:
        if seen := uses[lowered(token)]:
            return seen.most_common(1)[0][0]
        return "PROPN" if token.istitle() else "NOUN"

    def count(tag: str, tagged: list[list[str]]) -> list[_Counts]:
        return [
            _Counts(sum(a == b == tag for a, b in zip(found, gold, strict=True)), found.count(tag), gold.count(tag))
            for found, (_, gold) in zip(tagged, sentences, strict=True)
        ]

    ours = [[tags[0] for tags in tagger.tag(sentence.tokens)] for sentence in sentences]
    baseline = [list(map(commonest, sentence.tokens)) for sentence in sentences]
    return [_score(tag, count(tag, ours), count(tag, baseline) if fitted_on else None) for tag in ("NOUN", "VERB")]


def check_cases(cases: Sequence[LabelledContext], settings: CorpusSettings) -> list[Checked]:
    async def run() -> list[Checked]:
        async with CorpusModels.open(settings) as models:
            checker = await models.checker(MAX_CONTEXT_WORDS)
            return await checker.check([checker.prepare(Item(c.sentence, c.keywords, c.context)) for c in cases])

    return asyncio.run(run())


def score_checks(cases: Sequence[LabelledContext], results: Sequence[Checked]) -> CheckScores:
    def count(code: str, found: Sequence[set[str]]) -> list[_Counts]:
        pairs = [(code in codes, code in _or_any({*case.problems})) for codes, case in zip(found, cases, strict=True)]
        return [_Counts(is_found and is_gold, is_found, is_gold) for is_found, is_gold in pairs]

    ours = [_or_any({problem.code for problem in result.problems}) for result in results]
    baseline = [_or_any(_literal_problems(case)) for case in cases]
    codes = [code for code in (*get_args(ProblemCode), "any") if any(c.found or c.gold for c in count(code, ours))]
    expected = [" ".join((case.context if case.cleaned is None else case.cleaned).split()) for case in cases]
    cleaned = sum(result.cleaned == text for result, text in zip(results, expected, strict=True))
    return CheckScores(len(cases), [_score(code, count(code, ours), count(code, baseline)) for code in codes], cleaned)


def _or_any(codes: set[str]) -> set[str]:
    return codes | {"any"} if codes else codes


def _literal_problems(case: LabelledContext) -> set[str]:
    """What a few lines of string matching find."""
    sentence, context = set(words_of(case.sentence)), set(words_of(case.context))
    shared = {word for word in sentence & context if len(word) > 3}
    repeats = lowered(case.sentence).rstrip(".") in lowered(case.context)
    found = {
        "forbidden_keyword": any(lowered(keyword) in context for keyword in case.keywords),
        "too_long": count_words(case.context) > MAX_CONTEXT_WORDS,
        "repeats_sentence": repeats,
        "paraphrases_sentence": not repeats and len(sentence & context) > 0.2 * len(sentence | context),
        "placeholder": "[" in case.context,
        "wrong_language": not context & {"el", "la", "los", "las", "de", "que", "y", "en", "un", "una"},
        "too_short": count_words(case.context) < 6,
        "unrelated": not shared,
        "refusal": "lo siento" in lowered(case.context),
    }
    return {code for code, is_found in found.items() if is_found}


def _score(name: str, counts: list[_Counts], baseline: list[_Counts] | None) -> LabelScore:
    table = np.array(counts, int)
    hits, found, gold = table.sum(axis=0).tolist()
    f1 = bootstrap(lambda drawn: _f1(*table[drawn].sum(axis=0)), range(len(table)))
    precision, recall = (hits / found if found else None), (hits / gold if gold else None)
    baseline_f1 = _f1(*np.array(baseline, int).sum(axis=0).tolist()) if baseline else None
    return LabelScore(name, gold, precision, recall, f1, baseline_f1)


def _f1(hits: int, found: int, gold: int) -> float:
    return 2 * hits / (found + gold) if found + gold else np.nan
