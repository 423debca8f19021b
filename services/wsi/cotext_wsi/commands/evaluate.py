"""`cotext eval wsi`."""

import asyncio
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click
import msgspec

from cotext.cli.offline import data_option
from cotext.cli.options import FILE, encoding_option, json_option, read_file
from cotext.cli.output import print_json, print_table
from cotext.files.records import read_structs
from cotext_wsi.commands.wsi import language_of
from cotext_wsi.formats import read_gold, read_lexelts
from cotext_wsi.formats.answers import read_answers
from cotext_wsi.service import WsiSettings

if TYPE_CHECKING:
    from cotext_wsi.evaluation.scores import AnswerScores

_MODEL_WRITTEN = Path(__file__).parents[1] / "evaluation" / "model_written"
_PAIR_SET = "wicita"


@click.command()
@click.argument("sets", nargs=-1)
@click.option("--gold", type=FILE, help="The gold senses, in CLP-2010's XML, JSON Lines or a table.")
@click.option("--answers", type=FILE, help="A system's answers: `word id c0/0.8 c1/0.2`.")
@encoding_option
@data_option
@json_option
def evaluate(
    sets: tuple[str, ...],
    gold: Path | None,
    answers: Path | None,
    encoding: str | None,
    data: Path | None,
    as_json: bool,
) -> None:
    """CLP-2010's FScore for each word and on average, beside the one-cluster baseline, ARI and V-measure.

    Without --gold and --answers, this induces senses itself and scores them: on the SETS, which are gold files or
    names of sets such as zh_semeval2007 or de_homonyms, or else on all public and all model-written sets.
    """
    from cotext_wsi.evaluation.scores import report_on_answers

    if gold and answers and not sets:
        senses = read_gold(read_file(gold, encoding))
        system = read_answers(read_file(answers, encoding))
        _print_report(report_on_answers(senses, system), as_json=as_json)
    elif gold or answers:
        raise click.UsageError("--gold and --answers go together, and take no SETS.")
    else:
        asyncio.run(_score_induction(_gold_files(sets, data), encoding, as_json=as_json))


def _print_report(report: "AnswerScores", *, as_json: bool) -> None:
    if as_json:
        print_json(report)
        return
    rows: list[list[object]] = [
        [word.word, word.instances, word.classes, word.clusters, *msgspec.structs.astuple(word.scores)]
        for word in report.words
    ]
    rows.append(["mean", sum(word.instances for word in report.words), None, None])
    rows[-1] += msgspec.structs.astuple(report.mean)
    columns = ["Word", "Instances", "Gold senses", "Answered", "FScore", "One cluster", "ARI", "V-measure"]
    print_table("Word senses", columns, rows)
    if len(report.words) > 1:
        click.echo(f"Mean FScore, with its 95% interval over words: {report.fscore}")


def _gold_files(sets: Sequence[str], data: Path | None) -> list[Path]:
    # The folder may also hold sets of other kinds.
    listed = data.glob("wsi/*.jsonl") if data else []
    known = (file for file in listed if _PAIR_SET in _name(file) or b'"instances"' in file.read_bytes())
    found = sorted([*known, *_MODEL_WRITTEN.glob("*.tsv")], key=_name)
    public = {_name(file): file for file in found}
    if not sets and not data:
        raise click.UsageError("Name --gold and --answers, or the folder of public data with --data or COTEXT_DATA.")
    files = [public.get(name, Path(name)) for name in sets] or found
    for file in files:
        if not file.is_file():
            raise click.UsageError(f"{file} is no file, and none of these sets: {', '.join(public)}.")
    return files


def _name(file: Path) -> str:
    return file.name.split(".")[0]


async def _score_induction(files: Sequence[Path], encoding: str | None, *, as_json: bool) -> None:
    from cotext_wsi.evaluation.induction import score_induction
    from cotext_wsi.evaluation.pairs import UsePair, score_pairs
    from cotext_wsi.uses.encoders import Encoders

    rows, pair_rows = [], []
    async with Encoders.open(WsiSettings.load()) as encoders:
        for file in files:
            if _PAIR_SET in _name(file):
                pairs = read_structs(read_file(file, encoding), UsePair)
                scores = await score_pairs(_name(file), pairs, "it", encoders)
                if as_json:
                    print_json(scores)
                pair_rows.append(msgspec.structs.astuple(scores))
                continue
            lexelts = read_lexelts(read_file(file, encoding))
            for lexelt in lexelts:
                lexelt.language = language_of(lexelt)
            result = await score_induction(_name(file), lexelts, encoders)
            if as_json:
                print_json(result)
            given, found = result.given, result.found
            rows.append([result.name, len(given.words), given.mean.one_cluster_fscore])
            rows[-1] += [given.fscore, given.mean.ari, found.fscore, found.mean.ari, result.one_sense]
    if pair_rows and not as_json:
        print_table("Whether two uses have one sense, by their vectors", ["Set", "Pairs", "AUC"], pair_rows)
    if rows and not as_json:
        columns = ["Set", "Words", "One cluster", "FScore, given", "ARI", "FScore, found", "ARI", "One sense found"]
        print_table("Word senses, with 95% intervals over words", columns, rows)
