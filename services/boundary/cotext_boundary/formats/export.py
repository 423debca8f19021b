"""Accepted passages as files: whole, or as the sentence pairs that training reads."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from typing import get_args

import msgspec

from cotext.api.review import Conflict, ExportContent, ExportedPair, ExportedPassage, ExportFormat, ExportSummary, Split
from cotext.files.formulas import write_csv
from cotext.runtime.stopping import with_checkpoints
from cotext_boundary.review.fields import words_of

_PASSAGE_COLUMNS = (
    "id document title source split topic wikidata status before inside after reviewer note checker check_note"
).split()


def export(
    passages: Sequence[ExportedPassage], content: ExportContent, split: Split | None, file_format: ExportFormat
) -> bytes:
    if content == "pairs":
        pairs = [pair for pair in pairs_of(passages) if split in (None, pair.split)]
        if file_format == "csv":
            return write_csv(chain([ExportedPair.__struct_fields__], map(msgspec.structs.astuple, pairs)))
        return msgspec.json.Encoder().encode_lines(pairs)
    wanted = [passage for passage in passages if split in (None, passage.document.split)]
    if file_format == "csv":
        return write_csv(chain([_PASSAGE_COLUMNS], map(_row, wanted)))
    return msgspec.json.Encoder().encode_lines(wanted)


def pairs_of(passages: Sequence[ExportedPassage]) -> list[ExportedPair]:
    """Each pair once, however typed, so that none is in two splits. One on which passages disagree is left out."""
    return [pairs[0] for pairs in _copies(passages) if _agree(pairs)]


def summarise(passages: Sequence[ExportedPassage]) -> ExportSummary:
    counts: dict[Split, int] = dict.fromkeys(get_args(Split), 0)
    duplicates, conflicts = 0, []
    for pairs in _copies(passages):
        if _agree(pairs):
            counts[pairs[0].split] += 1
            duplicates += len(pairs) - 1
        else:
            ids = list(dict.fromkeys(pair.passage for pair in pairs))
            conflicts.append(Conflict(pairs[0].first, pairs[0].second, ids))
    notes = list(_notes(counts, duplicates, len(conflicts))) if passages else []
    return ExportSummary(len(passages), counts, duplicates, conflicts, notes)


def _notes(counts: dict[Split, int], duplicates: int, conflicts: int) -> Iterator[str]:
    if conflicts:
        yield f"Pairs left out because one passage has them inside, and another across its edge: {conflicts:,}."
    if duplicates:
        yield f"Further copies of a pair that is exported once: {duplicates:,}."
    if empty := [split for split, count in counts.items() if not count]:
        yield (
            f"There are no {' or '.join(empty)} pairs. A document's pairs all go to one split: of every ten documents, "
            "the third to test, the fifth to dev, and the rest to train. Review more documents, or choose a split when "
            "you add one."
        )


def _agree(copies: list[ExportedPair]) -> bool:
    return len({pair.label for pair in copies}) == 1


def _copies(passages: Sequence[ExportedPassage]) -> list[list[ExportedPair]]:
    copies = defaultdict(list)
    for passage in with_checkpoints(passages):
        for pair in _pairs(passage):
            copies[words_of(pair.first), words_of(pair.second)].append(pair)
    return list(copies.values())


def _pairs(passage: ExportedPassage) -> Iterator[ExportedPair]:
    document = passage.document
    for gap, (first, second) in enumerate(pairwise(passage.sentences), 1):
        is_edge = gap in passage.boundaries
        yield ExportedPair(
            first, second, "not_continue" if is_edge else "continue", passage.id, document.id, document.split
        )


def _row(passage: ExportedPassage) -> list[str | None]:
    document, (before, *inside, after) = passage.document, passage.sentences
    reviews = {review.stage: (review.reviewer, review.note) for review in passage.reviews}
    return [
        *(passage.id, document.id, document.title, document.source, document.split),
        *(passage.topic, passage.wikidata, passage.status, before, " ".join(inside), after),
        *reviews.get("review", ("", "")),
        *reviews.get("check", ("", "")),
    ]
