"""What several of the termbase commands print."""

from collections.abc import Iterable, Mapping, Sequence

from cotext.api.termbases import Changes, ConceptChange, ConceptEntry, TermEntry
from cotext.cli.job import Job
from cotext.cli.output import print_line, print_table
from cotext_terminology.formats.termbases.vocabulary import status_name
from cotext_terminology.locale import tr


def write_table(
    job: Job, value: object, title: str, columns: Mapping[str, str], rows: Iterable[Sequence[object]]
) -> None:
    """`columns` has each column's name for programs, and its heading for people."""
    job.write(value, list(columns), rows, lambda: print_table(title, list(columns.values()), rows))


def write_concepts(job: Job, value: object, title: str, concepts: Iterable[ConceptEntry]) -> None:
    columns = {"concept": tr("Concept"), "terms": tr("Terms"), "domains": tr("Domains")}
    rows = ([one.id, "\n".join(map(labelled, one.terms)), "\n".join(one.domains)] for one in concepts)
    write_table(job, value, title, columns, rows)


def write_change(job: Job, change: ConceptChange, concept: ConceptEntry | None = None) -> None:
    """`concept` is the one that was deleted."""
    write_concepts(job, change, tr("Deleted") if concept else "", filter(None, [concept or change.concept]))
    if job.format == "table":
        print_outcome(change.name, change.version, changed=change.changed)


def print_outcome(name: str, version: int, *, changed: bool) -> None:
    stored = tr(
        "Stored as version {version}. To take it back: cotext termbase undo {name} {version}",
        name=name,
        version=version,
    )
    print_line(stored if changed else tr("Nothing changed: the termbase was so already."))


def labelled(term: TermEntry) -> str:
    labels = ["|".join(term.systems) or term.language, *([status_name(term.status)] if term.status else [])]
    return f"{term.text} ({', '.join(labels)})"


def counted(changes: Changes) -> str:
    return tr(
        "Concepts: {before:,} before, {after:,} after; {added:,} added, {updated:,} updated, {removed:,} removed.",
        before=changes.before,
        after=changes.after,
        added=changes.added,
        updated=changes.updated,
        removed=changes.removed,
    )
