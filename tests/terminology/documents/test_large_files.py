from typing import get_args

import pytest

from cotext.api.errors import TooLargeError
from cotext.api.termbases import ExportFormat
from cotext.api.terminology import Edit
from cotext.files.inputs import InputFile
from cotext.files.tables import read_tables
from cotext_terminology.formats.documents import open_document
from cotext_terminology.formats.documents.budget import limited_reading
from cotext_terminology.formats.documents.document import Correction
from cotext_terminology.formats.termbases.export import write_termbase
from cotext_terminology.formats.termbases.reading import read_termbase
from tests.abandoned import stops
from tests.memory import peak_bytes
from tests.terminology.documents.bitext_files import tmx, unit, xliff
from tests.terminology.documents.word_files import paragraph, word_file
from tests.terminology.glossary import TERMBASE
from tests.workbooks import workbook_of

EDITABLE = {
    "txt": b"Das Amt",
    "md": b"Das Amt",
    "docx": word_file(paragraph("Das Amt")),
    "xlf": xliff(unit("Das Amt")).encode(),
    "tmx": tmx({"it": "ufficio", "de": "Das Amt"}).encode(),
    "csv": b"it,de\nufficio,Das Amt\n",
}
FILES = EDITABLE | {"json": b'[{"de": "Das Amt"}]', "xlsx": workbook_of([["it", "de"], ["ufficio", "Das Amt"]])}


@pytest.mark.parametrize("suffix", FILES)
def test_an_abandoned_document_is_not_read_on(suffix):
    assert stops(open_document, InputFile(f"a.{suffix}", FILES[suffix]))


@pytest.mark.parametrize("suffix", EDITABLE)
def test_an_abandoned_document_is_not_corrected(suffix):
    document = open_document(InputFile(f"a.{suffix}", FILES[suffix]))
    assert stops(document.corrected, [Correction(0, 4, 7, [Edit(4, 7, "Büro")], "")])


@pytest.mark.parametrize("file_format", get_args(ExportFormat))
def test_an_abandoned_termbase_is_not_exported(file_format):
    assert stops(write_termbase, TERMBASE, file_format)


@pytest.mark.parametrize(
    ("suffix", "start", "part"),
    [
        ("txt", "Amt", "\n"),
        ("md", "", "Amtes "),
        ("md", "", "*a* "),
        ("csv", "it,de\ne,", "&lt;"),
        ("csv", "it,de", "\ne,a"),
    ],
)
def test_a_server_reads_only_so_many_lines_paragraphs_and_tags(suffix, start, part):
    with limited_reading(1000):
        assert open_document(InputFile(f"a.{suffix}", (start + part * 100).encode())).units
    with limited_reading(1000), pytest.raises(TooLargeError, match="too many lines"):
        open_document(InputFile(f"a.{suffix}", (start + part * 1001).encode()))


def test_the_tokens_of_a_markdown_list_are_not_kept():
    content = b"- - - a\n" * 1000
    open_document(InputFile("a.md", b"- a"))
    assert peak_bytes(lambda: open_document(InputFile("a.md", content))) < 100 * len(content)


def test_json_of_too_many_objects_is_refused_before_it_is_decoded():
    content = b'[{"de": "Amt"}%b]' % (b",{}" * 2_000_000)

    def read():
        with pytest.raises(TooLargeError):
            read_termbase(content)

    assert peak_bytes(read) < 5 * len(content)


def test_a_table_is_read_with_no_further_copy_of_its_text():
    file = InputFile("a.csv", b"it,de\n" + (b"e," + b"a" * 10_000 + b"\n") * 500)
    assert file.text
    assert peak_bytes(lambda: read_tables(file)) < 2 * len(file.content)
