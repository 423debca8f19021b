"""A termbase as xlsx for people to edit: one row a concept, and a second sheet with the details of each term."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from cotext.files.spreadsheets import Sheet, write_xlsx
from cotext.locale import MESSAGE_LANGUAGES, message_language
from cotext.runtime.stopping import with_checkpoints
from cotext_terminology.formats.termbases.cells import definitions_by_language, join_notes, join_values
from cotext_terminology.formats.termbases.concepts import written_id
from cotext_terminology.formats.termbases.languages import Language, language_of_name, language_order
from cotext_terminology.formats.termbases.term_cells import written
from cotext_terminology.formats.termbases.term_details import DETAILS_OF, term_names
from cotext_terminology.formats.termbases.vocabulary import DISCOURAGED, STATUS_NAMES
from cotext_terminology.termbase import GERMAN, ITALIAN, Concept, Status, System, Term
from cotext_terminology.verdicts import valid_terms

# In English, German and Italian. These words are part of the format, since the reader must know each of them.
_WORDS: dict[str, tuple[str, str, str]] = {
    "concepts": ("Concepts", "Begriffe", "Concetti"),
    "terms": ("Terms", "Benennungen", "Termini"),
    "id": ("ID", "ID", "ID"),
    ITALIAN: ("Italian", "Italienisch", "Italiano"),
    GERMAN: ("German", "Deutsch", "Tedesco"),
    System.ST: ("South Tyrol", "Südtirol", "Alto Adige"),
    System.AT: ("Austria", "Österreich", "Austria"),
    System.DE: ("Germany", "Deutschland", "Germania"),
    System.CH: ("Switzerland", "Schweiz", "Svizzera"),
    System.EU: ("EU", "EU", "UE"),
    System.INT: ("International", "Völkerrecht", "Internazionale"),
    System.OTHER: ("Other", "Andere", "Altri"),
    **{status: STATUS_NAMES[status] for status in Status},
    Status.DEPRECATED: ("forbidden", *STATUS_NAMES[Status.DEPRECATED][1:]),
    "status": ("Status", "Status", "Stato"),
    "variants": ("Variants", "Varianten", "Varianti"),
    "domain": ("Domain", "Fachgebiet", "Settore"),
    "definition": ("Definition", "Definition", "Definizione"),
    "context": ("Context", "Kontext", "Contesto"),
    "concept_notes": ("Concept fields", "Angaben zum Begriff", "Dati del concetto"),
    "language": ("Language", "Sprache", "Lingua"),
    "details": DETAILS_OF,
    "gender": ("Gender", "Genus", "Genere"),
    "part_of_speech": ("Part of speech", "Wortart", "Categoria grammaticale"),
    "term_type": ("Term type", "Termtyp", "Tipo di termine"),
    "original_status": ("Original status", "Ursprünglicher Status", "Stato originale"),
    "term_notes": ("Term fields", "Angaben zur Benennung", "Dati del termine"),
}
_NEXT_VALUE = " |\n"
_SHORT, _TERM, _SENTENCE = 16, 30, 60

_Column = tuple[str, str | None]
"""What a column holds, and for which language or system."""

_MAIN, _VARIANTS = ("terms", System.ST), ("variants", System.ST)
_FOREIGN = [("terms", system) for system in System if system is not System.ST]
# A sheet always has these, so that there is a place for what its editor adds.
_USUAL = {("id", None), ("terms", ITALIAN), _MAIN, ("status", None), _VARIANTS, *_FOREIGN[:3], ("domain", None)}
_USUAL |= {(Status.DEPRECATED, System.ST), (Status.OBSOLETE, System.ST), ("definition", None), ("concept_notes", None)}
_USUAL |= {("context", ITALIAN), ("context", GERMAN)}
_DETAILS = {"id": _SHORT, "language": 12, "details": _TERM, "gender": 12, "part_of_speech": _SHORT, "term_type": _SHORT}
_DETAILS |= {"context": _SENTENCE, "term_notes": _SENTENCE, "original_status": 24}


def write_workbook(concepts: Sequence[Concept]) -> bytes:
    """Headings and statuses are in the language of messages."""
    rows = [_ConceptRow(concept) for concept in with_checkpoints(concepts)]
    used = _USUAL | {column for row in rows for column, cell in row.cells.items() if cell}
    languages = sorted({term.language for concept in concepts for term in concept.terms}, key=language_order)
    columns = [(column, width) for column, width in _columns(languages) if column in used]
    headings = [(_heading(*column), width) for column, width in columns]
    cells = ([row.cells.get(column) for column, _ in columns] for row in rows)
    details = (cells for row in rows for cells in row.details())
    return write_xlsx(
        [
            Sheet(_word("concepts"), headings, cells),
            Sheet(_word("terms"), [(_word(name), width) for name, width in _DETAILS.items()], details),
        ]
    )


def _word(meaning: str) -> str:
    return _WORDS[meaning][MESSAGE_LANGUAGES.index(message_language.get())]


def _columns(languages: list[str]) -> Iterator[tuple[_Column, int]]:
    others = [language for language in languages if language not in (ITALIAN, GERMAN)]
    yield ("id", None), _SHORT
    yield from ((column, _TERM) for column in (("terms", ITALIAN), _MAIN))
    yield ("status", None), _SHORT
    yield from ((column, _TERM) for column in (_VARIANTS, *_FOREIGN))
    yield from (((status, System.ST), _TERM) for status in reversed(DISCOURAGED))
    yield from ((("terms", language), _TERM) for language in others)
    yield ("domain", None), _TERM
    yield from ((("definition", language), _SENTENCE) for language in (None, ITALIAN, GERMAN, *others))
    yield from ((column, _SENTENCE) for column in (("context", ITALIAN), ("context", GERMAN), ("concept_notes", None)))


def _heading(holds: str, scope: str | None) -> str:
    name = "" if holds == "terms" else _word(holds)
    name = name[:1].upper() + name[1:]
    if scope is None:
        return name
    if scope in (ITALIAN, GERMAN) or isinstance(scope, System):
        return f"{name} ({_word(scope)})" if name else _word(scope)
    return scope if not name and language_of_name(scope) == Language(scope) else f"{name or 'Term'} (lang={scope})"


class _ConceptRow:
    def __init__(self, concept: Concept) -> None:
        self._concept = concept
        self._counts = Counter((term.language, term.text) for term in concept.terms)
        self._main = next(iter(valid_terms(concept)), None)
        listed: dict[_Column, list[Term]] = defaultdict(list)
        for term in concept.terms:
            for column in self._places(term):
                listed[column].append(term)
        # The row has the contexts of the term that is read first in each of the two languages.
        german = (_MAIN, _VARIANTS, *_FOREIGN, *((status, System.ST) for status in reversed(DISCOURAGED)))
        firsts = (listed.get(("terms", ITALIAN)), next(filter(None, map(listed.get, german)), None))
        self._shown = [terms[0] for terms in firsts if terms]
        self.cells: dict[_Column, str] = {
            ("id", None): written_id(concept.id),
            ("status", None): _word(self._main.status) if self._main and self._main.status else "",
            ("domain", None): " | ".join(concept.domains),
            ("concept_notes", None): join_notes(concept.notes, _NEXT_VALUE),
        }
        for column, terms in listed.items():
            self.cells[column] = "\n".join(written(term.text, self._label(term, column)) for term in terms)
        for language, texts in definitions_by_language(concept).items():
            self.cells["definition", language] = join_values(texts, _NEXT_VALUE)
        for term in self._shown:
            self.cells["context", term.language] = join_values(term.contexts, _NEXT_VALUE)

    def _places(self, term: Term) -> Iterator[_Column]:
        if term.language != GERMAN:
            yield "terms", term.language
        for system in term.systems:
            if system is not System.ST:
                yield "terms", system
            elif term.status and term.status in DISCOURAGED:
                yield term.status, system
            else:
                yield _MAIN if term is self._main else _VARIANTS

    def _label(self, term: Term, column: _Column) -> str:
        """A term's status, unless its column says it. A valid South Tyrolean term takes its status abroad."""
        is_local = System.ST in term.systems and term.status not in DISCOURAGED
        is_inherited = column in _FOREIGN and is_local and self._counts[term.language, term.text] == 1
        return (
            "" if not term.status or column == _MAIN or column[0] == term.status or is_inherited else _word(term.status)
        )

    def details(self) -> Iterator[list[str | None]]:
        for term, (language, name) in zip(self._concept.terms, term_names(self._concept), strict=True):
            contexts = () if any(term is shown for shown in self._shown) else term.contexts
            grammar = term.gender, term.part_of_speech, "abbreviation" if term.abbreviation else None
            texts = join_values(contexts, _NEXT_VALUE), join_notes(term.notes, _NEXT_VALUE)
            yield [written_id(self._concept.id), language, name, *grammar, *texts, term.original_status]
