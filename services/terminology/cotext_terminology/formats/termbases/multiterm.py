"""MultiTerm's XML export, which is also bistro's."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial

from cotext.files.inputs import InputFile
from cotext.files.xml import Element, local_name, stream_xml, text_of
from cotext_terminology.formats.termbases.entries import Designation, Entry, Field, ImportState, Section
from cotext_terminology.formats.termbases.languages import Language, language_of_name, language_of_tag
from cotext_terminology.formats.termbases.vocabulary import FieldRole, clean
from cotext_terminology.locale import excerpt, tr

_DESCRIBED = (FieldRole.DEFINITION, FieldRole.CONTEXT)


def read_multiterm(file: InputFile, state: ImportState) -> Iterator[Entry]:
    language_of = lru_cache(maxsize=256)(partial(_language, state=state))
    for position, group in enumerate(stream_xml(file, ["conceptGrp"]), 1):
        concept_id = clean(group.findtext("{*}concept") or "")
        # MultiTerm writes the whole file on one line, so a line number would not help.
        where = tr("concept {id}", id=excerpt(concept_id)) if concept_id else tr("entry {number}", number=position)
        sections = [_section(child, where, state, language_of) for child in group.iterchildren("{*}languageGrp")]
        yield Entry(concept_id, where, list(filter(None, sections)), _fields(group, state))


def _section(
    group: Element, where: str, state: ImportState, language_of: Callable[[str, str], Language | None]
) -> Section | None:
    element = next(group.iterchildren("{*}language"), None)
    tag, name = ("", "") if element is None else (element.get("lang", ""), element.get("type", ""))
    language = language_of(tag, name)
    if language is None:
        state.skip(
            where, tr("The language {tag} is unknown. Map it to a tag such as de or it.", tag=excerpt(tag or name))
        )
        return None
    designations = [
        Designation(
            "".join(map(text_of, child.iterchildren("{*}term"))),
            tr("{place}, {language} term {number}", place=where, language=language.code, number=position),
            _fields(child, state),
        )
        for position, child in enumerate(group.iterchildren("{*}termGrp"), 1)
    ]
    return Section(language, designations, _fields(group, state))


def _language(tag: str, name: str, state: ImportState) -> Language | None:
    """MultiTerm has no tag for every variety, so its users tell varieties apart by name."""
    if meaning := state.mapped(name) or state.mapped(tag):
        return state.language(meaning)
    tagged, named = language_of_tag(tag), language_of_name(name)
    if tagged and named and named.system and named.code == tagged.code:
        return named
    return tagged or named


def _fields(group: Element, state: ImportState, role: FieldRole | None = None) -> list[Field]:
    fields: list[Field] = []
    for child in group:
        match local_name(child):
            case "descrip":
                fields += state.field(child.get("type", ""), text_of(child), role)
                # What follows in this group is about the definition or the context, not about the term.
                if fields and fields[-1].role in _DESCRIBED and local_name(group) == "descripGrp":
                    role = FieldRole.NOTE
            case "descripGrp":
                fields += _fields(child, state, role)
            case "concept" | "languageGrp" | "language" | "termGrp" | "term":
                pass
            case other:
                state.drop(other)
    return fields
