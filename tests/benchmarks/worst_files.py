"""The files that cost the corpus service and the gateway most. Each is made only when its turn comes."""

from itertools import repeat

from cotext.api import corpus, gateway
from cotext_gateway.files import MAX_TABLE_VALUES
from tests.benchmarks.worst_bodies import BYTES, CHARACTERS, Case, filled, parts, tiny_items, words
from tests.benchmarks.worst_terminology import workbook
from tests.terminology.documents.word_files import word_file


def sheet(items, raters):
    rows = (f"{item},{','.join(str((item * rater) % 7) for rater in range(3, 3 + raters))}" for item in range(items))
    return "\n".join([f"item,{','.join(words(raters))}", *rows]).encode()


def empty_paragraphs():
    return word_file(filled("<w:p><w:r><w:t>a</w:t></w:r></w:p>", 4 * CHARACTERS - 10_000))


def corpus_requests():
    yield corpus.RATING_SHEET, "file, most items", lambda: sheet(99_000, 3)
    yield corpus.RATING_SHEET, "file, most raters", lambda: sheet(390, 1000)
    yield corpus.RATING_SHEET, "file, most columns", lambda: sheet(2, 99_000)
    yield corpus.RATING_SHEET, "file, too many rows", filled(b"1\n")
    yield corpus.RATING_SHEET, "file, workbook", lambda: workbook(repeat("1" * 10, 190_000))
    yield corpus.TEXTS, "file, tiny rows", b"sentence,context\n" + filled(b"a,a\n")
    yield corpus.TEXTS, "file, tiny objects", filled(b'{"context":"a"}\n')
    yield corpus.TEXTS, "file, Word", empty_paragraphs


def gateway_requests():
    yield gateway.TEXT, "file, legacy encoding", filled(b"\xe4 ", BYTES)
    yield gateway.TEXT, "file, paragraphs", empty_paragraphs
    yield gateway.TEXT, "file, tags", lambda: word_file(filled("<a/>b", 4 * CHARACTERS - 10_000))
    yield gateway.TABLE, "file, too many cells", tiny_items("rows", "[]")
    cells = MAX_TABLE_VALUES // 2 - 10
    yield Case(
        gateway.TABLE,
        "file, most rows",
        lambda: {"columns": ["a"], "rows": [[f"{each:>60}"] for each in words(cells)]},
        "format=xlsx",
    )
    rows = parts(words(2 * cells - 1000), 100)
    yield Case(gateway.TABLE, "file, most cells", {"columns": ["a"], "rows": rows}, "format=xlsx")
