"""`cotext eval terminology`."""

import asyncio
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click
from msgspec.structs import replace

from cotext.api.terminology import DEFAULT_TERMBASE
from cotext.cli.offline import FOLDER, data_option, public_data
from cotext.cli.options import FILE, client_options, encoding_option, json_option, read_file
from cotext.cli.output import print_json, print_line, print_table, printable
from cotext.client import Client
from cotext.files.records import read_structs
from cotext_terminology.formats.termbases.reading import read_termbase
from cotext_terminology.service import TerminologySettings
from cotext_terminology.termbase import Termbase

if TYPE_CHECKING:
    from cotext_terminology.evaluation.benchmark.folder import Benchmark
    from cotext_terminology.evaluation.metric import Figure
    from cotext_terminology.evaluation.systems import Sentence, Share


@click.command()
@click.argument("file", required=False, type=FILE)
@click.option(
    "--termbase",
    default=DEFAULT_TERMBASE,
    metavar="FILE|NAME",
    help="For lines with no it_term: a termbase file, or a termbase on the server. Default: the shipped starter.",
)
@click.option("--by-domain", is_flag=True, help="Also show each system in each domain. JSON always has this.")
@click.option("--checker", "of_checker", is_flag=True, help="Score the checker itself, on the public data.")
@click.option("--flags", type=click.IntRange(1), help="Draw this many of the checker's errors, as JSON Lines.")
@click.option(
    "--metric",
    "benchmark",
    metavar="BENCHMARK",
    type=FOLDER,
    help="Score the metric on this benchmark's test concepts, with any model in COTEXT_TERMINOLOGY_METRIC.",
)
@click.option("--seed", default=0, show_default=True, help="For --flags.")
@encoding_option
@data_option
@json_option
@client_options
def evaluate(
    file: Path | None,
    termbase: str,
    by_domain: bool,
    of_checker: bool,
    flags: int | None,
    benchmark: Path | None,
    seed: int,
    encoding: str | None,
    data: Path | None,
    as_json: bool,
    client: Client,
) -> None:
    """Term accuracy for each translation system and domain, with 95% intervals.

    FILE is JSON Lines with source and translations ({system: text}), and optionally domain. A line with it_term and
    st_term, and perhaps st_variants and foreign_terms, is scored on that term, and any other with the termbase. The
    default is LegISTyr, in the folder of public data.
    """
    if file and (of_checker or flags):
        raise click.UsageError("--checker and --flags read the public data, and take no FILE.")
    if benchmark and (file or of_checker or flags):
        raise click.UsageError("--metric goes with no FILE, --checker or --flags.")
    if benchmark:
        from cotext_terminology.evaluation.benchmark.folder import Benchmark

        found = asyncio.run(metric_figures(Benchmark.read(benchmark), TerminologySettings.load()))
        print_figures(found, as_json=as_json)
    elif of_checker or flags:
        asyncio.run(_score_checker(public_data(data, "terminology"), flags, seed, as_json=as_json))
    else:
        file = file or public_data(data, "terminology/legistyr_dev.jsonl")
        from cotext_terminology.evaluation.systems import Sentence

        items = read_structs(read_file(file, encoding), Sentence)
        used = None if all(item.it_term for item in items) else _termbase(termbase, client)
        asyncio.run(_score_systems(items, used, by_domain=by_domain, as_json=as_json))


async def metric_figures(benchmark: "Benchmark", settings: TerminologySettings) -> list["Figure"]:
    from cotext_terminology.checking.checker import Checker
    from cotext_terminology.evaluation.metric import figures
    from cotext_terminology.metric.adequacy import Metric

    async with Metric.open(settings) as metric, Checker.open(settings) as checker:
        return await figures(checker, metric, benchmark)


def print_figures(found: Sequence["Figure"], *, as_json: bool) -> None:
    from cotext_terminology.evaluation.metric import figures_table

    if as_json:
        print_json(found)
    elif found:
        print_table(*figures_table(found))


def _termbase(name: str, client: Client) -> Termbase:
    """Only a name that is no file, nor that of the starter, needs a server."""
    from cotext_terminology.store.starter import STARTER, read_starter

    if name == STARTER:
        return read_starter().termbase(name)
    if Path(name).is_file():
        file = read_termbase(read_file(Path(name)).content)
        for item in file.skipped:
            click.echo(printable(f"{name}, {item.where}: {item.reason}"), err=True)
        return file.termbase(name)
    stored = read_termbase(client.termbases.export(name)).termbase(name)
    return replace(stored, ignored=tuple(client.termbases.ignored(name).ignored))


async def _score_systems(
    items: Sequence["Sentence"], termbase: Termbase | None, *, by_domain: bool, as_json: bool
) -> None:
    from cotext_terminology.checking.checker import Checker
    from cotext_terminology.evaluation.systems import term_accuracy

    async with Checker.open(TerminologySettings.load()) as checker:
        accuracy = await term_accuracy(checker, items, termbase)
    if as_json:
        print_json(accuracy)
        return
    show = partial(_print_accuracy, counted="Terms" if termbase else "Translations")
    show("Term accuracy by system", "System", accuracy.systems | {"all": accuracy.overall})
    show("Term accuracy by domain", "Domain", accuracy.domains)
    for system, domains in accuracy.systems_by_domain.items() if by_domain else ():
        show(system, "Domain", domains)
    if termbase:
        print_line(f"Lines with no it_term are scored on every term that they have of the termbase {termbase.name}.")


async def _score_checker(folder: Path, flags: int | None, seed: int, *, as_json: bool) -> None:
    from cotext_terminology.checking.checker import Checker
    from cotext_terminology.evaluation.checker import CheckerEvaluation, measure_of
    from cotext_terminology.evaluation.documents import DocumentEvaluation
    from cotext_terminology.evaluation.planted import planted_trials

    async with Checker.open(TerminologySettings.load()) as checker:
        evaluation = CheckerEvaluation(checker, folder)
        if flags:
            for flag in await evaluation.flags(flags, seed):
                print_json(flag)
            return
        measures = await evaluation.measures()
        measures += [measure_of(*each) for each in await planted_trials(checker, evaluation.items)]
        measures += await DocumentEvaluation(checker, evaluation.index, evaluation.items).measures()
    if as_json:
        print_json(measures)
        return
    rows = (
        [measure.name, part, share.n, share, share.baseline, measure.baseline]
        for measure in measures
        for part, share in (("whole", measure.whole), ("held out", measure.held_out))
    )
    print_table("The checker", ["Measure", "Terms", "n", "Share (95% interval)", "Baseline", "Baseline is"], rows)


def _print_accuracy(title: str, heading: str, shares: Mapping[str, "Share"], counted: str) -> None:
    rows = ([name, share.n, share, share.baseline] for name, share in shares.items())
    print_table(title, [heading, counted, "Accuracy (95% interval)", "By exact string"], rows)
