"""Accepted passages as files: whole, or as the sentence pairs that training reads."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

import msgspec

from cotext.api.review import ExportContent, ExportedPair, ExportedPassage, ExportFormat, Split
from cotext.files.formulas import write_csv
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
            return write_csv([ExportedPair.__struct_fields__, *map(msgspec.structs.astuple, pairs)])
        return msgspec.json.Encoder().encode_lines(pairs)
    wanted = [passage for passage in passages if split in (None, passage.document.split)]
    if file_format == "csv":
        return write_csv([_PASSAGE_COLUMNS, *map(_row, wanted)])
    return msgspec.json.Encoder().encode_lines(wanted)


def pairs_of(passages: Sequence[ExportedPassage]) -> list[ExportedPair]:
    """Each pair once, however typed, so that none is in two splits. One on which passages disagree is left out."""
    copies = defaultdict(list)
    for passage in passages:
        for pair in _pairs(passage):
            copies[words_of(pair.first), words_of(pair.second)].append(pair)
    return [pairs[0] for pairs in copies.values() if len({pair.label for pair in pairs}) == 1]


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
