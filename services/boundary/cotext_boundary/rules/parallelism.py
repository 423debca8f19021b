from difflib import SequenceMatcher
from itertools import dropwhile, takewhile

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
    if opening >= 2 and not _is_bare_subject(one[:opening]):
        return link(min(1.0, 0.7 + 0.075 * opening), "same opening", one[:opening], other[:opening])
    if (closing := _shared_start(one[::-1], other[::-1])) >= 3:
        return link(min(1.0, 0.6 + 0.075 * closing), "same ending", one[-closing:], other[-closing:])
    outline, other_outline = _outline(one), _outline(other)
    likeness = SequenceMatcher(None, outline, other_outline, autojunk=False).ratio()
    if _same_frame(one, other) or (likeness >= _ALIKE and min(len(outline), len(other_outline)) >= _FEWEST_PARTS):
        return link(max(likeness, _ALIKE), "same structure", one, other)
    return Link(False, likeness * _ALIKE)


def _without_conjunction(sentence: Sentence) -> list[Word]:
    words = sentence.spoken
    return words[1:] if words and words[0].pos == "CCONJ" else words


def _is_bare_subject(words: list[Word]) -> bool:
    """Tell a repeated topic ("The United States", "It is") from a repeated construction ("We will", "Let us")."""
    rest = list(dropwhile(lambda word: word.pos in {"DET", "ADJ", "NOUN", "PROPN", "PRON"}, words))
    return len(rest) < 2 and all(word.lemma == "be" or word.pos == "ADP" for word in rest)


def _shared_start(one: list[Word], other: list[Word]) -> int:
    return len(list(takewhile(lambda pair: pair[0].lower == pair[1].lower, zip(one, other, strict=False))))


def _outline(words: list[Word]) -> list[tuple[str, str]]:
    """The top three levels of the parse, as each word's relation and the relation of its head."""
    upper = (word for word in words if word.head.head.is_root and word.dep not in {"det", "poss", "compound"})
    return [(word.dep, word.head.dep) for word in upper][:_LONGEST_OUTLINE]


def _same_frame(one: list[Word], other: list[Word]) -> bool:
    """Short sentences are parallel word by word: "I came. I saw.", "To err is human. To forgive is divine."."""
    if len(one) != len(other) or len(one) < 2:
        return False
    repeated = sum(word.lower == twin.lower for word, twin in zip(one, other, strict=True))
    same_tags = sum(word.tag == twin.tag for word, twin in zip(one, other, strict=True))
    return (same_tags == len(one) and (repeated > 0 or len(one) > 2)) or repeated >= max(2, 0.4 * len(one))
