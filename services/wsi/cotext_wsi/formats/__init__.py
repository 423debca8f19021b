"""The files of `cotext wsi` and `cotext eval wsi`. A format is told by its content, whatever the file's name."""

import re
from collections import Counter
from collections.abc import Iterable

from cotext.api.errors import InvalidInputError
from cotext.files.faults import OnFault, refuse
from cotext.files.tables import has_header, is_workbook
from cotext.files.text import CHINESE, WESTERN, decode
from cotext_wsi.formats.answers import as_field
from cotext_wsi.formats.json_lines import read_json_lines
from cotext_wsi.formats.lexelts import Lexelt, merged, numbered_lines
from cotext_wsi.formats.table import is_header, read_table
from cotext_wsi.formats.task_lines import read_task_lines
from cotext_wsi.formats.task_xml import read_task_xml
from cotext_wsi.uses.marks import HEAD

_DECLARES_WESTERN = re.compile(rb"""\s*<\?xml[^>]*encoding=["'](?:iso-8859-1|windows-1252)["']""", re.IGNORECASE)
_PRIVATE_USE = re.compile(r"[\ue000-\uf8ff]")


def read_lexelts(
    content: bytes, name: str, word: str | None = None, *, western: bool = False, on_fault: OnFault = refuse
) -> list[Lexelt]:
    """A file that is not Unicode is read as GB18030, or with `western` as Windows-1252."""
    encodings = WESTERN if western or _DECLARES_WESTERN.match(content) else CHINESE
    lexelts = merged(_parts(content, name, word, encodings, on_fault), on_fault)
    for empty in (lexelt for lexelt in lexelts if not lexelt.instances):
        on_fault(InvalidInputError(f"{name} names {empty.word[:60]} as a word, but has no instance of it."))
    if not (lexelts := [lexelt for lexelt in lexelts if lexelt.instances]):
        raise InvalidInputError(f"{name} holds no word with instances.", code="unreadable_file")
    return lexelts


def _parts(
    content: bytes, name: str, word: str | None, encodings: tuple[str, ...], on_fault: OnFault
) -> Iterable[Lexelt]:
    if is_workbook(content):
        return read_table(content, name, word, encodings, on_fault)
    text = decode(content, name, encodings)
    # Big5 passes for GB18030, but its punctuation and commonest characters then fall into the private use area.
    if len(_PRIVATE_USE.findall(text)) > len(text) / 50:
        raise InvalidInputError(f"{name} seems to be in Big5. Save it as UTF-8.", code="unreadable_file")
    _, first_line = next(numbered_lines(text), (0, ""))
    if first_line.startswith("<") and not HEAD.match(first_line):
        return read_task_xml(text, name, on_fault)
    if first_line.startswith(("{", "[")):
        return read_json_lines(text, name, word, on_fault)
    if has_header(text, is_header) or name.lower().endswith(".csv"):
        return read_table(content, name, word, encodings, on_fault)
    return read_task_lines(text, name, word, on_fault)


def read_gold(content: bytes, name: str) -> dict[str, dict[str, str]]:
    """Give the gold senses by word and id, both spelled as in an answer file."""
    gold = {}
    for lexelt in read_lexelts(content, name):
        ids = Counter(as_field(instance.id) for instance in lexelt.instances)
        senses = {as_field(key): sense for key, sense in lexelt.gold.items()}
        for key, count in ids.items():
            if count > 1:
                raise InvalidInputError(f"{name} lists {lexelt.word} {key} {count} times. Keep one.")
            if key not in senses:
                raise InvalidInputError(
                    f"{name} gives no sense for {lexelt.word} {key}. In a gold file, each instance stands "
                    'in a <sense s="…">, or has the field or column sense.'
                )
        gold[as_field(lexelt.word)] = senses
    return gold
