"""The files of a corpus that is being built. They are all the state there is, so a build can go on from them.

Each row is one line, appended to one file: the corpus, or its rejects. No interruption can make the two disagree.
"""

import os
import sys
from codecs import BOM_UTF8
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import BinaryIO, Self

import msgspec

from cotext.api.corpus import Generated, Item
from cotext.api.errors import ConflictError, InvalidInputError
from cotext.files.formulas import write_csv
from cotext.files.inputs import InputFile
from cotext_corpus.formats.corpora import COLUMNS, read_corpus

SUFFIXES = (".jsonl", ".csv")
_CSV_HEADER = write_csv([COLUMNS])
_JSON_OPENING = b'{"sentence":'


class ResumableCorpus(ExitStack):
    def __init__(self, path: Path) -> None:
        super().__init__()
        self.path, self.rejects_path = path, path.with_name(f"{path.name}.rejected.jsonl")
        self._is_csv = path.suffix.lower() == ".csv"
        self.rows: list[Item] = []
        self.rejects: list[Item] = []

    def __enter__(self) -> Self:
        with ExitStack() as opened:
            self._file = opened.enter_context(self.path.open("a+b"))
            _lock(self._file, self.path)
            self.rows = _resume(self._file, self.path, _CSV_HEADER if self._is_csv else b"")
            if self.rejects_path.exists():
                with self.rejects_path.open("a+b") as file:
                    self.rejects = _resume(file, self.rejects_path, b"")
            self.enter_context(opened.pop_all())
        return self

    def add(self, results: Sequence[Generated]) -> None:
        rows = [Item(each.sentence, each.keywords, each.context) for each in results if each.valid]
        if self._is_csv:
            cells = [(row.sentence, ", ".join(row.keywords), row.context) for row in rows]
            _append(self._file, write_csv(cells).removeprefix(BOM_UTF8))
        else:
            _append(self._file, msgspec.json.Encoder().encode_lines(rows))
        self.rows += rows
        if rejects := [each for each in results if not each.valid]:
            with self.rejects_path.open("ab") as file:
                _append(file, msgspec.json.Encoder().encode_lines(map(msgspec.structs.asdict, rejects)))
            self.rejects += [Item(each.sentence, each.keywords, each.context) for each in rejects]


def _lock(file: BinaryIO, path: Path) -> None:
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise ConflictError(f"Another build is writing {path}. Let it end, or stop it.") from None


def _append(file: BinaryIO, content: bytes) -> None:
    file.write(content)
    file.flush()
    os.fsync(file.fileno())


def _resume(file: BinaryIO, path: Path, header: bytes) -> list[Item]:
    """Read the rows that are there, and take away a last one that was only half written."""
    file.seek(0)
    content = file.read()
    if header.startswith(content):
        _append(file, header[len(content) :])
        return []
    if not (content.startswith(header) if header else _JSON_OPENING.startswith(content.lstrip()[:2])):
        raise InvalidInputError(
            f"{path} was not written by this command, or another program has saved it since. "
            f"Name a new file with --output, and pass over this one's sentences with --skip {path}."
        )
    last = content.rpartition(b"\n")[2]
    is_partial = bool(last) and not _is_whole(last, is_csv=bool(header))
    kept = content.removesuffix(last) if is_partial else content
    has_rows = bool(kept.removeprefix(header).strip())
    rows = [entry.item for entry in read_corpus(InputFile(str(path), kept))] if has_rows else []
    if is_partial:
        if not (rows or header or _JSON_OPENING.startswith(last[: len(_JSON_OPENING)])):
            raise InvalidInputError(f"{path} is no corpus. Name another file with --output.")
        file.truncate(len(kept))
    elif last:
        _append(file, b"\r\n" if header and not last.endswith(b"\r") else b"\n")
    return rows


def _is_whole(line: bytes, *, is_csv: bool) -> bool:
    """An editor may have saved the last row without its line end."""
    if is_csv:
        # A quotation mark ends the row, unless it is the first of a doubled one within the context.
        cells = line.rstrip(b"\r").split(b'","')
        is_closed = len(cells) == len(COLUMNS) and line.count(b'"') % 2 == 0 and cells[-1].count(b'""') % 2 == 0
        return is_closed and cells[-1].endswith(b'"') and cells[-1][:-1].rstrip(b'"').endswith((b".", b"!", b"?"))
    try:
        msgspec.json.decode(line)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return False
    return True
