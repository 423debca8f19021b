"""Capisco-Centroids (Bondielli et al. 2020): where the target's substitutes lie between two poles."""

import numpy as np

from cotext_concreteness.evaluation.baselines.task import Task
from cotext_concreteness.rating.head import Numbers


async def capisco_centroids(task: Task) -> Numbers:
    cues = []
    for example, substitutes in zip(task.examples, task.substitutes, strict=True):
        centroids = np.array([seeds.mean(axis=0) for seeds in await task.lexicon.seed_vectors(example.language)])
        vectors = await task.lexicon.vectors(substitutes or [example.lemma], example.language)
        abstract, concrete = (vectors @ centroids.T).mean(axis=0) / np.linalg.norm(centroids, axis=1)
        cues.append([concrete - abstract])
    return task.fit_line(cues)
