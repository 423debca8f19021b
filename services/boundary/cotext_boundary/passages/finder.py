"""From a text and its topics to passages."""

from collections import Counter
from collections.abc import Awaitable, Callable, Sequence

from cotext.api.boundary import Judgement, Mention, Passage, PassageSentence, Topic
from cotext.api.envelope import Span
from cotext.runtime.threads import off_loop
from cotext_boundary.analysis import Analyser
from cotext_boundary.passages.extension import Extension
from cotext_boundary.passages.mentions import find_mentions
from cotext_boundary.transcript import Excerpt

JudgePairs = Callable[[Sequence[tuple[Excerpt, Excerpt]]], Awaitable[list[Judgement]]]


async def find_passages(
    sentences: list[Excerpt], topics: Sequence[Topic], longest: int, judge: JudgePairs, analyser: Analyser
) -> list[Passage]:
    mentions = await find_mentions(sentences, topics, analyser)
    turns = {gap for gap in range(1, len(sentences)) if _changes_speaker(sentences[gap - 1], sentences[gap])}
    extension = Extension(
        len(sentences), turns, longest, lambda gaps: judge([(sentences[g - 1], sentences[g]) for g in gaps])
    )
    ranges = await extension.passages(list(mentions))

    def passage(inside: range) -> Passage:
        found = [mention for index in inside for mention in mentions.get(index, ())]
        main = _main_mention(found)
        shown = range(max(0, inside.start - 1), min(len(sentences), inside.stop + 1))
        listed = [_with_role(sentences[index], main, index in inside) for index in shown]
        return Passage(
            main.topic, Span(main.start, main.end), found, listed, [extension.links[gap] for gap in shown[1:]]
        )

    return await off_loop(map(passage, ranges))


def _changes_speaker(first: Excerpt, second: Excerpt) -> bool:
    return first.transcript.turn_between(first.end, second.start) is not None


def _main_mention(mentions: list[Mention]) -> Mention:
    """The first mention of the topic that is named most often."""
    counts = Counter(mention.topic for mention in mentions)
    return max(mentions, key=lambda mention: counts[mention.topic])


def _with_role(sentence: Excerpt, main: Mention, is_inside: bool) -> PassageSentence:
    is_root = sentence.start <= main.start < sentence.end
    return PassageSentence(sentence.start, sentence.end, "root" if is_root else "inside" if is_inside else "outside")
