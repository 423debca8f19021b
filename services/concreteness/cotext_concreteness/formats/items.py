"""Target words in sentences: CONcreTEXT's TSV, and users' own tables and JSON with its fields."""

import re
from dataclasses import dataclass, replace

from cotext.api.concreteness import TargetItem
from cotext.api.envelope import Span
from cotext.api.errors import InvalidInputError
from cotext.files.faults import OnFault, refuse
from cotext.files.inputs import InputFile
from cotext.files.records import Record, Schema, read_records
from cotext.files.rows import decimal_number, whole_number
from cotext.language.forms import is_form_of
from cotext_concreteness.words.tokens import LANGUAGES, Token, plain, tokenize

_NAMES = {
    "text": ("text", "sentence"),
    "target": ("target", "lemma", "word"),
    "index": ("index",),
    "start": ("start",),
    "end": ("end",),
    "pos": ("pos",),
    "mean": ("mean", "avg", "rating", "concreteness"),
}
_SCHEMA = Schema(_NAMES, required=[["text"], ["target", "index", "start"]], list_name="items")
_RATED_SCHEMA = replace(_SCHEMA, required=[*_SCHEMA.required, ["mean"]])
_PARTS_OF_SPEECH = {"n": "N", "noun": "N", "v": "V", "verb": "V"}


@dataclass(frozen=True)
class RatedItem:
    place: str
    """The line, the sheet and row, or the item of a JSON array."""
    query: TargetItem
    lemma: str
    pos: str
    rating: float | None
    note: str = ""
    """What was doubtful or put right in the row."""


def read_items(file: InputFile, *, rated: bool = False, on_fault: OnFault = refuse) -> list[RatedItem]:
    """With `rated`, each item must have a rating from 1 to 7."""
    return read_records(
        file, _RATED_SCHEMA if rated else _SCHEMA, lambda record: read_item(record, rated=rated), on_fault
    )


def read_item(record: Record, *, rated: bool = False) -> RatedItem:
    cells = {field: record.text(field).strip() for field in _NAMES}
    text, lemma, note = record.text("text"), cells["target"], ""
    if not text.strip():
        raise InvalidInputError("TEXT is empty. Fill it in, or delete the row.")
    if cells["start"] or cells["end"]:
        query = TargetItem(text, whole_number(cells["start"], "START"), whole_number(cells["end"], "END"))
    elif cells["index"]:
        span, note = _indexed(text, whole_number(cells["index"], "INDEX"), plain(lemma))
        query = TargetItem(text, span.start, span.end)
    elif lemma:
        query = TargetItem(text, target=lemma)
    else:
        raise InvalidInputError("the row names no word. Fill in TARGET or INDEX.")
    pos = _PARTS_OF_SPEECH.get(cells["pos"].lower(), cells["pos"])
    rating = _rating(cells["mean"]) if rated else None
    return RatedItem(record.place, query, plain(lemma or text[query.start : query.end]), pos, rating, note)


def _indexed(text: str, index: int, lemma: str) -> tuple[Span, str]:
    """INDEX counts from 0. Where it misses the target by one, as when it was counted from 1, the target decides."""
    chunks = [[token for token in tokenize(text, Span(*m.span())) if token.is_word] for m in re.finditer(r"\S+", text)]
    stem = lemma[: max(3, len(lemma) - 3)]
    pointed = chunks[index] if index < len(chunks) else []
    # A lone word that starts with the lemma needs no dictionary, which is slow to load.
    lone = _starting(pointed, lemma) if len(pointed) == 1 else None
    if found := lone or _inflected(pointed, lemma) or _starting(pointed, lemma):
        return found, ""

    elsewhere = {at: span for at, words in enumerate(chunks) if (span := _inflected(words, lemma))}
    elsewhere = elsewhere or {at: span for at, words in enumerate(chunks) if lemma and (span := _starting(words, stem))}
    nearest = min(elsewhere, key=lambda at: abs(at - index), default=None)
    doubt = f"INDEX is {index}, but TARGET stands at {nearest}, counting from 0."
    if nearest is not None and (abs(nearest - index) == 1 or not pointed):
        return elsewhere[nearest], f"{doubt} That word is rated."
    if found := _starting(pointed, ""):  # It may be a form that no dictionary has.
        return found, f"{doubt} The word at INDEX is rated." if elsewhere else ""
    raise InvalidInputError(f"INDEX {index} is no word of TEXT, whose {len(chunks)} tokens are counted from 0.")


def _inflected(words: list[Token], lemma: str) -> Span | None:
    found = (word for word in words if lemma and any(is_form_of(word.form, lemma, each) for each in LANGUAGES))
    return next((Span(word.start, word.end) for word in found), None)


def _starting(words: list[Token], prefix: str) -> Span | None:
    found = [word for word in words if word.form.startswith(prefix)]
    return Span(found[0].start, found[-1].end) if found else None


def _rating(cell: str) -> float:
    if (rating := decimal_number(cell)) and 1 <= rating <= 7:
        return rating
    raise InvalidInputError(f"the rating is {cell[:20]!r}, and must be a number from 1 to 7. Convert other scales.")
