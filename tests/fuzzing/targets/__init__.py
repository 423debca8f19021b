"""The parsers, in groups that read the same kind of input.

A check takes an input, and a source of randomness for the options. It asserts what must hold, and gives what the
product would send or store.
"""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import NamedTuple

from tests.fuzzing import seed_files
from tests.fuzzing.mutation import mutated
from tests.fuzzing.targets import documents, messages, prose, records, termbases


class Target(NamedTuple):
    checks: Sequence[Callable]
    seeds: tuple[bytes, ...]
    inputs_in_ci: int
    mutate: Callable = mutated
    context: AbstractContextManager = nullcontext()


_SERVER = messages.Server()

TARGETS = {
    "termbase-xml": Target([termbases.import_and_export], seed_files.read("termbase-xml"), 300),
    "termbase-tables": Target([termbases.import_and_export], seed_files.read("termbase-tables"), 200),
    "word": Target([documents.word, prose.prose_file], seed_files.word_documents(), 150),
    "bitexts": Target([documents.bitext], seed_files.read("bitexts"), 300),
    "drafts": Target([documents.draft], seed_files.read("drafts"), 300),
    "workbooks": Target([records.workbook], seed_files.workbooks(), 10),
    "records": Target(records.CHECKS, seed_files.records(), 150),
    "prose": Target(prose.CHECKS, seed_files.read("prose"), 150),
    "http": Target([_SERVER.request, messages.chat_answer], seed_files.read("http"), 300, messages.mutate, _SERVER),
}
