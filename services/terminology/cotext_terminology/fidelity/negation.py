"""Negations that a translation added, dropped or moved to another clause.

The words say where one side may deny more than the other. The encoder then says whether the other side is closer to
the sentence as it stands or to its opposite, since a negation has too many translations for any list.
"""

from collections.abc import Iterator

from cotext.api.terminology import Finding, Verdict
from cotext.inference.rows import Floats
from cotext_terminology.fidelity import messages
from cotext_terminology.fidelity.clauses import Clauses, in_order
from cotext_terminology.fidelity.negators import Kind, Negator, count, negators_in
from cotext_terminology.fidelity.passages import Doubt, Passage, PassagePair, fault

# On a scale from -1, where the other side says what the sentence says, to 1, where it says the opposite.
_CLEARLY_OPPOSITE = 0.5
_MOST_TRIED = 6


def judge_negation(pair: PassagePair) -> Iterator[Doubt]:
    source, text = map(negators_in, pair)
    if doubt := _surplus(pair, pair.source, source, text) or _surplus(pair, pair.text, text, source):
        yield doubt
    elif count(source, Kind.PLAIN) == count(text, Kind.PLAIN):
        yield from _moved(pair, source, text)


def _surplus(pair: PassagePair, side: Passage, ours: list[Negator], theirs: list[Negator]) -> Doubt | None:
    """Whether `side` denies something that the other side does not."""
    plain = count(ours, Kind.PLAIN) - count(theirs, Kind.PLAIN)
    if plain > 0:
        kind, may_be_rendered = Kind.PLAIN, len(theirs) >= len(ours)
    elif plain == 0 and count(ours, Kind.LEXICAL) > count(theirs, Kind.LEXICAL, Kind.IMPLIED):
        kind, may_be_rendered = Kind.LEXICAL, True
    else:
        return None
    suspects = [negator for negator in ours if negator.kind is kind][:_MOST_TRIED]
    is_source = side is pair.source

    def settle(vectors: Floats) -> Finding | None:
        lean, suspect = max(zip(_leans(vectors), suspects, strict=True), key=lambda each: each[0])
        if lean < (_CLEARLY_OPPOSITE if may_be_rendered else 0):
            return None
        words, is_sure = side.part(suspect.start, suspect.end), lean >= _CLEARLY_OPPOSITE and not may_be_rendered
        if is_source:
            return fault(Verdict.NEGATION, messages.NEGATION_DROPPED, words, None, is_sure=is_sure)
        return fault(Verdict.NEGATION, messages.NEGATION_ADDED, None, words, is_sure=is_sure)

    opposites = [side.text[: each.start] + each.affirmed + side.text[each.end :] for each in suspects]
    return Doubt([(pair.text if is_source else pair.source).text, side.text, *opposites], settle)


def _leans(vectors: Floats) -> list[float]:
    """Where the first vector lies on the line from the second, which is -1, to each of the others, which is 1."""
    other, sentence, opposites = vectors[0], vectors[1], vectors[2:]
    return [float((each - sentence) @ other / max(1 - each @ sentence, 1e-4)) for each in opposites]


def _moved(pair: PassagePair, source: list[Negator], text: list[Negator]) -> Iterator[Doubt]:
    """Each side's negation is in a clause whose counterpart, going by its place, has none."""
    ours, theirs = map(Clauses, pair)
    plain = ([each for each in side if each.kind is Kind.PLAIN] for side in (source, text))
    denied, rendered = {ours.index(each.start) for each in source}, {theirs.index(each.start) for each in text}
    for left, right in list(zip(*plain, strict=True))[:_MOST_TRIED]:
        opposite_left = theirs.at_share(sum(ours.share_around(left.start)) / 2)
        opposite_right = ours.at_share(sum(theirs.share_around(right.start)) / 2)
        if theirs.index(opposite_left) not in rendered and ours.index(opposite_right) not in denied:
            words = pair.source.part(left.start, left.end), pair.text.part(right.start, right.end)
            yield in_order(
                (_affirmed(ours, left), ours.text_around(opposite_right)),
                (theirs.text_around(opposite_left), _affirmed(theirs, right)),
                fault(Verdict.NEGATION, messages.NEGATION_MOVED, *words, is_sure=False),
            )


def _affirmed(clauses: Clauses, negator: Negator) -> str:
    start, end = clauses.around(negator.start)
    return clauses.passage.text[start : negator.start] + negator.affirmed + clauses.passage.text[negator.end : end]
