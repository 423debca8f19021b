"""Non-Capisco (Bondielli et al. 2020): a weighted sum of the target's own rating and its sentence's."""

from cotext_concreteness.evaluation.baselines.task import Task, content_forms, mean_rating
from cotext_concreteness.rating.head import Numbers


async def non_capisco(task: Task) -> Numbers:
    cues = []
    for example in task.examples:
        forms = content_forms(example)
        ratings = await task.lexicon.ratings([example.lemma, *forms], example.language)
        sentence = mean_rating(ratings, forms)
        cues.append((ratings.get(example.lemma, ratings.get(forms[0], sentence)), sentence))
    return task.fit_line(cues)
