import pytest

from cotext_terminology.checking.checker import Checker
from cotext_terminology.service import TerminologySettings


@pytest.fixture(scope="session")
async def checker():
    async with Checker.open(TerminologySettings.load()) as opened:
        yield opened
