from difflib import SequenceMatcher
from itertools import takewhile

from cotext.api.boundary import Link
from cotext_boundary.rules.evidence import NO_LINK, cite
from cotext_boundary.syntax import Sentence, Word

_ALIKE = 0.85
_FEWEST_PARTS = 4
_LONGEST_OUTLINE = 40


def parallelism(first: Sentence, second: Sentence) -> Link:
    """Link sentences that are built alike: they open or close with the same words, or have the same outline."""
    one, other = _without_conjunction(first), _without_conjunction(second)
    if not one or not other:
        return NO_LINK

    def link(score: float, role: str, words: list[Word], other_words: list[Word]) -> Link:
        return Link(True, score, (cite("first", first, words, role), cite("second", second, other_words, role)))

    opening = _shared_start(one, other)
    # "The government" twice is a repeated topic; "We will" twice is a repeated construction.
    if opening >= 3 or (opening == 2 and any(word.pos in {"VERB", "AUX"} for word in one[:2])):
        return link(min(1.0, 0.7 + 0.075 * opening), "same opening", one[:opening], other[:opening])
    if (closing := _shared_start(one[::-1], other[::-1])) >= 3:
        return link(min(1.0, 0.6 + 0.075 * closing), "same ending", one[-closing:], other[-closing:])
    outline, other_outline = _outline(one), _outline(other)
    likeness = SequenceMatcher(None, outline, other_outline, autojunk=False).ratio()
    if likeness >= _ALIKE and (min(len(outline), len(other_outline)) >= _FEWEST_PARTS or _same_tags(one, other)):
        return link(likeness, "same structure", one, other)
    return Link(False, likeness * _ALIKE)


def _without_conjunction(sentence: Sentence) -> list[Word]:
    words = sentence.spoken
    return words[1:] if words and words[0].pos == "CCONJ" else words


def _shared_start(one: list[Word], other: list[Word]) -> int:
    return len(list(takewhile(lambda pair: pair[0].lower == pair[1].lower, zip(one, other, strict=False))))


def _outline(words: list[Word]) -> list[tuple[str, str]]:
    """The top three levels of the parse, as each word's relation and the relation of its head."""
    upper = (word for word in words if word.head.head.is_root and word.dep not in {"det", "poss", "compound"})
    return [(word.dep, word.head.dep) for word in upper][:_LONGEST_OUTLINE]


def _same_tags(one: list[Word], other: list[Word]) -> bool:
    return len(one) >= 3 and [word.tag for word in one] == [word.tag for word in other]
