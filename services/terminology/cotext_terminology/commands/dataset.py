"""`cotext dataset terminology`."""

import asyncio
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

import click

from cotext.api.errors import InvalidInputError
from cotext.api.termbases import System
from cotext.cli.options import data_option, json_option
from cotext.cli.output import print_json, print_table

if TYPE_CHECKING:
    from cotext_terminology.evaluation.benchmark.folder import Benchmark
    from cotext_terminology.evaluation.benchmark.recipe import Material

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command()
@click.argument("termbase", required=False)
@click.option("-o", "--output", required=True, type=click.Path(file_okay=False, path_type=Path), help="A folder.")
@click.option("--parallels", multiple=True, type=_FILE, help="Right translations, as TMX, XLIFF or a table.")
@click.option("--aligned", is_flag=True, help="A concept's Italian contexts translate its German ones, in order.")
@click.option("--default-system", type=click.Choice([s.value for s in System]), default="ST", show_default=True)
@click.option("--test-share", type=click.FloatRange(0, 1), default=0.3, show_default=True, help="Of the concepts.")
@click.option("--contexts", type=click.IntRange(1), default=6, show_default=True, help="The most for a concept.")
@click.option("--generate", type=click.IntRange(0), help="New contexts for a concept. Default: 1 with a chat endpoint.")
@click.option("--no-chat", is_flag=True, help="Use no chat endpoint, even if one is set.")
@click.option("--seed", default=0, show_default=True)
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
    no_chat: bool,
    seed: int,
    data: Path | None,
    as_json: bool,
) -> None:
    """Turn a termbase's contexts into a benchmark for translation and for drafting.

    TERMBASE is a file (TBX, MultiTerm XML, CSV, TSV or xlsx), or the word starter. The default is the public data.
    With COTEXT_CHAT_URL set, a chat model adds Italian parallels and new contexts.
    """
    from cotext.chat import ChatSettings
    from cotext_terminology.evaluation.benchmark.folder import refuse_foreign_files
    from cotext_terminology.evaluation.benchmark.recipe import Recipe, make_benchmark

    if no_chat and generate:
        raise click.UsageError("--generate needs the chat endpoint. Leave out --no-chat.")
    refuse_foreign_files(output)
    material = _material(termbase, data, System(default_system))
    material.aligned |= aligned
    for file in parallels:
        material.add_parallels(file)
    settings = ChatSettings.load()
    chat = settings if not no_chat and (generate or settings.chat_url) else None
    recipe = Recipe(seed, test_share, contexts, 1 if generate is None else generate)
    try:
        benchmark, notes = asyncio.run(make_benchmark(material, recipe, chat, output))
        benchmark.write(output)
    except OSError as error:
        raise InvalidInputError(f"Cannot write to {output}: {error.strerror}. Choose another folder.") from error
    _report(benchmark, notes, as_json=as_json)


def _material(termbase: str | None, data: Path | None, default_system: System) -> "Material":
    from cotext_terminology.evaluation.benchmark.recipe import Material

    if termbase is None:
        if data is None:
            raise click.UsageError("Name a TERMBASE, or the folder of public data with --data or COTEXT_DATA.")
        return Material.public(data / "terminology")
    if Path(termbase).is_file():
        return Material.of_file(Path(termbase), default_system)
    if termbase == "starter":
        return Material.starter()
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
    print_table("Material", ["What", "Count"], notes.items())
    if not benchmark.exemplars["translation"]:
        click.echo("No context has an Italian source. Give --parallels or --aligned, or set COTEXT_CHAT_URL.", err=True)
