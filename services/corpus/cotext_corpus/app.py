from contextlib import nullcontext
from functools import partial
from typing import Annotated, Any

import msgspec
from litestar import Request
from litestar.di import NamedDependency
from litestar.params import FromQuery, QueryParameter
from msgspec.structs import asdict

from cotext.api import corpus as api
from cotext.api.errors import InvalidInputError
from cotext.chat import Chat
from cotext.files.inputs import InputFile
from cotext.runtime.stopping import in_thread
from cotext.serving.app import App, Resources, serves
from cotext.serving.file_reader import Encoding, FileReader, reads_file
from cotext.serving.items import answer_each, prepare_each
from cotext_corpus.formats.rating_sheets import read_ratings
from cotext_corpus.formats.texts import read_texts
from cotext_corpus.generation.generator import Generator
from cotext_corpus.keywords import filter_and_choose, require_range
from cotext_corpus.models import CorpusModels
from cotext_corpus.service import CorpusSettings
from cotext_corpus.statistics.bias import measure_bias
from cotext_corpus.statistics.ratings import normalise, share_item_names
from cotext_corpus.statistics.sampling import sample_size

Files = NamedDependency[FileReader]
Names = Annotated[str, QueryParameter(description="Columns or rows, with commas between: Max, column 3, line 9")]

_SAMPLE_SHEET = "item,Ana,Luis,mean\n1,2,10,6\n2,6,90,48\n3,5,40,22.5\nTotal,13,140,\n"
_SAMPLE_CORPUS = "sentence,keywords,context\nElla compró un libro.,compró libro,No tenía nada que leer.\n"


@serves(api.KEYWORDS, "Filter Spanish sentences by length, and draw keywords")
async def keywords(data: api.KeywordsRequest, models: CorpusModels) -> api.KeywordsResponse:
    require_range(data.min_words, data.max_words)
    results = await prepare_each(data, partial(filter_and_choose, request=data, tagger=models.tagger))
    return api.KeywordsResponse(results, models.tagger.info)


@serves(api.CHECK, "Clean generated contexts, and report their problems")
async def check(data: api.CheckRequest, models: CorpusModels) -> api.CheckResponse:
    checker = await models.checker(data.max_words)
    return api.CheckResponse(await answer_each(data, checker.prepare, checker.check), checker.info)


@serves(api.GENERATE, "Have the chat model write a context for each sentence")
async def generate(data: api.GenerateRequest, chat: Chat, models: CorpusModels) -> api.GenerateResponse:
    chat.require()
    checker = await models.checker(data.max_words)
    return await Generator(data, chat, models.tagger, checker).generate()


@serves(api.BIAS, "Measure the gender bias of a corpus, as GenBit does")
async def bias(data: api.BiasRequest) -> api.BiasResponse:
    return await in_thread(measure_bias, data)


@serves(api.RATINGS, "Bring raters' magnitude estimates to one scale")
async def ratings(data: api.RatingsRequest) -> api.RatingsResponse:
    share_item_names(data.ratings)  # Before it waits for its turn.
    return await in_thread(normalise, data.ratings)


@reads_file(api.RATING_SHEET, "Read a sheet of ratings, and analyse it as `ratings` does", _SAMPLE_SHEET)
async def rating_sheet(
    request: Request[Any, Any, Any],
    files: Files,
    raters_in: FromQuery[api.RatersIn | None] = None,
    header: FromQuery[api.HasHeader | None] = None,
    keep: Names = "",
    leave_out: Names = "",
    encoding: Encoding = None,
) -> api.RatingSheetResponse:
    """The file is CSV, TSV, xlsx or JSON. The options answer an error with the code `ambiguous_sheet`."""
    options = api.SheetOptions(raters_in, header, keep.split(","), leave_out.split(","))
    return await files.read(request, encoding, partial(_analysed, options=options))


def _analysed(file: InputFile, options: api.SheetOptions) -> api.RatingSheetResponse:
    scores, reading = read_ratings(file, options)
    try:
        checked = msgspec.convert({"ratings": scores}, api.RatingsRequest)
    except msgspec.ValidationError as error:
        raise InvalidInputError(f"{file.name} has too many raters, or too large a score: {error}.") from None
    return api.RatingSheetResponse(**asdict(normalise(checked.ratings)), reading=reading)


@reads_file(api.TEXTS, "Give the texts of a corpus, a Tatoeba export or a list of sentences", _SAMPLE_CORPUS)
async def texts(
    request: Request[Any, Any, Any], files: Files, part: FromQuery[api.TextsPart] = "all", encoding: Encoding = None
) -> api.TextsResponse:
    """The texts are for `bias`. With `part=sentence`, they have no contexts, and are for `keywords` and `generate`."""
    return await files.read(request, encoding, partial(read_texts, part=part))


@serves(api.SAMPLE_SIZE, "Say how many rows a review must sample")
async def sample(data: api.SampleSizeRequest) -> api.SampleSizeResponse:
    return sample_size(data)


def create_app(settings: CorpusSettings) -> App:
    resources: Resources = {"models": CorpusModels.open(settings), "chat": Chat(settings)}
    routes = [keywords, check, generate, bias, ratings, rating_sheet, texts, sample]
    return App(routes, {**resources, "files": nullcontext(FileReader(settings))})
