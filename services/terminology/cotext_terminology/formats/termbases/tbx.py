"""TBX 2 (`tig` and `ntig`), TBX 3 (categories as attributes or as tags) and TBX-Min."""

from collections.abc import Iterator

from cotext.files.inputs import InputFile
from cotext.files.xml import XML_LANG, Element, local_name, stream_xml, text_of
from cotext_terminology.formats.termbases.entries import Designation, Entry, Field, ImportState, Section
from cotext_terminology.formats.termbases.languages import language_of_tag
from cotext_terminology.formats.termbases.vocabulary import FieldRole, clean
from cotext_terminology.locale import excerpt, tr
from cotext_terminology.termbase import System

# An entry's `id` must be an XML name, so any other id is kept in this field.
ID_FIELD = "conceptIdentifier"
# This marks a note whose field's name would otherwise give it a meaning.
NOTE_PREFIX = "note:"

_WEBLATE_FLAGS = "weblate-flags"
_HEADERS = ("martifHeader", "tbxHeader")
_ENTRIES = ("termEntry", "conceptEntry", "entry")
_SECTIONS = ("langSet", "langSec", "langGroup")
_TERMS = ("tig", "ntig", "termSec", "termGroup")


def read_tbx(file: InputFile, state: ImportState) -> Iterator[Entry]:
    for element in stream_xml(file, _HEADERS + _ENTRIES):
        if local_name(element) in _HEADERS:
            state.description = clean(element.findtext(".//{*}title") or "")
        else:
            yield _entry(element, state)


def _entry(element: Element, state: ImportState) -> Entry:
    concept_id = clean(element.findtext(f"{{*}}admin[@type='{ID_FIELD}']") or element.get("id", ""))
    children = (child for child in element if local_name(child) in _SECTIONS)
    sections = list(filter(None, (_section(child, concept_id, state) for child in children)))
    # Weblate has an entry for each translation, with the source first. Its flags are about the translation.
    flags = state.field(_WEBLATE_FLAGS, element.get(_WEBLATE_FLAGS, ""))
    for section in sections[1:] or sections:
        section.fields += flags
    return Entry(concept_id, _place(element, concept_id), sections, _fields(element, state), is_row=bool(flags))


def _place(element: Element, concept_id: str) -> str:
    if concept_id:
        return tr("concept {id}, line {number}", id=excerpt(concept_id), number=element.sourceline)
    return tr("line {number}", number=element.sourceline)


def _section(element: Element, concept_id: str, state: ImportState) -> Section | None:
    tag = element.get(XML_LANG) or element.get("lang", "")
    # In xml:lang, EU is Basque.
    language = language_of_tag(tag) if tag in System.__members__ and not state.mapped(tag) else state.language(tag)
    if language is None:
        reason = tr(
            "The language {tag} is unknown. Set xml:lang, or map it to a tag such as de or it.", tag=excerpt(tag)
        )
        state.skip(_place(element, concept_id), reason)
        return None
    designations = [
        Designation(_term(child), _place(child, concept_id), _fields(child, state))
        for child in element
        if local_name(child) in _TERMS
    ]
    return Section(language, designations, _fields(element, state))


def _term(element: Element) -> str:
    return next(map(text_of, element.iter("{*}term")), "")


def _fields(group: Element, state: ImportState) -> list[Field]:
    fields: list[Field] = []
    for child in group:
        tag = local_name(child)
        name = child.get("type") or tag
        if tag in _SECTIONS or tag in _TERMS or tag == "term" or name == ID_FIELD:
            continue
        if tag in ("transacGrp", "termCompList", "termCompSec"):
            state.drop(tag)
        elif tag.endswith("Grp"):
            fields += _fields(child, state)
        elif name.startswith(NOTE_PREFIX):
            fields += state.field(name.removeprefix(NOTE_PREFIX), text_of(child), FieldRole.NOTE)
        else:
            link = child.get("target", "") if "://" in child.get("target", "") else ""
            fields += state.field(name, f"{text_of(child)} {link}")
    return fields
