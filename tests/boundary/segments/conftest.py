import pytest

from cotext.api.boundary import SegmentsRequest
from tests.boundary.texts import contents


@pytest.fixture(scope="session")
def cut(splitter):
    async def segments(text, **options):
        return contents(text, (await splitter.segments(SegmentsRequest(text, **options))).segments)

    return segments
