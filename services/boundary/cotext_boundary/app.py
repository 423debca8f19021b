from litestar import post
from litestar.status_codes import HTTP_200_OK

from cotext.api.boundary import NEXT_SENTENCE, NextSentenceRequest, NextSentenceResponse, Pair
from cotext.serving.app import App
from cotext.serving.items import answer_each
from cotext_boundary.next_sentence import NextSentenceModel, PairTokens
from cotext_boundary.service import BoundarySettings


@post(NEXT_SENTENCE.path, status_code=HTTP_200_OK, summary="BERT's next-sentence prediction")
async def next_sentence(data: NextSentenceRequest, nsp: NextSentenceModel) -> NextSentenceResponse:
    def read(pair: Pair) -> PairTokens:
        return nsp.read(pair.first, pair.second)

    return NextSentenceResponse(await answer_each(data, read, nsp.predict), nsp.info)


def create_app(settings: BoundarySettings) -> App:
    return App([next_sentence], {"nsp": NextSentenceModel(settings.nsp_spec, settings)})
