"""Phrases with a negation that a translation need not show. Each pattern ends with its negation."""

import re

from cotext_terminology.fidelity.bounds import BOUNDS
from cotext_terminology.fidelity.passages import Passage
from cotext_terminology.termbase import GERMAN, ITALIAN

# Conjunctions, the restriction "non ... se non", and homographs.
_CONSTRUCTIONS = {
    ITALIAN: re.compile(
        r"\bnon(?= appena\b| (?:\w+ ){0,2}?che \w+re\b)"
        r"|\b(?:a meno che|finch[ée]|fin(?:o a|tanto) (?:che|quando)|prima che)\b[^,;.]{0,80}?\bnon\b"
        r"|\b(?:non|nessun[oa]?)(?= [^,;.]{0,120}\bse non\b)"
        r"|\bse non(?= (?:in|per|con|a|nei?l?l?.?|dopo|quando|previ.|d.l?l?.?|su)\b)"
        r"|\b(?:o|e) non(?= ?[,.;)])"
        r"|\bsenza(?= (?:\w+ )?(?:indugio|ritardo|dubbio))"
        r"|\b(?:è|sia|era|sarà|dichiarata|clausola|ritenuta) nulla\b|\bnulla(?=[ -]osta\b)"
    ),
    GERMAN: re.compile(
        r"\bnicht(?= zuletzt\b)"
        r"|\b(?:oder|und) nicht(?= ?[,.;)])"
        r"|\bohne(?= (?:\w+ )?(?:weiteres|verzug|verzögerung|zweifel)\b)"
    ),
}

# Each is an idiom only if the other side has its usual translation, since otherwise its negation may have been lost.
_COMPARISONS = {
    ITALIAN: re.compile(
        r"\bnon(?= (?:\w+ ){0,4}?(?:oltre|meno|più|prima|inferior.|super\w+|ecced\w+|minor.|maggior.)\b)"
    ),
    GERMAN: re.compile(
        r"\bnicht(?= (?:\w+er als|mehr als|über|unter|vor\b|(?:\w+ ){0,4}?(?:über|unter)(?:s[ct]|zus)))"
    ),
}
_UNLESS_OTHERWISE = {
    ITALIAN: re.compile(r"\bnon(?= (?:\w+ ){0,3}(?:altrimenti|diversamente)\b)|\bquanto non\b"),
    GERMAN: re.compile(r"\b(?:nichts?|keine)(?= (?:\w+ )?(?:ander(?:s|es|weitig)|abweichend|gegenteilig))"),
}
_SUBJECT_TO = {
    ITALIAN: re.compile(r"\b(?:salv[aeio](?! che)|tranne|in mancanza)\b"),
    GERMAN: re.compile(r"\b(?:vorbehaltlich|unbeschadet|mangels|außer|im übrigen|ansonsten)\b"),
}
_NOT_ONLY = {
    ITALIAN: re.compile(r"\bnon(?= (?:\w+ ){0,3}(?:solo|soltanto|solamente)\b)"),
    GERMAN: re.compile(r"\bnicht(?= (?:nur|allein|bloß)\b)"),
}
_ALSO = {ITALIAN: re.compile(r"\b(?:anche|oltre|altresì|sia)\b"), GERMAN: re.compile(r"\b(?:auch|neben)\b")}
_TRANSLATIONS = ((_COMPARISONS, BOUNDS), (_UNLESS_OTHERWISE, _SUBJECT_TO), (_NOT_ONLY, _ALSO))


def ends_of_idioms(passage: Passage, other_side: Passage) -> set[int]:
    usable = [idioms for idioms, translation in _TRANSLATIONS if other_side.has(translation[other_side.language])]
    return {match.end() for idioms in (_CONSTRUCTIONS, *usable) for match in passage.find(idioms[passage.language])}
