from difflib import SequenceMatcher
from itertools import dropwhile, takewhile

from cotext.api.boundary import Link
from cotext_boundary.rules.evidence import NO_LINK, cite
from cotext_boundary.syntax import ParsedWord, Sentence

_SIMILAR = 0.85
_FEWEST_PARTS = 4
_LONGEST_OUTLINE = 40


def parallelism(first: Sentence, second: Sentence) -> Link:
    """Link sentences that are built alike: they open or close with the same words, or have the same outline."""
    one, other = _without_conjunction(first), _without_conjunction(second)
    if not one or not other:
        return NO_LINK

    def link(score: float, role: str, words: list[ParsedWord], other_words: list[ParsedWord]) -> Link:
        return Link(True, score, (cite("first", first, words, role), cite("second", second, other_words, role)))

    opening = _shared_start(one, other)
    if opening >= 2 and not _is_bare_subject(one[:opening]):
        return link(min(1.0, 0.7 + 0.075 * opening), "same opening", one[:opening], other[:opening])
    if (closing := _shared_start(one[::-1], other[::-1])) >= 3:
        return link(min(1.0, 0.6 + 0.075 * closing), "same ending", one[-closing:], other[-closing:])
    outline, other_outline = _outline(one), _outline(other)
    similarity = SequenceMatcher(None, outline, other_outline, autojunk=False).ratio()
    if _same_frame(one, other) or (similarity >= _SIMILAR and min(len(outline), len(other_outline)) >= _FEWEST_PARTS):
        return link(max(similarity, _SIMILAR), "same structure", one, other)
    return Link(False, similarity * _SIMILAR)


def _without_conjunction(sentence: Sentence) -> list[ParsedWord]:
    words = sentence.spoken
    return words[1:] if words and words[0].pos == "CCONJ" else words


def _is_bare_subject(words: list[ParsedWord]) -> bool:
    """Tell a repeated topic ("The United States", "It is") from a repeated construction ("We will", "Let us")."""
    rest = list(dropwhile(lambda word: word.pos in {"DET", "ADJ", "NOUN", "PROPN", "PRON"}, words))
    return len(rest) < 2 and all(word.lemma == "be" or word.pos == "ADP" for word in rest)


def _shared_start(one: list[ParsedWord], other: list[ParsedWord]) -> int:
    return len(list(takewhile(lambda pair: pair[0].lower == pair[1].lower, zip(one, other, strict=False))))


def _outline(words: list[ParsedWord]) -> list[tuple[str, str]]:
    """The top three levels of the parse, as each word's relation and the relation of its head."""
    upper = (word for word in words if word.head.head.is_root and word.dep not in {"det", "poss", "compound"})
    return [(word.dep, word.head.dep) for word in upper][:_LONGEST_OUTLINE]


def _same_frame(one: list[ParsedWord], other: list[ParsedWord]) -> bool:
    """Short sentences are parallel word by word: "I came. I saw.", "To err is human. To forgive is divine."."""
    if len(one) != len(other) or len(one) < 2:
        return False
    repeated = sum(word.lower == counterpart.lower for word, counterpart in zip(one, other, strict=True))
    same_tags = sum(word.tag == counterpart.tag for word, counterpart in zip(one, other, strict=True))
    return (same_tags == len(one) and (repeated > 0 or len(one) > 2)) or repeated >= max(2, 0.4 * len(one))
