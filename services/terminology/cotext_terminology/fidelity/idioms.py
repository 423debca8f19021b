"""Phrases with a negation that a translation need not show. Each pattern ends with its negation."""

import re

from cotext_terminology.fidelity.bounds import has_bound
from cotext_terminology.fidelity.passages import Passage
from cotext_terminology.termbase import GERMAN, ITALIAN

# Conjunctions, the restriction "non ... se non", and homographs.
_CONSTRUCTIONS = {
    ITALIAN: re.compile(
        r"\bnon(?= (?:solo|soltanto|solamente|appena)\b| (?:\w+ ){0,2}?che \w+re\b)"
        r"|\b(?:a meno che|finch[ée]|fin(?:o a|tanto) (?:che|quando)|prima che)\b[^,;.]{0,80}?\bnon\b"
        r"|\b(?:non|nessun[oa]?)(?= [^,;.]{0,120}\bse non\b)"
        r"|\bse non(?= (?:in|per|con|a|nei?l?l?.?|dopo|quando|previ.|d.l?l?.?|su)\b)"
        r"|\b(?:o|e) non(?= ?[,.;)])"
        r"|\bsenza(?= (?:\w+ )?(?:indugio|ritardo|dubbio))"
        r"|\b(?:è|sia|era|sarà|dichiarata|clausola|ritenuta) nulla\b|\bnulla(?=[ -]osta\b)"
    ),
    GERMAN: re.compile(
        r"\bnicht(?= nur\b[^.;]{0,300}\bsondern\b| zuletzt\b)"
        r"|\b(?:oder|und) nicht(?= ?[,.;)])"
        r"|\bohne(?= (?:\w+ )?(?:weiteres|verzug|verzögerung|zweifel)\b)"
    ),
}
# What the other side may give as "at least" or "at most".
_COMPARISONS = {
    ITALIAN: re.compile(
        r"\bnon(?= (?:\w+ ){0,4}?(?:oltre|meno|più|prima|inferior.|super\w+|ecced\w+|minor.|maggior.)\b)"
    ),
    GERMAN: re.compile(
        r"\bnicht(?= (?:\w+er als|mehr als|über|unter|vor\b|(?:\w+ ){0,4}?(?:über|unter)(?:s[ct]|zus)))"
    ),
}
# What the other side may give as "subject to".
_PROVISOS = {
    ITALIAN: re.compile(r"\bnon(?= (?:\w+ ){0,3}(?:altrimenti|diversamente)\b)"),
    GERMAN: re.compile(r"\b(?:nichts?|keine)(?= (?:\w+ )?(?:ander(?:s|es|weitig)|abweichend|gegenteilig))"),
}
_SUBJECT_TO = re.compile(r"\b(?:salv[aeio](?! che)|tranne|in mancanza|vorbehaltlich|unbeschadet|mangels|außer)\b")


def ends_of_idioms(passage: Passage, other_side: Passage) -> set[int]:
    ends = {match.end() for match in passage.find(_CONSTRUCTIONS[passage.language])}
    if has_bound(other_side):
        ends |= {match.end() for match in passage.find(_COMPARISONS[passage.language])}
    if any(other_side.find(_SUBJECT_TO)):
        ends |= {match.end() for match in passage.find(_PROVISOS[passage.language])}
    return ends
