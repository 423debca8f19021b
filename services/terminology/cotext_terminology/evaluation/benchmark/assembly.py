"""From confirmed contexts to the exemplars of both tasks."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import get_args

import msgspec

from cotext.api.envelope import Span
from cotext_terminology.evaluation.benchmark.contexts import ConfirmedContext, ContextOrigin
from cotext_terminology.evaluation.benchmark.exemplars import (
    NEED_A_SOURCE,
    SCORES,
    Distractors,
    Kind,
    Perturber,
)
from cotext_terminology.evaluation.benchmark.folder import Exemplar, Task
from cotext_terminology.evaluation.benchmark.splits import Split, hash_fraction
from cotext_terminology.evaluation.benchmark.swaps import Marked
from cotext_terminology.termbase import Concept


def select(
    contexts: Iterable[ConfirmedContext], splits: Mapping[str, Split], most: int, seed: int
) -> list[ConfirmedContext]:
    """At most `most` contexts for each concept, and each sentence once.

    A sentence that has any term of a test concept is never trained on. The rarer concepts choose first.
    """
    sentences: dict[str, dict[str, list[ConfirmedContext]]] = defaultdict(lambda: defaultdict(list))
    for context in contexts:
        if splits[context.concept.id] == "test" or all(splits[name] == "train" for name in context.mentioned):
            sentences[context.concept.id][(context.italian or context.german).text].append(context)

    def rank(context: ConfirmedContext) -> tuple[int, float, str]:
        italian = context.italian.text if context.italian else ""
        return list(ContextOrigin).index(context.origin), hash_fraction(seed, context.german.text), italian

    taken: set[str] = set()
    chosen: list[ConfirmedContext] = []
    for name in sorted(sentences, key=lambda name: (len(sentences[name]), name)):
        full = len(chosen) + most
        for context in sorted((_with_reference(sorted(each, key=rank)) for each in sentences[name].values()), key=rank):
            texts = {context.german.text, (context.italian or context.german).text}
            if len(chosen) < full and taken.isdisjoint(texts):
                taken |= texts
                chosen.append(context)
    return sorted(chosen, key=lambda context: (context.concept.id, context.german.text))


def _with_reference(translations: Sequence[ConfirmedContext]) -> ConfirmedContext:
    first = translations[0]
    others = (each.german.text for each in translations if each.german.text != first.german.text)
    return replace(first, reference=first.reference or next(others, None))


def assemble(
    concepts: Sequence[Concept], contexts: Sequence[ConfirmedContext], splits: Mapping[str, Split], seed: int
) -> dict[Task, list[Exemplar]]:
    exemplars: dict[Task, list[Exemplar]] = {"translation": [], "drafting": []}
    distractors = Distractors(concepts)
    for split in get_args(Split):
        own = [context for context in contexts if splits[context.concept.id] == split]
        perturber = Perturber(own, distractors, seed)
        for context in own:
            for task, exemplar in _exemplars(context, split, perturber.versions(context)):
                exemplars[task].append(exemplar)
    return exemplars


def _exemplars(
    context: ConfirmedContext, split: Split, versions: Iterable[tuple[Kind, Marked | str]]
) -> Iterator[tuple[Task, Exemplar]]:
    item = hashlib.sha256(context.german.text.encode()).hexdigest()[:12]
    seen = set()
    for kind, version in versions:
        text, term = (version, None) if isinstance(version, str) else (version.text, Span(version.start, version.end))
        if text in seen:
            continue
        seen.add(text)
        draft = Exemplar(item, split, context.concept.id, context.origin, kind, SCORES[kind], text, term)
        if kind not in NEED_A_SOURCE:
            yield "drafting", draft
        if italian := context.italian:
            yield (
                "translation",
                msgspec.structs.replace(
                    draft,
                    source=italian.text,
                    source_term=Span(italian.start, italian.end),
                    source_by_chat=context.translated,
                    reference=context.reference,
                ),
            )
