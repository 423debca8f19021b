"""KonKretiKa (Badryzlova 2020): the lemma's nearness to two lists of seed words, adjusted by its sentence's."""

import numpy as np

from cotext.language.lexicon import lemmatize
from cotext_concreteness.evaluation.baselines.task import Task, content_forms
from cotext_concreteness.rating.head import Numbers

_NEAREST_SEEDS = 10


async def konkretika(task: Task) -> Numbers:
    cues = []
    for example in task.examples:
        lemmas = [example.lemma, *(lemmatize(form, example.language) for form in content_forms(example))]
        vectors = await task.lexicon.vectors(lemmas, example.language)
        abstractness, concreteness = (
            np.sort(vectors @ seeds.T)[:, -_NEAREST_SEEDS:].mean(axis=1)
            for seeds in await task.lexicon.seed_vectors(example.language)
        )
        indexes = concreteness - abstractness
        cues.append((indexes[0], indexes[1:].mean()))
    return task.fit_line(cues)
