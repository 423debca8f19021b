"""`cotext corpus build`."""

import sys
import time
from collections import Counter, deque
from collections.abc import Iterator
from pathlib import Path

import click
from msgspec.structs import replace

from cotext.api.corpus import (
    GENERATE,
    MAX_SENTENCE_WORDS,
    MIN_SENTENCE_WORDS,
    GenderCounts,
    Generated,
    GenerateRequest,
)
from cotext.api.errors import CotextError, InvalidInputError, TooLargeError
from cotext.cli.job import Job, file_options, reason_of
from cotext.cli.options import FILE, output_option, read_file
from cotext_corpus.commands.display import context_words_option, print_figures, seed_option
from cotext_corpus.formats.corpora import read_corpus
from cotext_corpus.formats.resumable_output import SUFFIXES, ResumableCorpus
from cotext_corpus.formats.sentences import read_sentences
from cotext_corpus.spanish.gender import gender_of
from cotext_corpus.spanish.words import count_words, lowered
from cotext_corpus.statistics.summary import summarise

_POSITIVE = click.IntRange(1)
_LOG_SECONDS = 10


@click.command(context_settings={"show_default": True})
@output_option("The corpus to write: .jsonl or .csv.", required=True)
@click.option("--limit", type=_POSITIVE, help="Take only this many of the eligible sentences.")
@click.option("--min-words", type=_POSITIVE, default=MIN_SENTENCE_WORDS, help="The fewest words of a sentence.")
@click.option("--max-words", type=_POSITIVE, default=MAX_SENTENCE_WORDS, help="The most words of a sentence.")
@context_words_option
@click.option("--attempts", type=click.IntRange(1, 10), default=3, help="The most replies asked for one sentence.")
@click.option("--candidates", type=click.IntRange(1, 5), default=2, help="The contexts asked for in each reply.")
@click.option("--batch", type=_POSITIVE, default=8, help="Sentences in one request. Rows are saved after each.")
@click.option("--skip", multiple=True, type=FILE, help="A corpus whose sentences are passed over.")
@seed_option
@file_options
def build(
    files: tuple[Path, ...],
    output: Path,
    limit: int | None,
    min_words: int,
    max_words: int,
    context_words: int,
    attempts: int,
    candidates: int,
    batch: int,
    skip: tuple[Path, ...],
    seed: int,
    job: Job,
) -> None:
    """Write a context for each sentence in FILES: Tatoeba exports, or one sentence a line.

    Run it again to go on after an interruption. Sentences that got no valid context go to OUTPUT.rejected.jsonl.
    """
    if output.suffix.lower() not in SUFFIXES:
        raise click.UsageError(f"--output must end in {' or '.join(SUFFIXES)}.")
    read = (sentence for _, own in job.parse(files, read_sentences) for sentence in own)
    sentences = list({_key(sentence): sentence for sentence in read}.values())
    eligible = [sentence for sentence in sentences if min_words <= count_words(sentence) <= max_words][:limit]
    if not eligible:
        counts = f"None of the {len(sentences):,} sentences has {min_words} to {max_words} words."
        raise InvalidInputError(f"{counts} Check the files, or set --min-words and --max-words.")
    skipped = [entry.item for path in skip for entry in read_corpus(read_file(path, job.encoding))]
    request = GenerateRequest([], seed, context_words, attempts, candidates, on_error="item")
    with ResumableCorpus(output) as corpus:
        settled = {_key(item.sentence) for item in (*corpus.rows, *corpus.rejects, *skipped)}
        waiting = deque(sentence for sentence in eligible if _key(sentence) not in settled)
        job.note(f"{len(eligible):,} of {len(sentences):,} sentences are taken, and {len(waiting):,} are left to do.")
        genders = Counter(gender_of(row.sentence) or gender_of(row.context) for row in (*corpus.rows, *skipped))
        request.genders = GenderCounts(genders["female"], genders["male"])
        try:
            _show_progress(_generate(corpus, waiting, request, batch, job), len(eligible), corpus, job)
        except (CotextError, KeyboardInterrupt):
            if corpus.rows or corpus.rejects:
                job.note(f"Rows saved in {output}: {len(corpus.rows):,}. Run the same command to go on.")
            raise
    if corpus.rejects:
        job.note(f"Sentences with no valid context: {len(corpus.rejects):,}. {corpus.rejects_path} says why.")
    summary = summarise(corpus.rows)
    report = {"file": str(output), "summary": summary, "rejected": len(corpus.rejects)}
    job.write(report, ["data", "total"], summary.rows(), lambda: print_figures(str(output), summary.rows()))


def _key(sentence: str) -> str:
    return " ".join(lowered(sentence).split())


def _generate(
    corpus: ResumableCorpus, waiting: deque[str], request: GenerateRequest, batch: int, job: Job
) -> Iterator[int]:
    """Save each batch as it comes, and say how many sentences are left."""
    yield len(waiting)
    while waiting:
        sentences = [waiting.popleft() for _ in range(min(batch, len(waiting)))]
        response = job.client.call(GENERATE, replace(request, sentences=sentences))
        corpus.add([result for result in response.results if isinstance(result, Generated)])
        request.genders = response.genders
        for sentence, result in reversed(list(zip(sentences, response.results, strict=True))):
            if isinstance(result, Generated):
                continue
            if result.error.status in (InvalidInputError.status, TooLargeError.status):
                job.fault(f'"{sentence[:40]}": {reason_of(result)}')
            else:
                # A request in which no sentence gets done fails as a whole, so this cannot go on for ever.
                waiting.appendleft(sentence)
        yield len(waiting)


def _show_progress(steps: Iterator[int], total: int, corpus: ResumableCorpus, job: Job) -> None:
    logged = time.monotonic()
    job.progress.begin(f"Writing {corpus.path.name}")
    for step, left in enumerate(steps):
        job.progress.advance(total - left, total)
        # A build takes hours, so a log file gets a line now and then.
        if step and not sys.stderr.isatty() and (not left or time.monotonic() > logged + _LOG_SECONDS):
            job.note(f"{total - left:,} of {total:,} sentences are done.")
            logged = time.monotonic()
