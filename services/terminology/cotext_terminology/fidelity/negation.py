"""Negations that a translation added, dropped or moved to another clause.

The words say where one side may deny more than the other. The encoder then says whether the other side is closer to
the sentence as it stands or to its opposite, since a negation has too many translations for any list.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from cotext.api.terminology import Finding, Severity, Verdict
from cotext.inference.rows import Floats
from cotext_terminology.alignment.dictionary import source_stems
from cotext_terminology.fidelity import messages
from cotext_terminology.fidelity.clauses import Clauses, if_in_order
from cotext_terminology.fidelity.negators import Kind, Negator, count, negators_in
from cotext_terminology.fidelity.passages import Doubt, Passage, PassagePair, fault
from cotext_terminology.termbase import ITALIAN

# A lean is -1 where the other side says what the sentence says, and 1 where it says the opposite.
_OPPOSITE = 0.5
_SURELY_OPPOSITE = 0.7
# A gain is how much closer the other side is to the opposite. The lean of a small one is mostly noise.
_NOISE = 0.015
_CLEAR_GAIN = 0.06
# A free translation is close to neither, and may well say the same by an antonym.
_CLOSE = 0.55
_MOST_TRIED = 6
_NEARBY = 90
_FEW_CLAUSES = 3
_DENIED = re.compile(r"(?: (?:è|sono|sia|siano))? (\w{1,100})")


class _Side(NamedTuple):
    passage: Passage
    negators: list[Negator]

    def of_kind(self, kind: Kind) -> list[Negator]:
        return [negator for negator in self.negators if negator.kind is kind][:_MOST_TRIED]

    def words(self, negator: Negator) -> Passage:
        return self.passage.part(negator.start, negator.end)

    def others_near(self, position: int) -> int:
        """How many words there may stand for a plain negation."""
        return sum(each.kind is not Kind.PLAIN and abs(each.start - position) < _NEARBY for each in self.negators)


def judge_negation(pair: PassagePair) -> Iterator[Doubt]:
    source = _Side(pair.source, negators_in(pair.source, pair.text))
    text = _Side(pair.text, negators_in(pair.text, pair.source))
    plain = count(source.negators, Kind.PLAIN) - count(text.negators, Kind.PLAIN)
    for ours, theirs, surplus in ((source, text, plain), (text, source, -plain)):
        lexical = count(ours.negators, Kind.LEXICAL) - count(theirs.negators, Kind.LEXICAL, Kind.IMPLIED)
        if surplus > 0 and _as_prefixes(ours, theirs) >= surplus:
            continue
        if surplus > 0 or (surplus == 0 and lexical > 0):
            yield _surplus(ours, theirs, Kind.PLAIN if surplus else Kind.LEXICAL, is_source=ours is source)
    if plain == 0 and source.of_kind(Kind.PLAIN):
        yield from _moved(source, text)


def _as_prefixes(ours: _Side, theirs: _Side) -> int:
    """How many of our negations the dictionary finds as a prefix on their side: non utilizzato, ungenutzt."""
    stems = frozenset().union(
        *(source_stems(each.affirmed, theirs.passage.language, ITALIAN) for each in theirs.of_kind(Kind.LEXICAL))
    )
    denied = (_DENIED.match(ours.passage.text, each.end) for each in ours.of_kind(Kind.PLAIN))
    return sum(bool(word and stems & source_stems(word[1], ours.passage.language, ITALIAN)) for word in denied)


def _surplus(ours: _Side, theirs: _Side, kind: Kind, *, is_source: bool) -> Doubt:
    """Whether our side denies something that theirs does not."""
    sentence, suspects = ours.passage.text, ours.of_kind(kind)

    def settle(vectors: Floats) -> Finding | None:
        other, own, opposites = vectors[0], vectors[1], vectors[2:]
        gains = (opposites - own) @ other
        leans = gains / (1 - opposites @ own).clip(1e-4)
        at = int((gains * leans.clip(0)).argmax() if leans.max() > 0 else leans.argmax())
        severity = _severity(ours, theirs, suspects[at], float(leans[at]), float(gains[at]))
        if severity is Severity.OK:
            return None
        is_sure = severity is Severity.ERROR and bool(opposites[at] @ other >= _CLOSE)
        if is_source:
            return fault(Verdict.NEGATION, messages.NEGATION_DROPPED, ours.words(suspects[at]), None, is_sure=is_sure)
        return fault(Verdict.NEGATION, messages.NEGATION_ADDED, None, ours.words(suspects[at]), is_sure=is_sure)

    opposites = [sentence[: each.start] + each.affirmed + sentence[each.end :] for each in suspects]
    return Doubt([theirs.passage.text, sentence, *opposites], settle)


def _severity(ours: _Side, theirs: _Side, suspect: Negator, lean: float, gain: float) -> Severity:
    """The more words the other side has that may render the negation, the surer the encoder must be."""
    is_clear = lean >= _OPPOSITE and gain >= _CLEAR_GAIN
    renderings = theirs.others_near(ours.passage.place_in(theirs.passage, suspect.start))
    if suspect.kind is Kind.LEXICAL:
        is_fault, is_sure = is_clear, lean >= _SURELY_OPPOSITE and gain >= 2 * _CLEAR_GAIN
    elif renderings > ours.others_near(suspect.start):
        is_fault, is_sure = lean >= _OPPOSITE, False
    elif renderings:
        is_fault, is_sure = gain >= 0, is_clear
    else:
        is_fault, is_sure = gain >= -_NOISE, is_clear or lean >= _SURELY_OPPOSITE
    return Severity.ERROR if is_sure else Severity.WARNING if is_fault else Severity.OK


def _moved(source: _Side, text: _Side) -> Iterator[Doubt]:
    """Each side's negation is in a clause whose counterpart, going by its place, has none."""
    ours, theirs = Clauses(source.passage), Clauses(text.passage)
    if max(len(ours), len(theirs)) > _FEW_CLAUSES and len(ours) != len(theirs):
        return
    for left, right in zip(source.of_kind(Kind.PLAIN), text.of_kind(Kind.PLAIN), strict=True):
        for_left, for_right = _counterpart(ours, left, theirs), _counterpart(theirs, right, ours)
        is_far = abs(source.passage.place_in(text.passage, left.start) - right.start) > len(text.passage.text) / 4
        if is_far and not _denies(for_left, text) and not _denies(for_right, source):
            clauses = [ours.rewritten(left.start, left.end, left.affirmed), for_right.text]
            clauses += [for_left.text, theirs.rewritten(right.start, right.end, right.affirmed)]
            finding = fault(
                Verdict.NEGATION, messages.NEGATION_MOVED, source.words(left), text.words(right), is_sure=False
            )
            yield if_in_order(clauses, finding, if_unclear=finding if len(ours) == len(theirs) else None)


def _counterpart(ours: Clauses, negator: Negator, theirs: Clauses) -> Passage:
    clause = ours.around(negator.start)
    return theirs.around(ours.passage.place_in(theirs.passage, (clause.offset + clause.end) // 2))


def _denies(clause: Passage, side: _Side) -> bool:
    return any(clause.offset <= negator.start < clause.end for negator in side.negators)
