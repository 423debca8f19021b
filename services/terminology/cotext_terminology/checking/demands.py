"""What a source asks of its translation."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from operator import attrgetter

from cotext.api.terminology import Verdict
from cotext_terminology.checking.findings import Ruling
from cotext_terminology.checking.mentions import Mention
from cotext_terminology.checking.standing import LENIENCY, VALID, standing, valid_terms
from cotext_terminology.matching.matches import Match
from cotext_terminology.matching.trie import Entry
from cotext_terminology.termbase import Concept, Term


@dataclass(eq=False)
class Demand:
    """All the mentions that want the same from the German, and the matches that are right for them."""

    mentions: list[Mention] = field(default_factory=list)
    met_by: list[Match] = field(default_factory=list)
    answered: bool = False
    """Whether some finding, right or wrong, stands for it."""

    @property
    def meant(self) -> list[Concept]:
        return self.mentions[0].meant

    @cached_property
    def surest(self) -> Mention:
        return max(self.mentions, key=attrgetter("use"))

    @cached_property
    def starts(self) -> list[int]:
        return [mention.span.start if mention.span else 0 for mention in self.mentions]

    def rule(self, entries: Iterable[Entry]) -> Ruling:
        """The verdict on a word that is a term of at least one sense."""
        mention = self.mentions[0]
        rulings = [
            Ruling(standing(entry.term, source_obsolete=obsolete), entry, self.meant, obsolete)
            for entry in entries
            if any(entry.concept is sense for sense in mention.senses)
            for obsolete in [mention.is_obsolete_for(entry.concept)]
        ]
        rulings.sort(key=lambda ruling: LENIENCY[ruling.verdict])
        meant_ids = {concept.id for concept in self.meant}
        own = [ruling for ruling in rulings if ruling.entry.concept.id in meant_ids]
        if not own:
            return rulings[0]._replace(verdict=Verdict.WRONG_SENSE) if rulings[0].verdict in VALID else rulings[0]
        fitted = {ruling.entry.concept.id for ruling in own if ruling.verdict in VALID}
        return own[0]._replace(verdict=Verdict.AMBIGUOUS) if fitted and fitted != meant_ids else own[0]

    def wanted(self) -> list[list[Term]]:
        return [valid_terms(sense, source_obsolete=self.mentions[0].is_obsolete_for(sense)) for sense in self.meant]


def demands_of(mentions: Iterable[Mention]) -> list[Demand]:
    demands: dict[object, Demand] = defaultdict(Demand)
    for mention in mentions:
        meant = tuple((sense.id, mention.is_obsolete_for(sense)) for sense in mention.meant)
        demands[meant, tuple(sense.id for sense in mention.senses)].mentions.append(mention)
    return list(demands.values())
