"""The termbase that comes with cotext: a table of concepts for each domain, and the domains' names.

A cell separates its values with `|`, the best first. `forbidden` holds calques that mean nothing else in German.
`genders.tsv` has the abbreviations, and the nouns whose gender `cotext.language.german.nouns` cannot tell.
"""

import csv
from pathlib import Path

from msgspec.structs import replace

from cotext_terminology.formats.termbases.reading import TermbaseFile
from cotext_terminology.formats.termbases.terms import merge_terms
from cotext_terminology.termbase import GERMAN, ITALIAN, Concept, Status, System, Term

STARTER = "starter"
DESCRIPTION = (
    "Everyday South Tyrolean law and administration, in Italian and German. "
    "This termbase is model-compiled, is not bistro, and has no official standing."
)

_FOLDER = Path(__file__).parent


def read_starter() -> TermbaseFile:
    """Concepts come in the order of `domains.tsv`, so a word of several concepts is first that of the narrower one."""
    genders = {row["term"]: row["gender"] for row in _rows("genders.tsv")}
    concepts = tuple(
        _concept(row, tuple(names.values()), genders)
        for names in _rows("domains.tsv")
        for row in _rows(f"concepts/{names['en'].replace(' ', '-')}.tsv")
    )
    return TermbaseFile("tsv", concepts, DESCRIPTION, unmapped_fields=[], skipped=[])


def _rows(name: str) -> list[dict[str, str]]:
    with (_FOLDER / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def _concept(row: dict[str, str], domains: tuple[str, ...], genders: dict[str, str]) -> Concept:
    italian = [Term(text, ITALIAN) for text in _values(row["it_terms"])]
    german = [
        *_german(row["st_terms"], System.ST, Status.STANDARDISED if row["standardised"] else None),
        *_german(row["st_variants"], System.ST),
        *(term for system in (System.AT, System.DE, System.CH) for term in _german(row[system.value], system)),
        *_german(row["forbidden"], System.ST, Status.DEPRECATED),
    ]
    german = [replace(term, gender=genders.get(term.text)) for term in german]
    terms = [*_with_contexts(italian, row["context_it"]), *_with_contexts(german, row["context_de"])]
    return Concept(row["concept"], tuple(merge_terms(terms)), domains)


def _german(cell: str, system: System, status: Status | None = None) -> list[Term]:
    return [Term(text, GERMAN, (system,), status, status and status.value) for text in _values(cell)]


def _with_contexts(terms: list[Term], cell: str) -> list[Term]:
    return [replace(terms[0], contexts=_values(cell)), *terms[1:]]


def _values(cell: str) -> tuple[str, ...]:
    return tuple(cell.split("|")) if cell else ()
