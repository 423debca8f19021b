"""`cotext wsi`."""

import re
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import click
from msgspec import to_builtins
from rich.text import Text

from cotext.api.envelope import Failure
from cotext.api.errors import InvalidInputError
from cotext.api.wsi import MAX_SENSES, Assignment, AssignResponse, Example, InduceResponse, Instance, Inventory
from cotext.cli.job import Job, file_options, reason_of
from cotext.cli.options import FILE, language_option, name_of, output_option, read_file
from cotext.cli.output import print_table, printable
from cotext.language.detection import detect_language
from cotext.language.tags import language_code
from cotext_wsi.formats import read_lexelts
from cotext_wsi.formats.answers import answer_line
from cotext_wsi.formats.lexelts import Lexelt, joined
from cotext_wsi.formats.records import read_inventories
from cotext_wsi.language_codes import CHINESE

Response = InduceResponse | AssignResponse

_COLUMNS = ("word", "id", "sense", "weight", "start", "end", "text")
_HAN = re.compile(r"[\u3400-\u9fff\U00020000-\U0003ffff]")
_WRITTEN_IN_HAN = (CHINESE, "yue", "lzh", "ja", "ko")


@click.command()
@language_option("A code such as en or ru, for words whose file names none. Chinese needs none.")
@click.option("--word", help="The word, for instances whose file names none.")
@click.option("--senses", type=click.IntRange(1, MAX_SENSES), help="The number of senses, in place of the file's.")
@click.option("--find-senses", is_flag=True, help="Find the number of senses, even where the file gives one.")
@click.option("--inventory", type=FILE, help="Assign the senses that an earlier run wrote with --json.")
@output_option("Write the answers to this file.")
@file_options
def wsi(
    files: tuple[Path, ...],
    language: str | None,
    word: str | None,
    senses: int | None,
    find_senses: bool,
    inventory: Path | None,
    output: Path | None,
    job: Job,
) -> None:
    """Group the uses of words by sense.

    FILES are in CLP-2010's line format or XML, or tables or JSON with the fields word and text. The answers are
    written as `word id c0/0.8 c1/0.2`. On a terminal, and with --output, a table describes the senses.
    """
    if sum(map(bool, (senses, find_senses, inventory))) > 1:
        raise click.UsageError("--senses, --find-senses and --inventory exclude each other.")
    if output and output.resolve() in (file.resolve() for file in filter(None, [*files, inventory])):
        raise click.UsageError(f"--output would overwrite {name_of(output)}, which is read. Name another file.")
    stored = read_inventories(read_file(inventory)) if inventory else None
    lexelts = joined(
        dict(job.parse(files, partial(read_lexelts, word=word, on_fault=job.report_fault))), job.report_fault
    )
    # The file is opened with the first answer, so that a run with no server leaves earlier answers alone.
    with click.open_file(output or "-", "wb", lazy=bool(output)) as answer_file:
        for lexelt in job.each(lexelts, lambda each: each.word):
            lexelt.language = lexelt.language or _unless_chinese(language, lexelt.word)
            lexelt.senses = None if find_senses else senses or lexelt.senses
            with job.attempt(lexelt.word):
                answer = _induced(job, lexelt) if stored is None else _assigned(job, lexelt, stored)
                answered = list(_answered(job, lexelt, answer))
                if output or job.format == "table":
                    job.progress.hide()
                    lines = "".join(answer_line(lexelt.word, assignment) + "\n" for _, assignment in answered)
                    answer_file.write((lines if output else printable(lines)).encode())
                    answer_file.flush()
                rows = (_row(lexelt.word, *each) for each in answered)
                show = partial(_describe, lexelt.word, answer, is_wanted=bool(output) or sys.stdout.isatty())
                job.write({"word": lexelt.word, **to_builtins(answer)}, _COLUMNS, rows, show)


def language_of(lexelt: Lexelt) -> str:
    if lexelt.language:
        return lexelt.language
    texts = " ".join(instance.text for instance in lexelt.instances)
    if _HAN.search(lexelt.word) and detect_language(texts, (CHINESE, "ja")) != "ja":
        return CHINESE
    raise InvalidInputError(f"{lexelt.word} is of no known language. Name it, as in --language en.")


def _unless_chinese(language: str | None, word: str) -> str | None:
    """`--language en` is for the other words of a file that has Chinese ones too."""
    is_other_script = language and _HAN.search(word) and language_code(language) not in _WRITTEN_IN_HAN
    return None if is_other_script else language


def _induced(job: Job, lexelt: Lexelt) -> InduceResponse:
    return job.client.wsi.induce(lexelt.word, language_of(lexelt), lexelt.instances, lexelt.senses, on_error="item")


def _assigned(job: Job, lexelt: Lexelt, inventories: dict[str, Inventory]) -> AssignResponse:
    if lexelt.word not in inventories:
        raise InvalidInputError("--inventory has no senses of this word. Induce them first.")
    return job.client.wsi.assign(inventories[lexelt.word], lexelt.instances, on_error="item")


def _answered(job: Job, lexelt: Lexelt, answer: Response) -> Iterator[tuple[Instance, Assignment]]:
    for instance, result in zip(lexelt.instances, answer.instances, strict=True):
        if isinstance(result, Failure):
            job.fault(f"{lexelt.word}: instance {instance.id}: {reason_of(result)}")
        else:
            yield instance, result


def _row(word: str, instance: Instance, found: Assignment) -> list[object]:
    return [word, found.id, found.sense, found.weights[found.sense], found.start, found.end, instance.text]


def _describe(word: str, answer: Response, *, is_wanted: bool) -> None:
    if is_wanted and isinstance(answer, InduceResponse):
        rows = (
            [sense.label, sense.size, ", ".join(sense.keywords), Text("\n").join(map(_shown, sense.examples))]
            for sense in answer.senses
        )
        print_table(word, ["Sense", "Instances", "Keywords", "Typical examples"], rows)


def _shown(example: Example) -> Text:
    parts = example.text[: example.start], example.text[example.start : example.end], example.text[example.end :]
    before, target, after = (printable(re.sub(r"\s+", " ", part)) for part in parts)
    return Text.assemble(before, (target, "bold underline"), after)
