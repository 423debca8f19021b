"""`cotext train boundary`: from labelled files to a folder with weights and their model card."""

import asyncio
from pathlib import Path

import click
import msgspec

from cotext_boundary.analysis import Analyser
from cotext_boundary.labelled import LabelledDocument, LabelledPair, read_records
from cotext_boundary.service import BoundarySettings
from cotext_boundary.training.fitting import Fit, fit_gaps, fit_pairs
from cotext_boundary.weights import WEIGHTS_FILE, Weights

_CREDITS = {
    "dataset2_pairs_train.jsonl": 'the curated pairs of "Dataset 2" (pacoreyes/nlp4ie 2655287; no licence stated)',
    "sotu_train.jsonl": "State of the Union addresses and their paragraphs (DH-Oz/sotu 94c187e; public domain)",
}
_CARD = """\
# Boundary weights

Two logistic regressions over named cues, in `weights.json` (format 1). They belong to
`{weights.nsp_model.name}` and `{weights.encoder.name}`, and the service starts with no others.

| Regression | Tells | Data | Examples | Accuracy | Majority class | AUC |
|---|---|---|---|---|---|---|
{rows}

Scores come from five-fold cross-validation on the data named. The pairs are joined by random pairs of their own
sentences, labelled as not continuing; these are fitted on and not scored.

```sh
cotext train boundary --pairs {pairs.name} --documents {documents.name} --output FOLDER
```
"""


def train(pairs: Path, documents: Path, output: Path) -> str:
    """Write the weights and their card, and give the card."""
    labelled_pairs, labelled_documents = read_records(pairs, LabelledPair), read_records(documents, LabelledDocument)
    output.mkdir(parents=True, exist_ok=True)
    weights, pair_fit, gap_fit = asyncio.run(_fit(labelled_pairs, labelled_documents))
    rows = [
        _row("pairs", "whether a pair continues", pairs, pair_fit),
        _row("gaps", "whether a paragraph starts", documents, gap_fit),
    ]
    card = _CARD.format(weights=weights, rows="\n".join(rows), pairs=pairs, documents=documents)
    (output / WEIGHTS_FILE).write_bytes(msgspec.json.format(msgspec.json.encode(weights), indent=1) + b"\n")
    (output / "model_card.md").write_text(card, encoding="utf-8")
    return card


async def _fit(pairs: list[LabelledPair], documents: list[LabelledDocument]) -> tuple[Weights, Fit, Fit]:
    async with Analyser.open(BoundarySettings.load()) as analyser:
        click.echo(f"Reading {len(documents):,} documents", err=True)
        gap_fit = await fit_gaps(analyser, documents)
        click.echo(f"Reading {len(pairs):,} pairs", err=True)
        pair_fit = await fit_pairs(analyser, pairs)
        return Weights(1, *analyser.identities, pair_fit.regression, gap_fit.regression), pair_fit, gap_fit


def _row(name: str, tells: str, file: Path, fit: Fit) -> str:
    data = _CREDITS.get(file.name, file.name)
    return (
        f"| `{name}` | {tells} | {data} | {fit.examples:,} | {fit.accuracy:.3f} | {fit.majority:.3f} | {fit.auc:.3f} |"
    )
