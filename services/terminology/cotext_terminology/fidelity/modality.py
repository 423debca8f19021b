"""A permission that a translation turned into a duty, or the reverse."""

from collections.abc import Iterator
from itertools import pairwise

from cotext.api.terminology import Finding, Verdict
from cotext_terminology.fidelity import messages
from cotext_terminology.fidelity.clauses import Clauses, in_order
from cotext_terminology.fidelity.modals import Force, Modal, modals_in
from cotext_terminology.fidelity.passages import Doubt, PassagePair, fault

_MESSAGES = {
    (Force.MAY, False): messages.MAY_BECAME_MUST,
    (Force.MUST, False): messages.MUST_BECAME_MAY,
    (Force.MAY, True): messages.BAN_BECAME_EXEMPTION,
    (Force.MUST, True): messages.EXEMPTION_BECAME_BAN,
}


def judge_modality(pair: PassagePair) -> Iterator[Finding | Doubt]:
    return _Comparison(pair).findings()


class _Comparison:
    def __init__(self, pair: PassagePair) -> None:
        self._pair = pair
        self._clauses = Clauses(pair.source), Clauses(pair.text)
        self._source, self._text = map(modals_in, self._clauses)

    def findings(self) -> Iterator[Finding | Doubt]:
        source, text = ([modal for modal in side if modal.is_explicit] for side in (self._source, self._text))
        source = [self._as_meant(modal) for modal in source]
        lost, gained = _surplus(source, text), _surplus(text, source)
        if lost and gained:
            yield from self._changed(lost, gained)
        elif lost or gained:
            yield from self._one_sided(lost, gained)
        else:
            yield from self._exchanged(source, text)

    def _as_meant(self, modal: Modal) -> Modal:
        """Non deve forbids, as darf nicht does."""
        is_dovere = self._pair.source.text[modal.start : modal.end].lower().startswith(("de", "do", "va", "bisogna"))
        return modal._replace(force=Force.MAY) if modal.is_negated and is_dovere else modal

    def _changed(self, lost: list[Modal], gained: list[Modal]) -> Iterator[Finding]:
        source, text = lost[0], self._nearest(lost[0], gained)
        source = min(lost, key=lambda each: self._distance(each, text))
        may = source if source.force is Force.MAY else text
        if source.force is text.force or (
            may.is_restricted and not may.is_negated and not (source.is_restricted and text.is_restricted)
        ):
            return
        if source.is_negated != text.is_negated:
            return
        is_rendered = _has_spare(self._text, self._source, source.force) and _has_spare(
            self._source, self._text, text.force
        )
        is_dovere = source not in self._source
        yield self._fault(
            _MESSAGES[source.force, source.is_negated], source, text, is_sure=not is_rendered and not is_dovere
        )

    def _one_sided(self, lost: list[Modal], gained: list[Modal]) -> Iterator[Finding]:
        """The present tense states a duty in both languages, so only a permission is missed."""
        for modal in lost[:1]:
            if _is_permission(modal) and not _has_spare(self._text, self._source, Force.MAY):
                yield self._fault(messages.MAY_DROPPED, modal, None, is_sure=False)
        for modal in gained[:1]:
            if _is_permission(modal) and not _has_spare(self._source, self._text, Force.MAY):
                yield self._fault(messages.MAY_ADDED, None, modal, is_sure=False)

    def _exchanged(self, source: list[Modal], text: list[Modal]) -> Iterator[Doubt]:
        """Both have the same modals in another order. Either the clauses changed places, or only their modals."""
        differing = [
            (ours, theirs) for ours, theirs in zip(source, text, strict=True) if ours.force is not theirs.force
        ]
        for (first, first_text), (second, second_text) in pairwise(differing[:2]):
            ours, theirs = self._clauses
            yield in_order(
                (_without(ours, first), _without(ours, second)),
                (_without(theirs, first_text), _without(theirs, second_text)),
                self._fault(_MESSAGES[first.force, first.is_negated], first, first_text, is_sure=True),
            )

    def _nearest(self, source: Modal, others: list[Modal]) -> Modal:
        return min(others, key=lambda each: self._distance(source, each))

    def _distance(self, source: Modal, text: Modal) -> float:
        return abs(source.start / len(self._pair.source.text) - text.start / len(self._pair.text.text))

    def _fault(self, message: str, source: Modal | None, text: Modal | None, *, is_sure: bool) -> Finding:
        sides = (
            modal and side.part(modal.start, modal.end) for side, modal in zip(self._pair, (source, text), strict=True)
        )
        return fault(Verdict.MODALITY, message, *sides, is_sure=is_sure)


def _surplus(ours: list[Modal], theirs: list[Modal]) -> list[Modal]:
    """All those of a force that the other side has less often."""
    spare = {force for force in Force if _count(ours, force) > _count(theirs, force)}
    return [modal for modal in ours if modal.force in spare]


def _count(modals: list[Modal], force: Force) -> int:
    return sum(modal.force is force for modal in modals)


def _has_spare(ours: list[Modal], theirs: list[Modal], force: Force) -> bool:
    """Whether a word of ours that is no modal verb may stand for one of theirs."""
    return any(not modal.is_explicit and modal.force is force for modal in ours)


def _is_permission(modal: Modal) -> bool:
    return modal.force is Force.MAY and not modal.is_negated and not modal.is_restricted


def _without(clauses: Clauses, modal: Modal) -> str:
    start, end = clauses.around(modal.start)
    return clauses.passage.text[start : modal.start] + clauses.passage.text[modal.end : end]
