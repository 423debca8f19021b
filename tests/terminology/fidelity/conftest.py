import pytest

from cotext_terminology.checking.segments import SegmentCheck
from cotext_terminology.evaluation.systems import index_of


@pytest.fixture(scope="session")
def faults(checker):
    """With no terms, so that every finding is about what the translation says."""
    index = index_of([])

    async def findings(source, text):
        check = SegmentCheck(text, source)
        await checker.check(index, [check])
        return check.findings

    return findings


@pytest.fixture(scope="session")
def outline(faults):
    async def lines(source, text):
        found = await faults(source, text)
        return [(each.verdict, each.severity, each.source_span and each.source_span.text, each.text) for each in found]

    return lines
