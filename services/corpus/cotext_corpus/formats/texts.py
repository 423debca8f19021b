"""The texts of a file that may be a corpus or a list of sentences."""

from cotext.api.corpus import TextsPart, TextsResponse
from cotext.api.errors import InvalidInputError
from cotext.files.compressed import is_compressed
from cotext.files.formats import RECORD_FORMATS, format_of
from cotext.files.inputs import InputFile
from cotext.files.records import Record, Schema, read_records
from cotext_corpus.formats.corpora import running_text
from cotext_corpus.formats.sentences import SENTENCE_COLUMNS, read_sentences

_CORPUS = Schema({"sentence": SENTENCE_COLUMNS, "context": ("context", "contexto")}, [["context"]], list_name="items")


def read_texts(file: InputFile, part: TextsPart) -> TextsResponse:
    if is_compressed(file):  # It may unpack to a hundred times its size.
        raise file.error("is compressed. Unpack it, or give it to `cotext corpus build`.")
    if part == "all" and format_of(file, _CORPUS.is_header) in RECORD_FORMATS:
        try:
            return TextsResponse(list(filter(None, read_records(file, _CORPUS, _text))), "corpus")
        except InvalidInputError as error:
            if error.code != "missing_column":
                raise
    return TextsResponse(read_sentences(file), "sentences")


def _text(record: Record) -> str:
    return running_text(record.text("context"), record.text("sentence"))
