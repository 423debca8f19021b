"""`cotext wsi` and `cotext eval wsi`."""

import asyncio
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import click
import msgspec
from rich.text import Text

from cotext.api.errors import CotextError, InvalidInputError
from cotext.api.wsi import (
    ASSIGN,
    INDUCE,
    MAX_SENSES,
    Assignment,
    AssignRequest,
    AssignResponse,
    Example,
    InduceRequest,
    InduceResponse,
    Inventory,
)
from cotext.cli.options import data_option, files_argument, json_option, read_bytes, url_option
from cotext.cli.output import print_json, print_table, printable
from cotext.client import Client
from cotext.files.text import CHINESE as CHINESE_ENCODINGS
from cotext.files.text import decode
from cotext_wsi.evaluation import Estimate, Report, report_on_answers
from cotext_wsi.formats import read_gold, read_lexelts
from cotext_wsi.formats.answers import answer_line, read_answers
from cotext_wsi.formats.json_lines import read_inventories
from cotext_wsi.formats.lexelts import Lexelt, merged
from cotext_wsi.service import CHINESE, WsiSettings

Answers = dict[str, InduceResponse | AssignResponse]

_FILE = click.Path(exists=True, dir_okay=False, allow_dash=True, path_type=Path)
_HAN = re.compile(r"[\u3400-\u9fff\U00020000-\U0003ffff]")
_KANA = re.compile(r"[\u3041-\u3096]")


@click.command()
@files_argument
@click.option("--language", help="A code such as en or ru, for words whose file names none. Chinese needs none.")
@click.option("--word", help="The word, for instances whose file names none.")
@click.option("--senses", type=click.IntRange(1, MAX_SENSES), help="The number of senses, in place of the file's.")
@click.option("--find-senses", is_flag=True, help="Find the number of senses, even where the file gives one.")
@click.option("--inventory", type=_FILE, help="Assign the senses that an earlier run wrote with --json.")
@click.option("-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="Write the answers to this file.")
@url_option
@json_option
def wsi(
    files: tuple[Path, ...],
    language: str | None,
    word: str | None,
    senses: int | None,
    find_senses: bool,
    inventory: Path | None,
    output: Path | None,
    url: str,
    as_json: bool,
) -> None:
    """Group the uses of words by sense.

    FILES are in CLP-2010's line format or XML, or JSON Lines. The answers are written as `word id c0/0.8 c1/0.2`.
    On a terminal, and with --output, a table describes the senses.
    """
    if sum(map(bool, (senses, find_senses, inventory))) > 1:
        raise click.UsageError("--senses, --find-senses and --inventory exclude each other.")
    western = bool(language) and not str(language).lower().startswith(CHINESE)
    lexelts = merged(
        part for file in files for part in read_lexelts(read_bytes(file), str(file), word, western=western)
    )
    for lexelt in lexelts:
        lexelt.language = lexelt.language or language
        lexelt.senses = None if find_senses else senses or lexelt.senses
    with Client(url) as client:
        answers = _assigned(client, lexelts, inventory) if inventory else _induced(client, lexelts)
    _write(answers, output, as_json=as_json)


def _induced(client: Client, lexelts: Sequence[Lexelt]) -> Answers:
    requests = [InduceRequest(each.word, _language(each), each.instances, each.senses) for each in lexelts]
    answers: Answers = {}
    for lexelt, request in zip(lexelts, requests, strict=True):
        with _naming(lexelt):
            answers[lexelt.word] = client.call(INDUCE, request)
    return answers


def _assigned(client: Client, lexelts: Sequence[Lexelt], file: Path) -> Answers:
    inventories: dict[str, Inventory] = read_inventories(decode(read_bytes(file), str(file)), str(file))
    answers: Answers = {}
    for lexelt in lexelts:
        with _naming(lexelt):
            if lexelt.word not in inventories:
                raise InvalidInputError(f"{file} has no inventory of this word. Induce its senses first.")
            answers[lexelt.word] = client.call(ASSIGN, AssignRequest(inventories[lexelt.word], lexelt.instances))
    return answers


def _language(lexelt: Lexelt) -> str:
    if lexelt.language:
        return lexelt.language
    japanese = sum(bool(_KANA.search(instance.text)) for instance in lexelt.instances) > len(lexelt.instances) / 2
    if _HAN.search(lexelt.word) and not japanese:
        return CHINESE
    raise InvalidInputError(f"The language of {lexelt.word} is not known. Name it, as in --language en.")


@contextmanager
def _naming(lexelt: Lexelt) -> Iterator[None]:
    """The server counts instances by their place in a request, and the user knows them by word and id."""
    try:
        yield
    except CotextError as error:
        detail = re.sub(r"^instances\[(\d+)\]", lambda at: f"instance {lexelt.instances[int(at[1])].id}", error.detail)
        raise type(error)(f"{lexelt.word}: {detail}", code=error.code) from error


def _write(answers: Answers, output: Path | None, *, as_json: bool) -> None:
    lines = "".join(
        answer_line(word, instance) + "\n"
        for word, answer in answers.items()
        for instance in answer.instances
        if isinstance(instance, Assignment)
    )
    if output:
        output.write_text(lines, encoding="utf-8")
    elif not as_json:
        click.echo(printable(lines).encode(), nl=False)
    for word, answer in answers.items():
        if as_json:
            print_json({"word": word, **msgspec.structs.asdict(answer)})
        elif isinstance(answer, InduceResponse) and (output or sys.stdout.isatty()):
            rows = (
                [sense.label, sense.size, ", ".join(sense.keywords), Text("\n").join(map(_shown, sense.examples))]
                for sense in answer.senses
            )
            print_table(word, ["Sense", "Instances", "Keywords", "Typical examples"], rows)


def _shown(example: Example) -> Text:
    parts = example.text[: example.start], example.text[example.start : example.end], example.text[example.end :]
    before, target, after = (printable(re.sub(r"\s+", " ", part)) for part in parts)
    return Text.assemble(before, (target, "bold underline"), after)


@click.command()
@click.argument("sets", nargs=-1)
@click.option("--gold", type=_FILE, help="The gold senses, in CLP-2010's XML or as JSON Lines.")
@click.option("--answers", type=_FILE, help="A system's answers: `word id c0/0.8 c1/0.2`.")
@data_option
@json_option
def evaluate(sets: tuple[str, ...], gold: Path | None, answers: Path | None, data: Path | None, as_json: bool) -> None:
    """CLP-2010's FScore for each word and on average, beside the one-cluster baseline, ARI and V-measure.

    Without --gold and --answers, this induces senses itself and scores them: on the SETS, which are gold files or
    names of public data sets such as zh_semeval2007, or else on all public sets.
    """
    if gold and answers and not sets:
        system = read_answers(decode(read_bytes(answers), str(answers), CHINESE_ENCODINGS), str(answers))
        _print_report(report_on_answers(read_gold(read_bytes(gold), str(gold)), system), as_json=as_json)
    elif gold or answers:
        raise click.UsageError("--gold and --answers go together, and take no SETS.")
    else:
        asyncio.run(_validate(_gold_files(sets, data), as_json=as_json))


def _print_report(report: Report, *, as_json: bool) -> None:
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
        click.echo(f"Mean FScore, with its 95% interval over words: {_with_interval(report.fscore)}")


def _gold_files(sets: Sequence[str], data: Path | None) -> list[Path]:
    public = {file.name.split(".")[0]: file for file in sorted(data.glob("wsi/*.jsonl"))} if data else {}
    files = [public.get(name, Path(name)) for name in sets] or list(public.values())
    if not files:
        raise click.UsageError("Name --gold and --answers, or the folder of public data with --data or COTEXT_DATA.")
    for file in files:
        if not file.is_file():
            raise click.UsageError(f"{file} is no file, and none of the public sets: {', '.join(public) or 'none'}.")
    return files


async def _validate(files: Sequence[Path], *, as_json: bool) -> None:
    from cotext_wsi.encoders import Encoders
    from cotext_wsi.validation import validate

    rows = []
    async with Encoders(WsiSettings.load()) as encoders:
        for file in files:
            lexelts = read_lexelts(file.read_bytes(), str(file))
            for lexelt in lexelts:
                lexelt.language = _language(lexelt)
            result = await validate(file.name.split(".")[0], lexelts, encoders)
            if as_json:
                print_json(result)
            given, found = result.given, result.found
            rows.append([result.name, len(given.words), given.mean.one_cluster_fscore])
            rows[-1] += [_with_interval(given.fscore), given.mean.ari, _with_interval(found.fscore), found.mean.ari]
            rows[-1] += [_with_interval(result.one_sense) if result.one_sense else None]
    if not as_json:
        columns = ["Set", "Words", "One cluster", "FScore, given", "ARI", "FScore, found", "ARI", "One sense found"]
        print_table("Word senses, with 95% intervals over words", columns, rows)


def _with_interval(estimate: Estimate) -> str:
    return f"{estimate.value:.3f} ({estimate.low:.3f} to {estimate.high:.3f})"
