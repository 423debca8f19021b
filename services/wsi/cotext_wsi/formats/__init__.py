"""The files of `cotext wsi` and `cotext eval wsi`. A format is told by its content, whatever the file's name."""

from collections import Counter
from collections.abc import Iterable

from cotext.files.delimited import has_header
from cotext.files.faults import OnFault, refuse
from cotext.files.formats import format_of
from cotext.files.inputs import InputFile
from cotext_wsi.formats.answers import as_field
from cotext_wsi.formats.lexelts import Lexelt, merged
from cotext_wsi.formats.records import SCHEMA, read_word_records
from cotext_wsi.formats.task_lines import read_task_lines
from cotext_wsi.formats.task_xml import read_task_xml
from cotext_wsi.uses.marks import HEAD


def read_lexelts(file: InputFile, word: str | None = None, *, on_fault: OnFault = refuse) -> list[Lexelt]:
    """`word` is for instances whose file names none."""
    lexelts = merged(_parts(file, word, on_fault), on_fault)
    for empty in (lexelt for lexelt in lexelts if not lexelt.instances):
        on_fault(file.error(f"names {empty.word[:60]} as a word, but has no instance of it."))
    if not (lexelts := [lexelt for lexelt in lexelts if lexelt.instances]):
        raise file.error("holds no word with instances.")
    return lexelts


def _parts(file: InputFile, word: str | None, on_fault: OnFault) -> Iterable[Lexelt]:
    match format_of(file, SCHEMA.is_header):
        case "xml" if not HEAD.match(file.text.lstrip()):
            return read_task_xml(file, on_fault)
        case "workbook" | "json":
            return read_word_records(file, word, on_fault)
        # The line format may have tabs, and be named for them.
        case "table" if file.suffix == ".csv" or has_header(file.text, lambda cells: not SCHEMA.missing(cells)):
            return read_word_records(file, word, on_fault)
        case _:
            return read_task_lines(file, word, on_fault)


def read_gold(file: InputFile) -> dict[str, dict[str, str]]:
    """Give the gold senses by word and id, both spelled as in an answer file."""
    gold = {}
    for lexelt in read_lexelts(file):
        ids = Counter(as_field(instance.id) for instance in lexelt.instances)
        senses = {as_field(key): sense for key, sense in lexelt.gold.items()}
        for key, count in ids.items():
            if count > 1:
                raise file.error(f"lists {lexelt.word} {key} {count} times. Keep one.")
            if key not in senses:
                raise file.error(
                    f"gives no sense for {lexelt.word} {key}. In a gold file, each instance stands "
                    'in a <sense s="…">, or has the field or column sense.'
                )
        gold[as_field(lexelt.word)] = senses
    return gold
