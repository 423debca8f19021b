"""`cotext dataset terminology`."""

import asyncio
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

import click

from cotext.api.termbases import System
from cotext.cli.offline import data_option, output_folder_option, public_data
from cotext.cli.options import FILE, encoding_option, json_option, read_file
from cotext.cli.output import print_json, print_table

if TYPE_CHECKING:
    from cotext_terminology.evaluation.benchmark.folder import Benchmark
    from cotext_terminology.evaluation.benchmark.recipe import BenchmarkInput


@click.command()
@click.argument("termbase", required=False)
@output_folder_option("The folder to write.")
@click.option("--parallels", multiple=True, type=FILE, help="Right translations, as TMX, XLIFF or a table.")
@click.option("--aligned", is_flag=True, help="A concept's Italian contexts translate its German ones, in order.")
@click.option("--default-system", type=click.Choice([s.value for s in System]), default="ST", show_default=True)
@click.option("--test-share", type=click.FloatRange(0, 1), default=0.3, show_default=True, help="Of the concepts.")
@click.option("--contexts", type=click.IntRange(1), default=6, show_default=True, help="The most for a concept.")
@click.option("--chat/--no-chat", default=None, help="Send terms, definitions and contexts to COTEXT_CHAT_URL.")
@click.option("--generate", type=click.IntRange(0), help="New contexts for a concept. Implies --chat. Default: 1.")
@click.option("--seed", default=0, show_default=True)
@encoding_option
@data_option
@json_option
def dataset(
    termbase: str | None,
    output: Path,
    parallels: tuple[Path, ...],
    aligned: bool,
    default_system: str,
    test_share: float,
    contexts: int,
    generate: int | None,
    chat: bool | None,
    seed: int,
    encoding: str | None,
    data: Path | None,
    as_json: bool,
) -> None:
    """Turn a termbase's contexts into a benchmark for translation and for drafting.

    TERMBASE is a file (TBX, MultiTerm XML, CSV, TSV or xlsx), or the word starter. The default is the public data.
    With --chat, a chat model adds Italian parallels and new contexts. Without it, nothing leaves this machine.
    """
    from cotext.chat import ChatSettings
    from cotext_terminology.evaluation.benchmark.folder import refuse_foreign_files
    from cotext_terminology.evaluation.benchmark.recipe import Recipe, make_benchmark

    if chat is False and generate:
        raise click.UsageError("--generate needs the chat endpoint. Leave out --no-chat.")
    refuse_foreign_files(output)
    inputs = _inputs(termbase, encoding, data, System(default_system))
    inputs.aligned |= aligned
    for file in parallels:
        inputs.add_parallels(read_file(file, encoding))
    chat_settings = ChatSettings.load() if chat or generate else None
    recipe = Recipe(seed, test_share, contexts, 1 if generate is None else generate)
    benchmark, notes = asyncio.run(make_benchmark(inputs, recipe, chat_settings, output))
    benchmark.write(output)
    _report(benchmark, notes, as_json=as_json)


def _inputs(termbase: str | None, encoding: str | None, data: Path | None, default_system: System) -> "BenchmarkInput":
    from cotext_terminology.evaluation.benchmark.recipe import BenchmarkInput

    if termbase is None:
        return BenchmarkInput.public(public_data(data, "terminology"))
    if Path(termbase).is_file():
        return BenchmarkInput.of_file(read_file(Path(termbase), encoding), default_system)
    if termbase == "starter":
        return BenchmarkInput.starter()
    raise click.UsageError(
        f"{termbase!r} is no file. Save a server's termbase with: cotext termbase export NAME -o FILE"
    )


def _report(benchmark: "Benchmark", notes: dict[str, int], *, as_json: bool) -> None:
    from cotext_terminology.evaluation.benchmark.exemplars import SCORES

    counts = {
        f"{task} {split}": Counter(exemplar.kind for exemplar in benchmark.exemplars_of(task, split))
        for task in benchmark.exemplars
        for split in ("train", "test")
    }
    if as_json:
        print_json({"exemplars": counts, "counts": notes})
        return
    rows = ([kind, f"{score:.1f}", *(each[kind] for each in counts.values())] for kind, score in SCORES.items())
    print_table("Exemplars", ["Kind", "Score", *map(str.capitalize, counts)], rows)
    print_table("Input", ["What", "Count"], notes.items())
    if not benchmark.exemplars["translation"]:
        click.echo("No context has an Italian source. Give --parallels, --aligned or --chat.", err=True)
