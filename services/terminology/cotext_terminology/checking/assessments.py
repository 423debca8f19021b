"""What the check concludes about one occurrence of a term, before that becomes a finding."""

from collections.abc import Sequence
from typing import NamedTuple

from cotext.api.terminology import Verdict
from cotext_terminology.matching.matches import Match
from cotext_terminology.matching.trie import ConceptTerm
from cotext_terminology.termbase import Concept, Term
from cotext_terminology.verdicts import VALID, verdict_of


class Assessment(NamedTuple):
    """The verdict on an occurrence of `entry`, where one of the concepts `meant` is wanted."""

    verdict: Verdict
    entry: ConceptTerm
    meant: Sequence[Concept]
    source_obsolete: bool = False
    is_another_term: bool = False
    """Whether `entry` translates a different Italian term, and not just another sense of the same."""
    preferred: Term | None = None
    """The term to offer, where the text shows which one its author uses."""


def valid_entries(match: Match) -> list[ConceptTerm]:
    """The concepts for which a match is right, with their terms."""
    return [entry for entry in match.entries if verdict_of(entry.term) in VALID]
