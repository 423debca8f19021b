from collections.abc import Iterator

from cotext.api.boundary import Link
from cotext_boundary.coreference.demonstratives import SITUATION
from cotext_boundary.rules.evidence import NO_LINK, cite
from cotext_boundary.syntax import SUBJECTS, ParsedWord, Sentence

_MARKERS_BY_KIND = {
    "additive": "and, or, nor, also, too, furthermore, further, moreover, in addition, additionally, besides, plus, "
    "likewise, similarly, equally, what is more, what 's more, as well, in fact, indeed, again, on top of that, "
    "in the same way",
    "adversative": "but, yet, however, nevertheless, nonetheless, still, instead, rather, though, conversely, "
    "otherwise, on the other hand, on the contrary, in contrast, by contrast, even so, that said, all the same, "
    "despite, in spite of, unfortunately, anyway, alternatively, regardless",
    "causal": "so, because, therefore, thus, hence, consequently, accordingly, as a result, as a consequence, "
    "for this reason, for that reason, that is why, that 's why, this is why, which is why, because of, "
    "as a result of, to this end, to that end, after all",
    "temporal": "then, later, next, afterwards, afterward, subsequently, meanwhile, in the meantime, eventually, "
    "finally, lastly, first, second, secondly, third, thirdly, since then, thereafter, earlier, previously, "
    "at the same time, at that point, by then, until then, soon, after, before, since",
    "exemplification": "for example, for instance, namely, specifically, in particular, to illustrate, notably, "
    "as an example, in other words, that is",
    "summarization": "in conclusion, to conclude, to sum up, in sum, in summary, to summarize, to summarise, "
    "overall, in short, in brief, all in all, on the whole, ultimately, in the end, in closing",
}
_KINDS = {tuple(marker.split()): kind for kind, markers in _MARKERS_BY_KIND.items() for marker in markers.split(", ")}
_LONGEST = max(map(len, _KINDS))

_NEED_BACK_REFERENCE = frozenset({"despite", "in spite of", "because of", "as a result of", "after", "before", "since"})
_BACK_REFERENCES = frozenset({"this", "that", "these", "those", "such", "which"})
# With no comma after them, these are parts of a phrase: "however hard we try", "first responders", "that is good".
_NEED_COMMA = frozenset("first, second, third, further, equally, that is, though, too, as well, rather".split(", "))
_MID_POSITION = frozenset(
    "also therefore thus consequently then later subsequently nevertheless nonetheless instead likewise".split()
)
_FILLERS = frozenset({"well", "now", "oh", "look", "yes", "no", "okay"})
_PAUSES = frozenset({",", ":", ";", "—", "–", "-", "--", ".", "!", "?", ""})


def transition_marker(first: Sentence, second: Sentence) -> Link:
    """Link a sentence to the one before by a marker in linking position: at its start, or set in its main clause."""
    markers = list(_markers(second)) if first.words else []
    if not markers:
        return NO_LINK
    evidence = tuple(cite("second", second, words, kind) for words, kind, _ in markers)
    return Link(True, max(score for *_, score in markers), evidence)


def _markers(sentence: Sentence) -> Iterator[tuple[list[ParsedWord], str, float]]:
    at_start, resume = True, 0
    for word in sentence.spoken:
        if word.index < resume:
            continue
        words = _longest_marker(sentence, word)
        if words and (_opens(words, sentence) if at_start else _is_inserted(words, sentence)):
            yield words, _KINDS[tuple(w.lower for w in words)], 1.0 if at_start else 0.75
            resume = words[-1].index + 1
        elif word.lower not in _FILLERS:
            at_start = False


def _longest_marker(sentence: Sentence, word: ParsedWord) -> list[ParsedWord]:
    words = sentence.words[word.index : word.index + _LONGEST]
    while words and tuple(w.lower for w in words) not in _KINDS:
        words.pop()
    return words


def _opens(words: list[ParsedWord], sentence: Sentence) -> bool:
    marker, last, following = " ".join(word.lower for word in words), words[-1], sentence.after(words[-1])
    if marker in _NEED_BACK_REFERENCE:
        points_at_now = following == "this" and sentence.after(sentence.words[last.index + 1]) in SITUATION
        return following in _BACK_REFERENCES and not points_at_now
    if marker == "because":
        return last.head.is_root  # Otherwise its reason belongs to the main clause of the same sentence.
    if following in _PAUSES or last.pos == "CCONJ":
        return following != "-" or sentence.words[last.index + 1].start > last.end
    if marker in _NEED_COMMA or following in {"of", "to", "than", "far"}:
        return False
    if len(words) > 1:
        return last.pos != "DET" and last.dep not in {"amod", "compound", "predet"}
    return (
        last.pos not in {"ADJ", "NOUN", "PROPN"} and last.head.pos in {"VERB", "AUX"} and not _is_degree(last, sentence)
    )


def _is_degree(word: ParsedWord, sentence: Sentence) -> bool:
    """Tell "so many", "however hard" and "however you vote"."""
    is_graded = word.lower == "so" and sentence.words[word.index + 1].tag in {"JJ", "RB"}
    return (is_graded or word.lower == "however") and not word.head.is_root


def _is_inserted(words: list[ParsedWord], sentence: Sentence) -> bool:
    root, marker = sentence.root, " ".join(word.lower for word in words)
    if root is None or marker in _NEED_BACK_REFERENCE or words[0].pos == "CCONJ":
        return False
    # After a clause of its own sentence, a marker links to that clause: "If it rains, then we stay."
    earlier_verbs = [w for w in sentence.words[: words[0].index] if w.dependents(*SUBJECTS) and w.dep != "relcl"]
    if any(verb is not root for verb in earlier_verbs) or ";" in sentence.text[: words[0].start]:
        return False
    is_set_off = sentence.words[words[0].index - 1].lower == "," and sentence.after(words[-1]) in _PAUSES
    if is_set_off:
        return not earlier_verbs or marker == "however" or root in (words[0].head, words[-1].head)
    is_last = words[-1] is sentence.spoken[-1]
    return (marker in _MID_POSITION and words[0].head is root) or (marker in {"too", "as well"} and is_last)
