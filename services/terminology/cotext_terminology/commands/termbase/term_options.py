"""The options with which `add` and `edit` change a concept."""

from collections.abc import Sequence
from typing import TypedDict

import click
from msgspec.structs import replace

from cotext.api.errors import InvalidInputError
from cotext.api.termbases import ConceptEntry, DefinitionEntry, Status, System, TermEntry
from cotext.cli.options import Command
from cotext_terminology.formats.termbases.vocabulary import SYSTEMS, clean, key, status_name
from cotext_terminology.locale import tr
from cotext_terminology.termbase import GERMAN, ITALIAN


class TermOptions(TypedDict):
    italian: Sequence[str]
    foreign: Sequence[tuple[System, str]]
    forbid: Sequence[str]
    domain: Sequence[str]
    definition: Sequence[str]


def _by_system(_context: click.Context, _parameter: click.Parameter, pairs: Sequence[str]) -> list[tuple[System, str]]:
    parts = [pair.partition("=") for pair in pairs]
    if not all(key(system) in SYSTEMS and term for system, _, term in parts):
        raise click.BadParameter(tr("Write a legal system and a term, as in AT=Gemeindevorstand."))
    return [(SYSTEMS[key(system)], term) for system, _, term in parts]


def term_options(command: Command) -> Command:
    """Each may be repeated."""
    options = [
        click.option("--italian", multiple=True, metavar="TERM", help="A further Italian term."),
        click.option("--foreign", multiple=True, callback=_by_system, metavar="SYSTEM=TERM", help="Such as AT=Jänner."),
        click.option("--forbid", multiple=True, metavar="TERM", help="A German term that is always an error."),
        click.option("--domain", multiple=True, help="The domains, in place of those it has."),
        click.option("--definition", multiple=True, help="The definitions, in place of those it has."),
    ]
    for option in reversed(options):
        command = option(command)
    return command


def apply_options(concept: ConceptEntry, options: TermOptions) -> None:
    concept.terms += (TermEntry(text, ITALIAN) for text in options["italian"])
    concept.terms += (TermEntry(text, GERMAN, [system]) for system, text in options["foreign"])
    for text in options["forbid"]:
        concept.terms.append(for_south_tyrol(concept, text, Status.DEPRECATED))
    concept.domains = list(options["domain"]) or concept.domains
    concept.definitions = [DefinitionEntry(text) for text in options["definition"]] or concept.definitions


def for_south_tyrol(concept: ConceptEntry, text: str, status: Status | None) -> TermEntry:
    """Take a German term's use in South Tyrol out of the concept, and give it with another status."""
    listed = [term for term in concept.terms if term.language == GERMAN and _is_written(term, text)]
    entry = replace(
        listed[0] if listed else TermEntry(text, GERMAN), systems=[System.ST], status=status, original_status=None
    )
    for term in listed:
        term.systems = [system for system in term.systems if system is not System.ST]
    concept.terms[:] = [term for term in concept.terms if term.systems or term not in listed]
    return entry


def add_german(concept: ConceptEntry, text: str) -> None:
    """A term that is right already keeps its status."""
    is_valid = (
        System.ST in term.systems and term.status not in (Status.OBSOLETE, Status.DEPRECATED)
        for term in concept.terms
        if _is_written(term, text)
    )
    if not any(is_valid):
        concept.terms.append(for_south_tyrol(concept, text, None))


def prefer(concept: ConceptEntry, text: str) -> None:
    """Suggestions start with an official term, and of equals with the first. A preference makes no term official."""
    statuses = {term.status for term in concept.terms if System.ST in term.systems}
    official = next((each for each in (Status.STANDARDISED, Status.RECOMMENDED) if each in statuses), None)
    if official and not any(term.status is official and _is_written(term, text) for term in concept.terms):
        detail = tr(
            "The concept has a term that is {status}, and so comes first. Remove or forbid it.",
            status=status_name(official),
        )
        raise InvalidInputError(detail)
    concept.terms.insert(0, for_south_tyrol(concept, text, official or Status.PREFERRED))


def remove_term(concept: ConceptEntry, text: str) -> None:
    if not any(_is_written(term, text) for term in concept.terms):
        listed = "; ".join(term.text for term in concept.terms)
        raise InvalidInputError(tr("The concept has no term {term}. It has: {terms}.", term=text, terms=listed))
    concept.terms = [term for term in concept.terms if not _is_written(term, text)]


def _is_written(term: TermEntry, text: str) -> bool:
    return term.text == clean(text)
