"""Several termbase files as one termbase."""

from collections.abc import Mapping
from itertools import count

from msgspec.structs import replace

from cotext.api.termbases import Skipped
from cotext_terminology.formats.termbases.entries import MAPPING
from cotext_terminology.formats.termbases.reading import TermbaseFile
from cotext_terminology.locale import excerpt, tr
from cotext_terminology.termbase import Concept


def joined(files: Mapping[str, TermbaseFile]) -> TermbaseFile:
    """Files number their concepts each on its own, so two concepts with one id stay two, unless they are equal."""
    reserved = {concept.id for file in files.values() for concept in file.concepts}
    concepts: dict[str, Concept] = {}
    own_ids: set[str] = set()
    skipped: list[Skipped] = []
    for name, file in files.items():
        skipped += (Skipped(f"{name}, {item.where}", item.reason) for item in file.skipped if item.where != MAPPING)
        for concept in file.concepts:
            if concepts.setdefault(concept.id, concept) != concept:
                free = next(new for number in count(2) if (new := f"{concept.id}-{number}") not in reserved)
                reserved.add(free)
                concepts[free] = replace(concept, id=free)
                reason = tr(
                    "An earlier file has the id {id}, so this concept is {other}.",
                    id=excerpt(concept.id),
                    other=excerpt(free),
                )
                skipped.append(Skipped(name, reason))
            elif concept.id in file.own_ids:
                own_ids.add(concept.id)
    unused = [[item for item in file.skipped if item.where == MAPPING] for file in files.values()]
    skipped += (item for item in unused[0] if all(item in others for others in unused))
    description = " ".join(dict.fromkeys(file.description for file in files.values() if file.description))
    unmapped = sorted({field for file in files.values() for field in file.unmapped_fields})
    notices = [Skipped(f"{name}, {item.where}", item.reason) for name, file in files.items() for item in file.notices]
    return TermbaseFile(
        "tbx", tuple(concepts.values()), description, unmapped, skipped, own_ids=frozenset(own_ids), notices=notices
    )
