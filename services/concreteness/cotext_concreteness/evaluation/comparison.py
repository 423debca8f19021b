"""All systems on the same items, none of which any of them was fitted on."""

from collections.abc import Awaitable, Callable, Mapping, Sequence

import click
import numpy as np
import transformers

from cotext_concreteness.evaluation.agreement import lead, score
from cotext_concreteness.evaluation.baselines.capisco_centroids import capisco_centroids
from cotext_concreteness.evaluation.baselines.capisco_transformers import capisco_transformers
from cotext_concreteness.evaluation.baselines.konkretika import konkretika
from cotext_concreteness.evaluation.baselines.lexicon import Lexicon
from cotext_concreteness.evaluation.baselines.non_capisco import non_capisco
from cotext_concreteness.evaluation.baselines.organisers import baseline_one, baseline_two
from cotext_concreteness.evaluation.baselines.substitutes import find_substitutes
from cotext_concreteness.evaluation.baselines.task import Fold, Task
from cotext_concreteness.evaluation.examples import RatedExample, encode
from cotext_concreteness.evaluation.reports import AgreementReport, head_scores, report_on_scores
from cotext_concreteness.formats.norms import Norms
from cotext_concreteness.rating.encoder import WordEncoder
from cotext_concreteness.rating.head import HIGHEST, LOWEST, Head, Numbers
from cotext_concreteness.service import ConcretenessSettings
from cotext_concreteness.training.calibration import Calibrator, folds_by_lemma
from cotext_concreteness.training.sources import Sources

# Each fold costs Capisco-Transformers a run of training.
FOLDS = 5

SYSTEMS: dict[str, Callable[[Task], Awaitable[Numbers]]] = {
    "baseline one": baseline_one,
    "baseline two": baseline_two,
    "Non-Capisco": non_capisco,
    "Capisco-Centroids": capisco_centroids,
    "Capisco-Transformers": capisco_transformers,
    "KonKretiKa": konkretika,
}


class SystemComparison:
    def __init__(self, encoder: WordEncoder, head: Head, norms: Sequence[Norms], settings: ConcretenessSettings):
        self._encoder, self._head, self._settings = encoder, head, settings
        self._lexicon = Lexicon(encoder, norms)

    async def on_trial(self, sources: Sources) -> list[AgreementReport]:
        """Cross-validate every system on the same folds, the head's calibration too."""
        trial = sources.trial
        encoded, anchors = await encode(self._encoder, trial), await encode(self._encoder, sources.anchors())
        ours = Calibrator(self._head.probes, encoded, anchors).cross_validate(FOLDS)
        folds = folds_by_lemma([example.lemma for example in trial], FOLDS)
        splits = [Fold(np.flatnonzero(folds != fold), np.flatnonzero(folds == fold)) for fold in np.unique(folds)]
        scores = {"cotext": ours, **await self._run(trial, splits)}
        name = f"CONcreTEXT trial, in {FOLDS} folds by lemma"
        return [
            await self._report(name, trial, scores, [at for at, each in enumerate(trial) if each.language == language])
            for language in sorted({example.language for example in trial})
        ]

    async def on_files(
        self, trial: Sequence[RatedExample], files: Sequence[tuple[str, list[RatedExample]]]
    ) -> list[AgreementReport]:
        """Fit the others on the trial items, as the shipped head was, and score all on the files."""
        examples = [*trial, *(example for _, each in files for example in each)]
        split = Fold(np.arange(len(trial)), np.arange(len(trial), len(examples)))
        ours = np.array(head_scores(self._head, await encode(self._encoder, examples)))
        scores = {"cotext": ours, **await self._run(examples, [split])}
        seen, reports, start = set(self._head.provenance.fitted_items), [], len(trial)
        for name, each in files:
            reports.append(await self._report(name, examples, scores, range(start, start := start + len(each))))
            reports[-1].fitted_items = sum(example.checksum in seen for example in each)
        return reports

    async def _run(self, examples: Sequence[RatedExample], splits: Sequence[Fold]) -> dict[str, Numbers]:
        transformers.logging.set_verbosity_error()  # It warns of the layers and heads that are left out on purpose.
        substitutes = find_substitutes(examples, self._settings)
        task = Task(examples, splits, self._lexicon, substitutes, self._settings)
        scores = {}
        for name, system in SYSTEMS.items():
            click.echo(f"Running {name}", err=True)
            scores[name] = (await system(task)).clip(LOWEST, HIGHEST)
        return scores

    async def _report(
        self, name: str, examples: Sequence[RatedExample], scores: Mapping[str, Numbers], items: Sequence[int]
    ) -> AgreementReport:
        ours = [(examples[at], float(scores["cotext"][at])) for at in items]
        report = await report_on_scores(name, self._encoder, self._head.probes, ours)
        judged = {system: [examples[at].judged(given[at]) for at in items] for system, given in scores.items()}
        report.systems |= {system: score(judged[system]) for system in SYSTEMS}
        report.leads = {system: lead(judged["cotext"], judged[system]) for system in SYSTEMS}
        return report
