import pytest

from cotext_terminology.checker import Checker
from cotext_terminology.settings import TerminologySettings


@pytest.fixture(scope="session")
async def checker():
    async with Checker.open(TerminologySettings.load()) as opened:
        yield opened
