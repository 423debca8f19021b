import re

from cotext.api.boundary import Evidence, Link
from cotext_boundary.rules.evidence import cite
from cotext_boundary.syntax import ParsedWord, Sentence

# These name nothing in particular.
_EMPTY_NOUNS = frozenset(
    "thing way lot kind sort one bit fact course time today tonight year day % percent mr. mrs. ms. example".split()
)
_DERIVATION = re.compile(r"(?:ization|ation|ment|ance|ence|ion|ing|ure|ize|ate|ical|ic|al|er|e|y)$")
_SHORTEST_STEM = 4
_NEAR_IN_MEANING = 0.7


def semantic_chain(first: Sentence, second: Sentence) -> Link:
    """Link sentences that name the same thing: by one noun, by words of one stem, or by nouns near in meaning."""
    earlier = _content_words(first)
    relations = [_strongest_tie(word, earlier) for word in _content_words(second)] if earlier else []
    evidence: list[Evidence] = []
    for _, role, one, other in relations:
        if role:
            evidence += [cite("first", first, [one], role), cite("second", second, [other], role)]
    return Link(
        bool(evidence), max((relation[0] for relation in relations), default=0.0), tuple(dict.fromkeys(evidence))
    )


def _content_words(sentence: Sentence) -> list[ParsedWord]:
    words = (word for word in sentence.spoken if word.is_noun or word.pos == "VERB")
    return list({(word.lemma, word.is_noun): word for word in words if word.lemma not in _EMPTY_NOUNS}.values())


def _strongest_tie(word: ParsedWord, earlier: list[ParsedWord]) -> tuple[float, str, ParsedWord, ParsedWord]:
    return max(((*_relation(other, word), other, word) for other in earlier), key=lambda relation: relation[0])


def _relation(one: ParsedWord, other: ParsedWord) -> tuple[float, str]:
    """Give the strength of a tie, and its name if it is strong enough to link."""
    if not (one.is_noun or other.is_noun):
        return 0.0, ""
    if one.is_noun and other.is_noun and one.lemma.removesuffix("s") == other.lemma.removesuffix("s"):
        return 1.0, "same noun"
    if one.lemma[:_SHORTEST_STEM] == other.lemma[:_SHORTEST_STEM] and _share_stem(one, other):
        return 0.9, "same stem"
    # Names of one sort (two cities, two people) have near vectors, and still name different things.
    nearness = max(0.0, one.similarity(other)) if one.pos == other.pos == "NOUN" else 0.0
    return 0.8 * min(nearness, 1.0), "related noun" if nearness >= _NEAR_IN_MEANING else ""


def _share_stem(one: ParsedWord, other: ParsedWord) -> bool:
    # Vectors tell "invest" and "investment" from "depart" and "department".
    return bool(_stems(one) & _stems(other)) and one.similarity(other) > 0.4


def _stems(word: ParsedWord) -> set[str]:
    stem = _DERIVATION.sub("", word.lemma)
    forms = {word.lemma, stem, re.sub("s$", "d", stem)}  # The last takes "decision" to "decide".
    return {form for form in forms if len(form) >= _SHORTEST_STEM}
