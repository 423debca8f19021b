import pytest

from cotext.api.concreteness import TargetItem
from cotext_concreteness.rating.rater import WordRater
from cotext_concreteness.service import ConcretenessSettings


@pytest.fixture(scope="package")
async def rater():
    async with WordRater.open(ConcretenessSettings.load()) as opened:
        yield opened


@pytest.fixture(scope="package")
def rate(rater):
    """Score one lemma in each of several texts."""

    async def scores(lemma, *texts, language="en"):
        targets = [rater.read_target(TargetItem(text, target=lemma), language) for text in texts]
        return [result.score for result in await rater.rate_targets(targets)]

    return scores
