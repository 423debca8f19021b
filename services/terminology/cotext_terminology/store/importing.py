"""A file's concepts as the next version of a termbase."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from cotext.api.termbases import ImportMode, Skipped
from cotext_terminology.formats.termbases.entries import MAX_SKIPPED
from cotext_terminology.locale import tr
from cotext_terminology.store.history import History
from cotext_terminology.store.merging import Merge
from cotext_terminology.store.preconditions import Preconditions
from cotext_terminology.termbase import Concept, Termbase


@dataclass
class Import:
    """An edit that keeps the ignored list. Once it has run, `remarks` are for the report."""

    concepts: Sequence[Concept]
    description: str
    mode: ImportMode = "replace"
    own_ids: Container[str] = ()
    preconditions: Preconditions = field(default_factory=Preconditions)
    remarks: list[Skipped] = field(default_factory=list)

    def __call__(self, history: History) -> Termbase:
        self.preconditions.check_termbase(history)
        current = history.current or Termbase(history.name, 0, ())
        if self.mode == "replace":
            return replace(current, concepts=tuple(self.concepts), description=self.description)
        merge = Merge(current.concepts, self.concepts, self.own_ids)
        self.remarks = merge.remarks[:MAX_SKIPPED]
        if (rest := len(merge.remarks) - MAX_SKIPPED) > 0:
            self.remarks.append(Skipped(tr("other concepts"), tr("{count:,} more are not listed.", count=rest)))
        return replace(current, concepts=merge.concepts, description=self.description or current.description)
