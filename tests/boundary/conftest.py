import pytest

from cotext_boundary.detector import Detector
from cotext_boundary.segments.splitter import Splitter
from cotext_boundary.segments.tokenizer import Tokenizer
from cotext_boundary.service import BoundarySettings
from cotext_boundary.transcript import Excerpt


@pytest.fixture(scope="session")
async def detector():
    async with Detector.open(BoundarySettings()) as opened:
        yield opened


@pytest.fixture(scope="session")
async def splitter(detector):
    async with Tokenizer.open(BoundarySettings()) as tokenizer:
        yield Splitter(detector, tokenizer)


@pytest.fixture
def parsed(detector):
    async def parse(first, second):
        sentences = await detector.analyser.parse([first, second])
        return sentences[first], sentences[second]

    return parse


@pytest.fixture
def judged(detector):
    async def judge(first, second, decision="learned"):
        [judgement] = await detector.judge([Excerpt.of_pair(first, second)], decision)
        return judgement

    return judge
