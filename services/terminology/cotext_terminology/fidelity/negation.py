"""Negations that a translation added, dropped or moved to another clause.

The words say where one side may deny more than the other. The encoder then says whether the other side is closer to
the sentence as it stands or to its opposite.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from cotext.api.terminology import Finding, Severity, Verdict
from cotext.inference.rows import Floats
from cotext_terminology.alignment.dictionary import source_stems
from cotext_terminology.fidelity import messages
from cotext_terminology.fidelity.clauses import Clauses, if_in_order
from cotext_terminology.fidelity.faults import EncoderQuery, fault
from cotext_terminology.fidelity.modals import modals_in
from cotext_terminology.fidelity.negators import Negator, NegatorKind, count, negators_in
from cotext_terminology.fidelity.passages import NEARBY, Passage, PassagePair
from cotext_terminology.termbase import ITALIAN

# The other side's projection on the line from a sentence to its opposite, which are at -1 and 1.
_OPPOSITE = 0.5
_SURELY_OPPOSITE = 0.7
# How much higher its cosine with the opposite is. Where that is little, the projection is mostly noise.
_NOISE = 0.015
_CLEAR_DIFFERENCE, _LARGE_DIFFERENCE = 0.06, 0.15
# A free translation is close to neither, and may well say the same by an antonym.
_CLOSE = 0.55
_MOST_TRIED = 6
# The encoder reads the whole sentence again for each negation that is tried.
_MOST_CHARACTERS_TRIED = 6000
_FEW_CLAUSES = 3
_DENIED = re.compile(r"(?: (?:è|sono|sia|siano))? (\w{1,100})")


class _Side(NamedTuple):
    passage: Passage
    negators: list[Negator]

    def of_kind(self, kind: NegatorKind) -> list[Negator]:
        return [negator for negator in self.negators if negator.kind is kind][:_MOST_TRIED]

    def words(self, negator: Negator) -> Passage:
        return self.passage.part(negator.start, negator.end)

    def others_near(self, position: int) -> int:
        """How many words there may stand for a plain negation."""
        return sum(each.kind is not NegatorKind.PLAIN and abs(each.start - position) < NEARBY for each in self.negators)


def judge_negation(pair: PassagePair) -> Iterator[EncoderQuery]:
    source = _Side(pair.source, negators_in(pair.source, pair.text))
    text = _Side(pair.text, negators_in(pair.text, pair.source))
    plain = count(source.negators, NegatorKind.PLAIN) - count(text.negators, NegatorKind.PLAIN)
    for side, other_side, surplus in ((source, text, plain), (text, source, -plain)):
        lexical = count(side.negators, NegatorKind.LEXICAL) - count(
            other_side.negators, NegatorKind.LEXICAL, NegatorKind.IMPLIED
        )
        if surplus > 0 and _as_prefixes(side, other_side) >= surplus:
            continue
        if surplus > 0 or (surplus == 0 and lexical > 0):
            yield _surplus(
                side, other_side, NegatorKind.PLAIN if surplus else NegatorKind.LEXICAL, is_source=side is source
            )
    if plain == 0 and source.of_kind(NegatorKind.PLAIN):
        yield from _moved(source, text)


def _as_prefixes(side: _Side, other_side: _Side) -> int:
    """How many negations the dictionary finds as a prefix on the other side: non utilizzato, ungenutzt."""
    stems = frozenset().union(
        *(
            source_stems(each.affirmed, other_side.passage.language, ITALIAN)
            for each in other_side.of_kind(NegatorKind.LEXICAL)
        )
    )
    denied = (_DENIED.match(side.passage.text, each.end) for each in side.of_kind(NegatorKind.PLAIN))
    return sum(bool(word and stems & source_stems(word[1], side.passage.language, ITALIAN)) for word in denied)


def _surplus(side: _Side, other_side: _Side, kind: NegatorKind, *, is_source: bool) -> EncoderQuery:
    """Whether one side denies something that the other does not."""
    sentence = side.passage.text
    suspects = side.of_kind(kind)[: max(_MOST_CHARACTERS_TRIED // len(sentence), 1)]

    def settle(vectors: Floats) -> Finding | None:
        other, own, opposites = vectors[0], vectors[1], vectors[2:]
        differences = (opposites - own) @ other
        projections = differences / (1 - opposites @ own).clip(1e-4)
        at = int((differences * projections.clip(0)).argmax() if projections.max() > 0 else projections.argmax())
        severity = _severity(side, other_side, suspects[at], float(projections[at]), float(differences[at]))
        if severity is Severity.OK and not (kind is NegatorKind.PLAIN and _negates_a_shared_modal(side, other_side)):
            return None
        is_sure = severity is Severity.ERROR and bool(opposites[at] @ other >= _CLOSE)
        is_sure = is_sure or (not other_side.negators and _negates_a_shared_modal(side, other_side))
        if is_source:
            return fault(Verdict.NEGATION, messages.NEGATION_DROPPED, side.words(suspects[at]), None, is_sure=is_sure)
        return fault(Verdict.NEGATION, messages.NEGATION_ADDED, None, side.words(suspects[at]), is_sure=is_sure)

    opposites = [sentence[: each.start] + each.affirmed + sentence[each.end :] for each in suspects]
    return EncoderQuery([other_side.passage.text, sentence, *opposites], settle)


def _severity(side: _Side, other_side: _Side, suspect: Negator, projection: float, difference: float) -> Severity:
    """The more words the other side has that may render the negation, the surer the encoder must be."""
    is_clear = projection >= _OPPOSITE and difference >= _CLEAR_DIFFERENCE
    renderings = other_side.others_near(side.passage.place_in(other_side.passage, suspect.start))
    if suspect.kind is NegatorKind.LEXICAL:
        is_fault = is_clear or (not other_side.negators and difference >= _LARGE_DIFFERENCE)
        is_sure = projection >= _SURELY_OPPOSITE and difference >= 2 * _CLEAR_DIFFERENCE
    elif renderings > side.others_near(suspect.start):
        is_fault, is_sure = projection >= _OPPOSITE, False
    elif renderings:
        is_fault, is_sure = difference >= 0, is_clear
    elif not other_side.negators:  # The encoder is no help with a verb that it does not know.
        is_fault, is_sure = True, is_clear or projection >= _SURELY_OPPOSITE
    else:
        is_fault, is_sure = difference >= -_NOISE, is_clear or projection >= _SURELY_OPPOSITE
    return Severity.ERROR if is_sure else Severity.WARNING if is_fault else Severity.OK


def _negates_a_shared_modal(side: _Side, other_side: _Side) -> bool:
    """As "non può" does against "darf"."""
    modals, others = (
        [modal for modal in modals_in(Clauses(each.passage)) if modal.is_explicit] for each in (side, other_side)
    )
    allowed = {modal.force for modal in others if not modal.is_negated and not modal.is_restricted}
    return any(modal.is_negated and not modal.is_ambiguous and modal.force in allowed for modal in modals)


def _moved(source: _Side, text: _Side) -> Iterator[EncoderQuery]:
    """Each side's negation is in a clause whose counterpart, going by its place, has none."""
    source_clauses, text_clauses = Clauses(source.passage), Clauses(text.passage)
    if max(len(source_clauses), len(text_clauses)) > _FEW_CLAUSES and len(source_clauses) != len(text_clauses):
        return
    for lost, gained in zip(source.of_kind(NegatorKind.PLAIN), text.of_kind(NegatorKind.PLAIN), strict=True):
        for_lost, for_gained = (
            _counterpart(source_clauses, lost, text_clauses),
            _counterpart(text_clauses, gained, source_clauses),
        )
        is_far = abs(source.passage.place_in(text.passage, lost.start) - gained.start) > len(text.passage.text) / 4
        if is_far and not _denies(for_lost, text) and not _denies(for_gained, source):
            clauses = [source_clauses.rewritten(lost.start, lost.end, lost.affirmed), for_gained.text]
            clauses += [for_lost.text, text_clauses.rewritten(gained.start, gained.end, gained.affirmed)]
            finding = fault(
                Verdict.NEGATION, messages.NEGATION_MOVED, source.words(lost), text.words(gained), is_sure=False
            )
            yield if_in_order(
                clauses, finding, if_unclear=finding if len(source_clauses) == len(text_clauses) else None
            )


def _counterpart(side: Clauses, negator: Negator, other_side: Clauses) -> Passage:
    clause = side.around(negator.start)
    return other_side.around(side.passage.place_in(other_side.passage, (clause.offset + clause.end) // 2))


def _denies(clause: Passage, side: _Side) -> bool:
    return any(clause.offset <= negator.start < clause.end for negator in side.negators)
