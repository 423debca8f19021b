from functools import partial

from litestar import post
from litestar.status_codes import HTTP_200_OK

from cotext.api.concreteness import TARGETS, TEXTS, TargetsRequest, TargetsResponse, TextsRequest, TextsResponse
from cotext.serving.app import App
from cotext.serving.items import answer_each
from cotext_concreteness.rating.rater import WordRater
from cotext_concreteness.service import ConcretenessSettings


@post(TARGETS.path, status_code=HTTP_200_OK, summary="Rate the concreteness of one word in each text")
async def targets(data: TargetsRequest, rater: WordRater) -> TargetsResponse:
    language = rater.language_of_targets(data.language)
    read, rate = partial(rater.read_target, language=language), partial(rater.rate_targets, language=language)
    return TargetsResponse(await answer_each(data, read, rate), rater.info)


@post(TEXTS.path, status_code=HTTP_200_OK, summary="Rate the concreteness of every content word")
async def texts(data: TextsRequest, rater: WordRater) -> TextsResponse:
    language = rater.language_of_texts(data.language)
    read, rate = partial(rater.read_text, language=language), partial(rater.rate_texts, language=language)
    return TextsResponse(await answer_each(data, read, rate), rater.info)


def create_app(settings: ConcretenessSettings) -> App:
    return App([targets, texts], {"rater": WordRater.open(settings)})
