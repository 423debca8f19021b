"""The organisers' baselines. Both give the target the mean rating of its sentence."""

import numpy as np

from cotext_concreteness.evaluation.baselines.task import Task, content_forms, mean_rating
from cotext_concreteness.rating.head import Numbers


async def baseline_one(task: Task) -> Numbers:
    """Average over the content words. One that the norms lack is rated as the nearest that they have."""
    scores = []
    for example in task.examples:
        forms = content_forms(example)
        scores.append(mean_rating(await task.lexicon.ratings(forms, example.language, or_nearest=True), forms))
    return np.array(scores)


async def baseline_two(task: Task) -> Numbers:
    """Average over all words that the English norms have. Italian is translated word by word."""
    scores = []
    for example in task.examples:
        forms = [token.form for token in example.context.tokens if token.is_word]
        scores.append(mean_rating(await task.lexicon.ratings(forms, example.language, norms="en"), forms))
    return np.array(scores)
