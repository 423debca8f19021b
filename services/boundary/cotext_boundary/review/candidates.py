"""From the passages found in a document to the candidates that reviewers get."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from cotext.api.boundary import Mention, Passage
from cotext.api.envelope import Span
from cotext.api.review import Split
from cotext_boundary.review.fields import id_of, one_line, words_of


@dataclass(frozen=True)
class ReviewDocument:
    """A document cut into sentences. `topics_digest` stands for the topics last searched for: none, until stored."""

    id: str
    title: str
    source: str | None
    split: Split | None
    text: str
    sentences: Sequence[Span]
    topics_digest: str = ""


@dataclass(frozen=True, slots=True)
class Root:
    """A sentence that names a topic. `match` counts in the sentence as reviewers see it."""

    id: str
    number: int
    topic: str
    match: Span


@dataclass(frozen=True, slots=True)
class CandidatePassage:
    """A passage with an outside sentence at both ends, and the sentences that could be its root, the best first."""

    first: int
    last: int
    roots: Sequence[Root]

    def beside(self, taken: set[int]) -> "CandidatePassage | None":
        """The part that is left beside the sentences of earlier passages, if it still has a root."""
        root = next((root for root in self.roots if root.number not in taken), None)
        if root is None:
            return None
        first = max((n + 1 for n in range(self.first, root.number) if n in taken), default=self.first)
        last = min((n - 1 for n in range(root.number, self.last + 1) if n in taken), default=self.last)
        return CandidatePassage(first, last, [root])


def candidates_of(text: str, sentences: Sequence[Span], passages: Iterable[Passage]) -> list[CandidatePassage]:
    """A text's first and last sentence can only be outside, so a mention in them makes no candidate."""
    starts = [sentence.start for sentence in sentences]

    def number_at(offset: int) -> int:
        return bisect_right(starts, offset) - 1

    def root_at(number: int, mention: Mention) -> Root:
        # The id leaves the document out, so that a passage is known again in a corrected copy of it.
        around = text[sentences[number - 1].start : sentences[number + 1].end]
        end = len(one_line(text[starts[number] : mention.end]))
        match = Span(end - len(one_line(text[mention.start : mention.end])), end)
        return Root(id_of(words_of(around)), number, mention.topic, match)

    candidates = []
    for passage in passages:
        inside = [number_at(sentence.start) for sentence in passage.sentences if sentence.role != "outside"]
        first, last = max(inside[0], 1), min(inside[-1], len(sentences) - 2)
        best: dict[int, Mention] = {}
        for mention in sorted(passage.mentions, key=lambda mention: mention.topic != passage.topic):
            best.setdefault(number_at(mention.start), mention)
        if roots := [root_at(number, mention) for number, mention in best.items() if first <= number <= last]:
            candidates.append(CandidatePassage(first, last, roots))
    return candidates
