"""Going back: to an earlier version as a whole, or by one change."""

from msgspec.structs import replace

from cotext.api.errors import ConflictError
from cotext_terminology.difference import by_id, difference
from cotext_terminology.locale import excerpt, tr
from cotext_terminology.store.edits import change_ignored
from cotext_terminology.store.history import History
from cotext_terminology.store.snapshot import ignored_difference, inserted
from cotext_terminology.termbase import Concept, Termbase


def restore(history: History, version: int) -> Termbase:
    """A new edition has never had the ignored list, so it takes it over as an import does."""
    described, earlier = history.describe(version), history.termbase(version)
    is_new_edition = described.origin == "shipped" and described.changes is None
    return replace(earlier, ignored=(history.current if is_new_edition and history.current else earlier).ignored)


def undo(history: History, version: int) -> Termbase:
    """Take back what one version changed, and keep what later ones did."""
    current, changes = history.in_use(), history.describe(version).changes
    if changes is None or changes.previous_version is None:
        raise _cannot_undo(
            tr(
                "Version {version} has no change to take back. Restore a version, or delete the termbase.",
                version=version,
            )
        )
    before, after = history.termbase(changes.previous_version), history.termbase(version)
    added, removed = ignored_difference(before.ignored, after.ignored)
    undone = replace(
        change_ignored(current, add=removed, remove=added),
        concepts=before.concepts if current.concepts == after.concepts else _concepts(before, after, current),
        description=before.description if current.description == after.description else current.description,
    )
    if (undone.concepts, undone.ignored, undone.description) == (
        current.concepts,
        current.ignored,
        current.description,
    ):
        raise _cannot_undo(tr("Nothing is left of what version {version} changed.", version=version))
    return undone


def _concepts(before: Termbase, after: Termbase, current: Termbase) -> tuple[Concept, ...]:
    old, new, now = by_id(before.concepts), by_id(after.concepts), by_id(current.concepts)
    changed = by_id(difference(before.concepts, after.concepts).concepts)
    for concept_id in changed:
        if now.get(concept_id) not in (old.get(concept_id), new.get(concept_id)):
            raise _cannot_undo(
                tr(
                    "The concept {id} has changed since version {version}. Undo the later change first, or edit it.",
                    id=excerpt(concept_id),
                    version=after.version,
                )
            )
    kept = (old.get(concept.id) if concept.id in changed else concept for concept in current.concepts)
    returning = (
        (place, each) for place, each in enumerate(before.concepts) if each.id in changed and each.id not in now
    )
    return tuple(inserted(filter(None, kept), returning))


def _cannot_undo(detail: str) -> ConflictError:
    return ConflictError(detail, code="cannot_undo")
