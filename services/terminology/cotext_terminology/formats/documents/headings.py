"""The languages that a table's headings name."""

from collections.abc import Sequence
from string import digits

from cotext.files.rows import column_key
from cotext_terminology.formats.termbases.languages import Language, language_of_name
from cotext_terminology.termbase import GERMAN, ITALIAN

_ROLES = dict.fromkeys(
    ("source", "src", "source text", "original", "originale", "quelle", "quelltext", "ausgangstext", "sorgente"),
    ITALIAN,
) | dict.fromkeys(
    ("target", "tgt", "trg", "target text", "text", "translation", "übersetzung", "ziel", "zieltext", "traduzione"),
    GERMAN,
)


def named_columns(cells: Sequence[str]) -> dict[int, Language]:
    """A language's name outranks a role's. Either may be numbered, as in "Deutsch 2"."""
    names = {at: cell.rstrip(f"{digits} ._") for at, cell in enumerate(cells) if len(cell) < 40}
    named = {at: language for at, name in names.items() if (language := _language(name))}
    codes = {language.code for language in named.values()}
    roles = {at: _ROLES.get(column_key(name)) for at, name in names.items() if at not in named}
    return named | {at: Language(code) for at, code in roles.items() if code and code not in codes}


def names_both_languages(cells: Sequence[str]) -> bool:
    """Prose may list the languages too, but then among longer phrases."""
    named = {language.code for language in named_columns(cells).values()}
    return all(len(cell.split()) <= 3 for cell in cells) and {GERMAN, ITALIAN} <= named


def _language(name: str) -> Language | None:
    """That of "Deutsch", or of "Zieltext (de)"."""
    return next(filter(None, map(language_of_name, [name, *name.replace(")", "").split("(")[1:]])), None)
