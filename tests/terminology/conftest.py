import pytest

from cotext.api.terminology import Segment
from cotext_terminology.checking.checker import Checker
from cotext_terminology.checking.segments import segment_check
from cotext_terminology.service import TerminologySettings
from tests.terminology.glossary import TERMBASE


@pytest.fixture(scope="session")
async def checker():
    async with Checker.open(TerminologySettings.load()) as opened:
        yield opened


@pytest.fixture(scope="session")
def check(checker):
    async def findings(text, source=None, concepts=None, domain=None, termbase=TERMBASE):
        index = await checker.index(termbase)
        checked = segment_check(Segment(text, source, concepts=concepts), index)
        await checker.check(index, [checked], domain)
        return checked.findings

    return findings
