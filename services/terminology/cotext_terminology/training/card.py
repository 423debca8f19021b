"""The model card."""

from collections.abc import Sequence
from pathlib import Path

from cotext.evaluation.tables import escaped
from cotext_terminology.evaluation.benchmark.folder import Benchmark
from cotext_terminology.evaluation.metric import Figure, figures_table
from cotext_terminology.training.job import Options, Trained

CARD = "README.md"

_TEMPLATE = """\
# A learned terminology metric for {name}

It scores German legal text for South Tyrol, against an Italian source or a German reference. To serve it, set
`COTEXT_TERMINOLOGY_METRIC` to this folder.

| | |
|---|---|
| Start | The lowest {layers} layers of `{encoder}`, whose licence applies to these weights too |
| Data | {name}: {concepts:,} training concepts. {credit} |
| Chat model that wrote some of it | {chat} |
| Contrastive metric | {triples:,} triples, {epochs} epochs at a rate of {rate:g}, seed {seed}, on {device} |
| Regression metric | {regression} |
| Command | `cotext train terminology BENCHMARK -o MODEL {flags}` |

## Scores

The test concepts were not trained on. A tie is a miss, and the intervals resample whole concepts.

{table}

## Limits

- The scale comes from the kind of fault that was put in, and not from people's judgements.
- Only a termbase can know which legal system a new term belongs to. The learned parts guess from its wording.
- The weights derive from the termbase and its contexts: share them only as you would share those.
"""


def write_card(folder: Path, benchmark: Benchmark, options: Options, trained: Trained, found: Sequence[Figure]) -> None:
    manifest, schedule, layers = benchmark.manifest, options.schedule, trained.encoder.layers
    start = Path(options.encoder).name if Path(options.encoder).is_dir() else options.encoder
    flags = f"--encoder {start} --layers {layers} --epochs {schedule.epochs} --learning-rate {schedule.learning_rate:g}"
    exemplars = f"{trained.translations:,} exemplars. Its head starts at random, and not from a COMET checkpoint"
    card = _TEMPLATE.format(
        name=escaped(manifest.name),
        layers=layers,
        encoder=start,
        concepts=len(benchmark.concepts_of("train")),
        credit=escaped(manifest.credit) or "Its licence is its owner's.",
        chat=escaped(manifest.chat_model or "None"),
        triples=trained.triples,
        epochs=schedule.epochs,
        rate=schedule.learning_rate,
        seed=schedule.seed,
        device=trained.encoder.device,
        regression=exemplars if trained.translations else "None: the benchmark has no sources",
        flags=f"{flags} --seed {schedule.seed}",
        table=figures_table(found).markdown() if found else "None: the benchmark has no test contexts.",
    )
    (folder / CARD).write_text(card, encoding="utf-8")
