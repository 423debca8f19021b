"""The mentions of topics in a text."""

import asyncio
from collections.abc import Sequence
from itertools import groupby, islice
from operator import itemgetter

from cotext.api.boundary import Mention, Topic
from cotext.api.errors import TooLargeError
from cotext.runtime.threads import off_loop
from cotext_boundary.passages.matching import TopicMatcher
from cotext_boundary.transcript import Excerpt

_MOST_MENTIONS = 100_000


async def find_mentions(sentences: Sequence[Excerpt], topics: Sequence[Topic]) -> dict[int, list[Mention]]:
    """By the index of their sentence, in order."""
    matcher = await asyncio.to_thread(TopicMatcher, topics)
    found = ((index, mention) for index, sentence in enumerate(sentences) for mention in matcher.find(sentence))
    listed = await off_loop(islice(found, _MOST_MENTIONS + 1))
    if len(listed) > _MOST_MENTIONS:
        detail = f"text: it mentions the topics more than {_MOST_MENTIONS:,} times. Send less text, or fewer topics."
        raise TooLargeError(detail, code="too_many_mentions")
    return {index: [mention for _, mention in group] for index, group in groupby(listed, itemgetter(0))}
