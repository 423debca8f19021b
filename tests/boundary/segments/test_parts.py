"""The commands' parts, against a splitter that takes little at a time."""

import asyncio
import re
import textwrap

import pytest

from cotext.api.boundary import PASSAGES, PassagesRequest, SegmentsRequest, Topic
from cotext.api.errors import TooLargeError
from cotext_boundary.commands.long_passages import passages_in_parts
from cotext_boundary.commands.long_segments import segments_in_parts
from cotext_boundary.passages.finder import PassageFinder
from tests.boundary.texts import BREAD, PLANETS, SENTENCES, TAXES, captions, contents

CODE = "```\n" + "# Not a heading\n\nrun()\n\n" * 12 + "```\n\n"
BOOK = "# Book\n\n" + "".join(
    f"## Chapter {n}\n\n{' '.join(BREAD)}\n\n{CODE}### End\n\n{TAXES[0]}\n\n" for n in range(12)
)


class SmallServer:
    def __init__(self, splitter):
        self.splitter, self.loop, self.answered = splitter, asyncio.get_running_loop(), 0

    def call(self, endpoint, request):
        if len(request.text) > 4000:
            raise TooLargeError("A request may have 4,000 characters.")
        self.answered += 1
        return asyncio.run_coroutine_threadsafe(self.answer(endpoint, request), self.loop).result()

    async def answer(self, endpoint, request):
        if endpoint is not PASSAGES:
            return await self.splitter.segments(request)
        detector = self.splitter.detector
        return PASSAGES.response(await PassageFinder(detector).answer(request), detector.info)


async def in_parts(send, splitter, request):
    server = SmallServer(splitter)
    response = await asyncio.to_thread(send, server, request, lambda done, total: None)
    assert server.answered > 1
    return response


async def test_a_book_has_the_same_segments_in_parts_as_whole(splitter):
    request = SegmentsRequest(BOOK, min_sentences=2, max_chars=900, overlap_chars=60)
    parts, whole = await in_parts(segments_in_parts, splitter, request), await splitter.segments(request)
    assert (parts.sentences, parts.format) == (whole.sentences, "markdown")

    def at_headings(response):
        return [(s.start, s.first_sentence, s.headings) for s in response.segments if BOOK[s.start] == "#"]

    assert at_headings(parts) == at_headings(whole)
    assert all(segment.start - 60 <= segment.context_start >= segment.end - 900 for segment in parts.segments)


async def test_a_parts_end_is_no_boundary(splitter):
    text = f"{PLANETS[0]} " * 150
    response = await in_parts(segments_in_parts, splitter, SegmentsRequest(text, min_chars=len(text)))
    assert (contents(text, response.segments), len(response.sentences)) == ([text], 150)


async def test_captions_are_sent_in_whole_cues(splitter):
    text = captions(textwrap.wrap(" ".join(SENTENCES * 4), 40))
    parts = contents(text, (await in_parts(segments_in_parts, splitter, SegmentsRequest(text, max_chars=400))).segments)
    assert "".join(parts) == text
    assert all(re.match(r"\d+\n00:", part) and len(part) <= 400 for part in parts[1:])


async def test_each_mention_is_in_one_passage(splitter):
    text = (f"{' '.join(BREAD)} {TAXES[0]}" + " " * 900) * 5
    request = PassagesRequest(text, [Topic("tax")], max_sentences=1, explain=False)
    passages = (await in_parts(passages_in_parts, splitter, request)).passages
    assert [each.match.start for each in passages] == [match.start() for match in re.finditer("tax", text)]


async def test_a_maximum_above_what_the_server_takes_is_refused(splitter):
    text = f"{PLANETS[0]} " * 150
    with pytest.raises(TooLargeError, match="Lower the upper limits"):
        await in_parts(segments_in_parts, splitter, SegmentsRequest(text, min_chars=6000, max_chars=7000))
