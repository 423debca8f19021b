from functools import partial

from cotext.api import concreteness as api
from cotext.serving.app import App, serves
from cotext.serving.items import answer_each
from cotext_concreteness.rating.rater import WordRater
from cotext_concreteness.service import ConcretenessSettings


@serves(api.TARGETS, "Rate the concreteness of one word in each text")
async def targets(data: api.TargetsRequest, rater: WordRater) -> api.TargetsResponse:
    language = rater.language_of_targets(data.language)
    read, rate = partial(rater.read_target, language=language), partial(rater.rate_targets, language=language)
    return api.TargetsResponse(await answer_each(data, read, rate), rater.info)


@serves(api.TEXTS, "Rate the concreteness of every content word")
async def texts(data: api.TextsRequest, rater: WordRater) -> api.TextsResponse:
    language = rater.language_of_texts(data.language)
    read, rate = partial(rater.read_text, language=language), partial(rater.rate_texts, language=language)
    return api.TextsResponse(await answer_each(data, read, rate), rater.info)


def create_app(settings: ConcretenessSettings) -> App:
    return App([targets, texts], {"rater": WordRater.open(settings)})
