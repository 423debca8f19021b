"""TBX that reads back as the same termbase."""

import re
from collections.abc import Iterable
from io import BytesIO
from itertools import groupby
from typing import Literal, NamedTuple

from lxml import etree

from cotext.files.xml import XML_LANG, Element
from cotext.runtime.stopping import with_checkpoints
from cotext_terminology.formats.termbases.cells import definitions_by_language
from cotext_terminology.formats.termbases.tbx import ID_FIELD, NOTE_PREFIX
from cotext_terminology.formats.termbases.vocabulary import FieldRole, names_abbreviation, role_of, status_of
from cotext_terminology.termbase import Concept, Note, Status, Term, Termbase


class _Dialect(NamedTuple):
    root: str
    attributes: dict[str, str]
    header: str
    entry: str
    section: str
    term: str


_TBX_2 = _Dialect("martif", {"type": "TBX"}, "martifHeader", "termEntry", "langSet", "tig")
# A private dialect: TBX-Basic has no standardised terms, and no room for a termbase's own fields.
_TBX_3 = _Dialect(
    "tbx",
    {"type": "TBX-Cotext", "style": "dca", "xmlns": "urn:iso:std:iso:30042:ed-2"},
    "tbxHeader",
    "conceptEntry",
    "langSec",
    "termSec",
)
_XML_NAME = re.compile(r"[A-Za-z][\w.-]*", re.ASCII)
_ADMINISTRATIVE_STATUSES = {
    Status.STANDARDISED: "standardizedTerm-admn-sts",
    Status.RECOMMENDED: "preferredTerm-admn-sts",
    Status.PREFERRED: "preferredTerm-admn-sts",
    Status.ADMITTED: "admittedTerm-admn-sts",
    Status.PROPOSED: "admittedTerm-admn-sts",
    Status.OBSOLETE: "supersededTerm-admn-sts",
    Status.DEPRECATED: "deprecatedTerm-admn-sts",
}
_PLANNING_QUALIFIERS = {Status.RECOMMENDED: "recommendedTerm", Status.PROPOSED: "proposedTerm"}


def write_tbx(termbase: Termbase, version: Literal[2, 3]) -> bytes:
    dialect = _TBX_3 if version == 3 else _TBX_2
    output = BytesIO()
    with etree.xmlfile(output, encoding="UTF-8") as document:
        document.write_declaration()
        with document.element(dialect.root, dialect.attributes | {"xml:lang": "en"}):
            document.write("\n", _header(termbase, dialect), pretty_print=True)
            with document.element("text"), document.element("body"):
                document.write("\n")
                for position, concept in enumerate(with_checkpoints(termbase.concepts), 1):
                    document.write(_entry(concept, position, dialect), pretty_print=True)
    return output.getvalue() + b"\n"


def _header(termbase: Termbase, dialect: _Dialect) -> Element:
    header = etree.Element(dialect.header)
    about = etree.SubElement(header, "fileDesc")
    if termbase.description:
        etree.SubElement(etree.SubElement(about, "titleStmt"), "title").text = termbase.description
    source = etree.SubElement(etree.SubElement(about, "sourceDesc"), "p")
    source.text = f"Version {termbase.version} of the cotext termbase {termbase.name}"
    return header


def _entry(concept: Concept, position: int, dialect: _Dialect) -> Element:
    entry = etree.Element(dialect.entry, {"id": concept.id} if concept.id else {})
    if concept.id and not _XML_NAME.fullmatch(concept.id):
        entry.set("id", f"_{position}")
        _add(entry, "admin", ID_FIELD, concept.id)
    definitions = definitions_by_language(concept)
    _add(entry, "descrip", "subjectField", *concept.domains)
    _add(entry, "descrip", "definition", *definitions.get(None, ()))
    _add_notes(entry, concept.notes)
    for language, terms in groupby(concept.terms, key=lambda term: term.language):
        section = etree.SubElement(entry, dialect.section, {XML_LANG: language})
        _add(section, "descrip", "definition", *definitions.pop(language, ()))
        for term in terms:
            _add_term(etree.SubElement(section, dialect.term), term)
    return entry


def _add_term(element: Element, term: Term) -> None:
    etree.SubElement(element, "term").text = term.text
    _add(element, "termNote", "partOfSpeech", term.part_of_speech)
    _add(element, "termNote", "grammaticalGender", term.gender)
    _add(element, "termNote", "geographicalUsage", *term.systems)
    _add(element, "termNote", "termType", term_type := _term_type(term))
    if term.status:
        _add(element, "termNote", "administrativeStatus", _administrative_status(term.status, term.original_status))
        _add(element, "termNote", "language-planningQualifier", _PLANNING_QUALIFIERS.get(term.status))
    _add(element, "descrip", "context", *term.contexts)
    _add(element, "admin", "originalStatus", term.original_status)
    written = Note("termType", term_type) if term_type and term_type != "abbreviation" else None
    _add_notes(element, (note for note in term.notes if note != written))


def _term_type(term: Term) -> str | None:
    """TBX's own `acronym` or `fullForm` goes back where it came from. Reading it makes the same note again."""
    kind = next((note.text for note in term.notes if note.field == "termType"), None)
    if kind and names_abbreviation(kind) == term.abbreviation:
        return kind
    return "abbreviation" if term.abbreviation else None


def _administrative_status(status: Status, original: str | None) -> str:
    """TBX tells legal and regulated terms from admitted ones, and we don't."""
    if original and re.fullmatch(r"[a-z]+Term-admn-sts", original) and status_of(original) is status:
        return original
    return _ADMINISTRATIVE_STATUSES[status]


def _add_notes(element: Element, notes: Iterable[Note]) -> None:
    for note in notes:
        if note.field == "note":
            etree.SubElement(element, "note").text = note.text
        else:
            has_meaning = note.field == ID_FIELD or role_of(note.field) not in (None, FieldRole.NOTE)
            _add(element, "admin", NOTE_PREFIX * has_meaning + note.field, note.text)


def _add(element: Element, tag: str, category: str, *texts: str | None) -> None:
    for text in filter(None, texts):
        etree.SubElement(element, tag, type=category).text = text
