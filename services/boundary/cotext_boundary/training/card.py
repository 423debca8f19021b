"""The model card that goes with the weights."""

import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import asdict

from cotext.evaluation.tables import escaped, markdown_table
from cotext_boundary.formats.labelled import LabelledPair
from cotext_boundary.regressions import FittedOn, Weights
from cotext_boundary.service import TUNED_MODEL
from cotext_boundary.training.fitting import ClassifierScore
from cotext_boundary.training.options import TuningOptions

CARD_FILE = "model_card.md"

_CREDITS = {
    "dataset2_pairs_train.jsonl": 'the curated pairs of "Dataset 2" (pacoreyes/nlp4ie 2655287; no licence stated)',
}
_COLUMNS = ["System", "Examples", "Accuracy (95% interval)", "Majority class", "AUC"]
_CARD = """\
# Boundary weights

A logistic regression over named cues, in `weights.json`, which tells whether a pair of sentences continues. It belongs
to `{weights.nsp_model.name}` and `{weights.encoder.name}`, and the service starts with no others.

```sh
{command}
```

{pairs}
"""
_CROSS_VALIDATED_PAIRS = """\
The scores come from five-fold cross-validation, in which pairs that share a sentence stay together. Random pairs of the
same sentences are fitted on as not continuing, and are not scored."""
_TUNED = """\
`{folder}` is `{start.name}` ({start.fingerprint:.12}), under that model's licence, with its upper layers tuned on
{pairs:,} pairs (device: {device}). The scores are those of held-out pairs, which share no sentence with these. The
shares of the rules and of BERT are fitted on the held-out pairs, and cross-validated for the first row."""
_BOOTSTRAPPED = "The rules gave {:,} of the labels, so the scores tell agreement with the rules, and not with people."


@dataclass(frozen=True)
class Tuning:
    options: TuningOptions
    start: FittedOn
    device: str
    pairs: int


def model_card(
    weights: Weights,
    pairs: tuple[Path, Sequence[LabelledPair], Mapping[str, ClassifierScore]],
    tuning: Tuning | None = None,
) -> str:
    file, labelled, scores = pairs
    command = ["cotext", "train", "boundary", "--pairs", file.name]
    notes = [_CROSS_VALIDATED_PAIRS]
    if tuning:
        command.append("--fine-tune")
        command += [f"--{name.replace('_', '-')}={value}" for name, value in asdict(tuning.options).items()]
        notes = [_TUNED.format(folder=TUNED_MODEL, **vars(tuning))]
    if by_rules := sum(pair.labelled_by == "rules" for pair in labelled):
        notes.append(_BOOTSTRAPPED.format(by_rules))
    return _CARD.format(
        weights=weights,
        command=shlex.join([*command, "--output", "FOLDER"]),
        pairs=_section(file, scores, notes),
    )


def _section(file: Path, scores: Mapping[str, ClassifierScore], notes: Sequence[str]) -> str:
    rows = ([system, f"{of.examples:,}", of.accuracy, of.majority, of.auc] for system, of in scores.items())
    return "\n\n".join(
        [f"Data: {_CREDITS.get(file.name, escaped(file.name))}.", markdown_table(_COLUMNS, rows), *notes]
    )
