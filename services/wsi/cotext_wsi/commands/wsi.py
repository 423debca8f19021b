"""`cotext wsi`."""

import sys
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import get_args

import click
from click.core import ParameterSource
from msgspec import to_builtins
from msgspec.structs import astuple

from cotext.api.wsi import DEFAULT_SAMPLE, MAX_SENSES, PartOfSpeech
from cotext.cli.job import Job, file_options
from cotext.cli.options import FILE, language_option, name_of, output_option, read_file, write_file
from cotext.cli.output import printable
from cotext.language.tags import language_code
from cotext_wsi.commands.answers import Answer, ask
from cotext_wsi.commands.display import show_comparison, show_senses
from cotext_wsi.formats import read_lexelts
from cotext_wsi.formats.inventories import SavedSenses, read_inventories, senses_of
from cotext_wsi.formats.lexelts import Lexelt, group_name, joined
from cotext_wsi.uses.detection import is_foreign_to, language_of_uses
from cotext_wsi.uses.marks import part_of_speech, with_part_of_speech

_COLUMNS = ("word", "id", "sense", "weight", "start", "end", "text")
_COMPARED_COLUMNS = (*_COLUMNS, "group", "name", "share", "share_low", "share_high")
_FOR_CORPORA = ("pos", "sample", "seed", "lines")


@click.command()
@language_option("A code such as en or ru, for words whose file names none. Default: detected.")
@click.option("--word", help="The word to find with --corpus, or that of instances whose file names none.")
@click.option("--corpus", is_flag=True, help="FILES are running text, in which the word's uses are found.")
@click.option("--pos", type=click.Choice(get_args(PartOfSpeech)), help="With --corpus: the word's part of speech.")
@click.option(
    "--sample",
    type=click.IntRange(1),
    default=DEFAULT_SAMPLE,
    show_default=True,
    help="With --corpus: the most uses to draw, with --compare from each group.",
)
@click.option("--seed", default=0, help="With --corpus: another number draws another sample.")
@click.option("--lines", type=click.IntRange(0), default=10, help="With --corpus: concordance lines for each sense.")
@click.option("--compare", is_flag=True, help="Give the senses' shares in each file, or in each of the column group.")
@click.option("--senses", type=click.IntRange(1, MAX_SENSES), help="The number of senses, in place of the file's.")
@click.option("--find-senses", is_flag=True, help="Find the number of senses, even where the file gives one.")
@click.option("--inventory", type=FILE, help="Assign the senses that --json wrote earlier, or the console saved.")
@output_option("Write the answers to this file.")
@file_options
def wsi(
    files: tuple[Path, ...],
    language: str | None,
    word: str | None,
    corpus: bool,
    pos: PartOfSpeech | None,
    sample: int,
    seed: int,
    lines: int,
    compare: bool,
    senses: int | None,
    find_senses: bool,
    inventory: Path | None,
    output: Path | None,
    job: Job,
) -> None:
    """Group the uses of words by sense.

    FILES are in CLP-2010's line format or XML, or tables or JSON with the fields word and text. The answers are
    written as `word id c0/0.8 c1/0.2`. On a terminal, and with --output, a table describes the senses.

    With --corpus, FILES are running text, docx, or tables or JSON Lines of texts, and may be compressed. The senses
    are shown with their shares and a concordance.
    """
    if sum(map(bool, (senses, find_senses, inventory))) > 1:
        raise click.UsageError("--senses, --find-senses and --inventory exclude each other.")
    if output and output.resolve() in (file.resolve() for file in filter(None, [*files, inventory])):
        raise click.UsageError(f"--output would overwrite {name_of(output)}, which is read. Name another file.")
    saved = read_inventories(read_file(inventory)) if inventory else None
    if not corpus:
        _refuse_corpus_options()
        lexelts = _read(job, files, word, compare=compare)
        for lexelt in lexelts:
            lexelt.language = lexelt.language or _unless_chinese(job, language, lexelt.word)
            lexelt.senses = None if find_senses else senses or lexelt.senses
        _answer_each(job, lexelts, saved, output, compare=compare)
        return

    # The search loads dictionaries and word lists, which prepared instances do not wait for.
    from cotext_wsi.commands.corpus import find_uses, write_senses
    from cotext_wsi.search.search import Search

    word, language = _sought(word, pos, language, saved)
    if uses := find_uses(job, files, Search(word, language, compare=compare, sample=sample, seed=seed)):
        job.progress.begin(word)
        answer = ask(job, Lexelt(uses.word, uses.language, senses, uses.instances), saved)
        _note_single_group(job, answer)
        if output:
            write_file(output, answer.lines.encode())
        write_senses(job, answer, uses, lines)


def language_of(lexelt: Lexelt) -> str:
    return lexelt.language or language_of_uses(lexelt.word, lexelt.instances, None)


def _refuse_corpus_options() -> None:
    for name in _FOR_CORPORA:
        if click.get_current_context().get_parameter_source(name) is not ParameterSource.DEFAULT:
            raise click.UsageError(f"--{name} goes with --corpus.")


def _sought(
    word: str | None, pos: PartOfSpeech | None, language: str | None, saved: Sequence[SavedSenses] | None
) -> tuple[str, str | None]:
    """Saved senses supply what the options leave open, so that the same uses are found as before."""
    if not word and saved and len(saved) == 1:
        word = saved[0].inventory.word
    if not word:
        raise click.UsageError("--corpus needs --word, the word to find.")
    word = with_part_of_speech(word, pos)
    if saved is None:
        return word, language
    inventory = senses_of(word, saved).inventory
    return (word if part_of_speech(word) else inventory.word), language or inventory.language


def _read(job: Job, files: Sequence[Path], word: str | None, *, compare: bool) -> list[Lexelt]:
    read = dict(job.parse(files, partial(read_lexelts, word=word, on_fault=job.report_fault)))
    for name, lexelts in read.items():
        for instance in (instance for lexelt in lexelts for instance in lexelt.instances):
            instance.group = group_name(instance.group or name) if compare else None
    return joined(read, job.report_fault)


def _unless_chinese(job: Job, language: str | None, word: str) -> str | None:
    """`--language en` is for the other words of a file that has Chinese ones too."""
    if language and is_foreign_to(word, language_code(language)):
        job.note(f"{word} is in Chinese characters, so its language is detected, and not taken to be {language}.")
        return None
    return language


def _answer_each(
    job: Job, lexelts: Sequence[Lexelt], saved: Sequence[SavedSenses] | None, output: Path | None, *, compare: bool
) -> None:
    # The file is opened with the first answer, so that a run with no server leaves earlier answers alone.
    with click.open_file(output or "-", "wb", lazy=bool(output)) as answer_file:
        for lexelt in job.each(lexelts, lambda each: each.word):
            with job.attempt(lexelt.word):
                answer = ask(job, lexelt, saved)
                _note_single_group(job, answer)
                if output or job.format == "table":
                    job.progress.hide()
                    answer_file.write((answer.lines if output else printable(answer.lines)).encode())
                    answer_file.flush()
                value = {"word": lexelt.word, **to_builtins(answer.response)}
                show = partial(_describe, answer, is_wanted=bool(output) or compare or sys.stdout.isatty())
                job.write(value, _COMPARED_COLUMNS if compare else _COLUMNS, _rows(lexelt, answer), show)


def _note_single_group(job: Job, answer: Answer) -> None:
    if (groups := answer.response.groups) and len(groups) == 1:
        job.note(f"{answer.word}: all uses are in {groups[0].name}, so there is nothing to compare it with.")


def _rows(lexelt: Lexelt, answer: Answer) -> Iterator[list[object]]:
    for position, found in answer.assigned:
        instance, label = lexelt.instances[position], found.sense
        row: list[object] = [lexelt.word, found.id, label, found.weights[label], found.start, found.end, instance.text]
        if instance.group:
            row += [instance.group, answer.names.get(label, ""), *astuple(answer.share_of(label, instance.group))]
        yield row


def _describe(answer: Answer, *, is_wanted: bool) -> None:
    if is_wanted:
        show_senses(answer, with_examples=True)
        show_comparison(answer)
