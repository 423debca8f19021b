"""What to map where a file imports, and yet no check could accept any of its terms."""

from collections.abc import Iterator, Sequence

from cotext_terminology.formats.termbases.entries import Entry, ImportState
from cotext_terminology.formats.termbases.languages import names_other_systems
from cotext_terminology.locale import excerpt, tr
from cotext_terminology.termbase import GERMAN, ITALIAN, Concept
from cotext_terminology.verdicts import has_local_term

_FIELDS_SHOWN = 5


def advice_on_gaps(concepts: Sequence[Concept], entries: Sequence[Entry], state: ImportState) -> Iterator[str]:
    """A file that plainly means its terms for other systems or languages gets only a notice."""
    unknown = sorted(state.unmapped_fields)[:_FIELDS_SHOWN] if entries[0].is_row else []
    columns = ", ".join(map(excerpt, unknown))
    if columns and not any(concept.terms_in(ITALIAN) for concept in concepts):
        yield tr("No term is Italian. If one of these columns holds them, map it to it: {columns}.", columns=columns)
    if any(map(has_local_term, concepts)):
        return
    if _reads_de_as_germany(entries):
        yield tr(
            "No term is South Tyrolean, because DE beside another legal system means Germany. If it means German here, "
            "map its heading or tag to ST, as in DE=ST."
        )
    elif columns:
        yield tr(
            "No term is South Tyrolean. If one of these columns holds them, map it to ST: {columns}.", columns=columns
        )
    elif any(concept.terms_in(GERMAN) for concept in concepts):
        reading = tr("No term is South Tyrolean. If some are, map their column, tag or legal system to ST.")
        state.notice(tr("the whole file"), reading)
    else:
        state.notice(tr("the whole file"), tr("No term is German. If some are, map their language to de."))


def _reads_de_as_germany(entries: Sequence[Entry]) -> bool:
    languages = {section.language for entry in entries for section in entry.sections}
    tagged = [language for language in languages if language.maybe_germany]
    return any(language.system or names_other_systems(languages) for language in tagged)
