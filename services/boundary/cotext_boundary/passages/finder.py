"""From a text and its topics to passages."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from itertools import groupby, islice
from operator import itemgetter

from cotext.api.boundary import Judgement, Mention, Passage, PassageSentence, Topic
from cotext.api.envelope import Span
from cotext.api.errors import TooLargeError
from cotext.runtime.threads import off_loop
from cotext_boundary.passages.extension import Extension
from cotext_boundary.passages.matching import TopicMatcher
from cotext_boundary.transcript import Excerpt

JudgePairs = Callable[[Sequence[tuple[Excerpt, Excerpt]]], Awaitable[list[Judgement]]]

_MOST_MENTIONS = 100_000


async def find_passages(
    sentences: list[Excerpt], topics: Sequence[Topic], longest: int, judge: JudgePairs
) -> list[Passage]:
    matcher = await asyncio.to_thread(TopicMatcher, topics)
    mentions = await _mentions(matcher, sentences)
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


async def _mentions(matcher: TopicMatcher, sentences: list[Excerpt]) -> dict[int, list[Mention]]:
    found = ((index, mention) for index, sentence in enumerate(sentences) for mention in matcher.find(sentence))
    listed = await off_loop(islice(found, _MOST_MENTIONS + 1))
    if len(listed) > _MOST_MENTIONS:
        detail = f"text: it mentions the topics more than {_MOST_MENTIONS:,} times. Send less text, or fewer topics."
        raise TooLargeError(detail, code="too_many_mentions")
    return {index: [mention for _, mention in group] for index, group in groupby(listed, itemgetter(0))}


def _changes_speaker(first: Excerpt, second: Excerpt) -> bool:
    return first.transcript.turn_between(first.end, second.start) is not None


def _main_mention(mentions: list[Mention]) -> Mention:
    """The first mention of the topic that is named most often."""
    counts = Counter(mention.topic for mention in mentions)
    return max(mentions, key=lambda mention: counts[mention.topic])


def _with_role(sentence: Excerpt, main: Mention, is_inside: bool) -> PassageSentence:
    is_root = sentence.start <= main.start < sentence.end
    return PassageSentence(sentence.start, sentence.end, "root" if is_root else "inside" if is_inside else "outside")
