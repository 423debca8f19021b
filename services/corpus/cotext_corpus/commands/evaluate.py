"""`cotext eval corpus`."""

from collections.abc import Sequence
from pathlib import Path

import click

from cotext.cli.offline import data_option, public_data
from cotext.cli.options import FILE, encoding_option, json_option, read_file
from cotext.cli.output import print_json, print_table
from cotext.files.records import read_structs
from cotext_corpus.formats.treebank import TaggedSentence, read_treebank
from cotext_corpus.service import CorpusSettings

CASES = Path(__file__).parents[1] / "evaluation" / "cases"


@click.group("corpus", invoke_without_command=True)
@data_option
@json_option
@click.pass_context
def evaluate(context: click.Context, data: Path | None, as_json: bool) -> None:
    """Score the checks of contexts and, with the public data, the tagger."""
    if context.invoked_subcommand is None:
        if data:
            context.invoke(tagger, data=data, as_json=as_json)
        context.invoke(check, as_json=as_json)


@evaluate.command()
@click.argument("files", nargs=-1, type=FILE)
@encoding_option
@data_option
@json_option
def tagger(files: tuple[Path, ...], encoding: str | None, data: Path | None, as_json: bool) -> None:
    """Score the tagger on CoNLL-U FILES. Default: the test file of UD Spanish-GSD."""
    from cotext_corpus.evaluation.scores import score_tagger, scores_table
    from cotext_corpus.tagging.tagger import load_tagger

    sentences = read_treebanks(files or [gsd_file(data, "test")], encoding)
    fitted_on = read_treebanks([gsd_file(data, "dev")]) if data else []
    scores = score_tagger(load_tagger(CorpusSettings.load().corpus_tagger), sentences, fitted_on)
    if as_json:
        print_json({"sentences": len(sentences), "scores": scores})
    else:
        print_table(*scores_table(f"Tagger, on {len(sentences):,} sentences", scores))


@evaluate.command()
@click.argument("files", nargs=-1, type=FILE)
@encoding_option
@json_option
def check(files: tuple[Path, ...], encoding: str | None, as_json: bool) -> None:
    """Score `check` on JSON Lines of sentence, keywords, context and problems. Default: the built-in test cases."""
    from cotext_corpus.evaluation.scores import LabelledContext, check_cases, score_checks, scores_table

    files = files or (CASES / "test.jsonl",)
    cases = [case for file in files for case in read_structs(read_file(file, encoding), LabelledContext)]
    report = score_checks(cases, check_cases(cases, CorpusSettings.load()))
    if as_json:
        print_json(report)
    else:
        print_table(*scores_table(f"Checks, on {report.cases:,} cases", report.scores))
        click.echo(f"The cleaned context is the labelled one in {report.cleaned_rightly:,} of {report.cases:,}.")


def gsd_file(data: Path | None, part: str) -> Path:
    return public_data(data, f"corpus/ud_spanish_gsd/es_gsd-ud-{part}.conllu")


def read_treebanks(files: Sequence[Path], encoding: str | None = None) -> list[TaggedSentence]:
    return [sentence for file in files for sentence in read_treebank(read_file(file, encoding))]
