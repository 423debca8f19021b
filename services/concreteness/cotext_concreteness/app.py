from functools import partial

from cotext.api import concreteness as api
from cotext.api.envelope import Failure
from cotext.runtime.threads import off_loop
from cotext.serving.app import App, serves
from cotext.serving.items import answer_each
from cotext_concreteness.rating.rater import Reading, Target, WordRater
from cotext_concreteness.service import ConcretenessSettings
from cotext_concreteness.words.languages import TextLanguages


@serves(api.TARGETS, "Rate the concreteness of one word in each text")
async def targets(data: api.TargetsRequest, rater: WordRater) -> api.TargetsResponse:
    sent = (item.text for item in data.items if not isinstance(item, Failure))
    languages = TextLanguages(rater.languages, data.language, sent)

    def read(item: api.TargetItem) -> Target:
        return rater.read_target(item, languages.require(item.text))

    return api.TargetsResponse(await answer_each(data, read, rater.rate_targets), rater.info, languages.named)


@serves(api.TEXTS, "Rate the concreteness of every content word")
async def texts(data: api.TextsRequest, rater: WordRater) -> api.TextsResponse:
    sent = (text for text in data.texts if isinstance(text, str))
    languages = TextLanguages(rater.text_languages, data.language, sent)

    def read(text: str) -> Reading:
        return rater.read_text(text, languages.of(text))

    return api.TextsResponse(await answer_each(data, read, rater.rate_texts), rater.info, languages.named)


@serves(api.WORDS, "Rate the concreteness of each word alone, and mark non-words")
async def words(data: api.WordsRequest, rater: WordRater) -> api.WordsResponse:
    sent = [word for word in data.words if isinstance(word, str)]
    [language] = await off_loop(map(rater.languages.of_list, [sent], [data.language]))
    read = partial(rater.read_word, language=language)
    return api.WordsResponse(await answer_each(data, read, rater.rate_words), rater.info, language)


def create_app(settings: ConcretenessSettings) -> App:
    return App([targets, texts, words], {"rater": WordRater.open(settings)})
