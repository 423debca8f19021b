"""A permission that a translation turned into a duty, or the reverse."""

from collections.abc import Iterator

from cotext.api.terminology import Finding, Severity, Verdict
from cotext_terminology.fidelity import messages
from cotext_terminology.fidelity.bounds import BOUNDS
from cotext_terminology.fidelity.clauses import END_OF_CLAUSE, Clauses, if_in_order
from cotext_terminology.fidelity.faults import EncoderQuery, fault
from cotext_terminology.fidelity.modals import Force, Modal, modals_in
from cotext_terminology.fidelity.negators import NegatorKind, count, negators_in
from cotext_terminology.fidelity.passages import NEARBY, PassagePair

# By the source's force, and whether it is negated.
_MESSAGES = {
    (Force.MAY, False): messages.MAY_BECAME_MUST,
    (Force.MUST, False): messages.MUST_BECAME_MAY,
    (Force.MAY, True): messages.BAN_BECAME_EXEMPTION,
    (Force.MUST, True): messages.EXEMPTION_BECAME_BAN,
}


def judge_modality(pair: PassagePair) -> Iterator[Finding | EncoderQuery]:
    return _Comparison(pair).findings()


class _Comparison:
    def __init__(self, pair: PassagePair) -> None:
        self._pair = pair
        self._clauses = Clauses(pair.source), Clauses(pair.text)
        self._source, self._text = map(modals_in, self._clauses)

    def findings(self) -> Iterator[Finding | EncoderQuery]:
        source, text = ([modal for modal in side if modal.is_explicit] for side in (self._source, self._text))
        lost, gained = self._unpaired(source, text)
        if lost and gained:
            yield from self._changed(lost, gained)
        elif lost or gained:
            yield from self._one_sided(lost, gained)
        else:
            yield from self._exchanged(source, text)

    def _unpaired(self, source: list[Modal], text: list[Modal]) -> tuple[list[Modal], list[Modal]]:
        """What is left when each modal is paired with the last unpaired one of its force on the other side."""
        placed = [(self._place(modal), True, modal) for modal in source] + [(each.start, False, each) for each in text]
        stacks: dict[Force, list[tuple[bool, Modal]]] = {force: [] for force in Force}
        for _, is_source, modal in sorted(placed, key=lambda each: each[0]):
            stack = stacks[modal.force]
            if stack and stack[-1][0] != is_source:
                stack.pop()
            else:
                stack.append((is_source, modal))
        left = [each for stack in stacks.values() for each in stack]
        return [modal for is_source, modal in left if is_source], [modal for is_source, modal in left if not is_source]

    def _place(self, source: Modal) -> int:
        return self._pair.source.place_in(self._pair.text, source.start)

    def _changed(self, lost: list[Modal], gained: list[Modal]) -> Iterator[Finding]:
        """A modal may also have become a word such as möglich, and one of the text may translate such a word."""
        unrendered = self._unpaired(lost, _other_words(self._text, self._clauses[1]))[0]
        source = (unrendered or lost)[0]
        text = min(gained, key=lambda each: abs(each.start - self._place(source)))
        is_near = abs(text.start - self._place(source)) < NEARBY or self._clauses[1].index(text.start) == 0
        unfounded = self._unpaired(_other_words(self._source, self._clauses[0]), [text])[1]
        is_unexplained = bool(unrendered or (unfounded and text.force is Force.MAY))
        severity = self._severity(source, text)
        if severity is not Severity.OK and (is_near or is_unexplained):
            is_sure = severity is Severity.ERROR and is_unexplained
            yield self._fault(_MESSAGES[source.force, source.is_negated], source, text, is_sure=is_sure)

    def _severity(self, source: Modal, text: Modal) -> Severity:
        """A ban or a restriction may be put as a duty, as "muss mindestens" puts "non può essere inferiore"."""
        may = source if source.force is Force.MAY else text
        if source.is_negated != text.is_negated:
            denials = {count(negators_in(*sides), NegatorKind.PLAIN) for sides in (self._pair, self._pair[::-1])}
            is_limit = any(side.has(BOUNDS[side.language]) for side in self._pair)
            return Severity.WARNING if len(denials) == 1 and not is_limit else Severity.OK
        if may.is_restricted and not may.is_negated:
            return Severity.WARNING if may is source and text.is_restricted else Severity.OK
        return Severity.WARNING if may.is_ambiguous else Severity.ERROR

    def _one_sided(self, lost: list[Modal], gained: list[Modal]) -> Iterator[Finding]:
        """The present tense states a duty in both languages, so only a permission is missed.

        A German subordinate clause often has a können that adds nothing.
        """
        if lost and _is_lone_permission(lost[0], self._text):
            yield self._fault(messages.MAY_DROPPED, lost[0], None, is_sure=False)
        elif (
            gained
            and _is_lone_permission(gained[0], self._source)
            and not END_OF_CLAUSE.match(self._pair.text.text, gained[0].end)
        ):
            yield self._fault(messages.MAY_ADDED, None, gained[0], is_sure=False)

    def _exchanged(self, source: list[Modal], text: list[Modal]) -> Iterator[EncoderQuery]:
        """Both have the same modals in another order. Either the clauses changed places, or only their modals."""
        differing = [pair for pair in zip(source, text, strict=True) if pair[0].force is not pair[1].force]
        if differing:
            first, first_text = differing[0]
            second, second_text = next(each for each in differing if each[0].force is not first.force)
            clauses = [self._clauses[0].rewritten(each.start, each.end) for each in (first, second)]
            clauses += [self._clauses[1].rewritten(each.start, each.end) for each in (first_text, second_text)]
            message = _MESSAGES[first.force, first.is_negated]
            yield if_in_order(
                clauses, *(self._fault(message, first, first_text, is_sure=each) for each in (True, False))
            )

    def _fault(self, message: str, source: Modal | None, text: Modal | None, *, is_sure: bool) -> Finding:
        return fault(Verdict.MODALITY, message, *self._pair.words(source, text), is_sure=is_sure)


def _other_words(modals: list[Modal], clauses: Clauses) -> list[Modal]:
    """Those that may stand for a modal verb, since their clause has none."""
    taken = {clauses.index(modal.start) for modal in modals if modal.is_explicit}
    return [modal for modal in modals if clauses.index(modal.start) not in taken]


def _is_lone_permission(modal: Modal, other_side: list[Modal]) -> bool:
    is_permission = modal.force is Force.MAY and not modal.is_negated and not modal.is_restricted
    return is_permission and all(other.force is Force.MUST for other in other_side)
