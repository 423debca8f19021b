import asyncio

from litestar import post
from litestar.status_codes import HTTP_200_OK
from msgspec.structs import astuple

from cotext.api import wsi as api
from cotext.serving.app import App
from cotext_wsi.senses import induction
from cotext_wsi.senses.scoring import score_answers
from cotext_wsi.service import WsiSettings
from cotext_wsi.uses.encoders import Encoders


@post(api.INDUCE.path, status_code=HTTP_200_OK, summary="Group the instances of a word by sense")
async def induce(data: api.InduceRequest, encoders: Encoders) -> api.InduceResponse:
    return await induction.induce(data, encoders)


@post(api.ASSIGN.path, status_code=HTTP_200_OK, summary="Label new instances with the senses of an inventory")
async def assign(data: api.AssignRequest, encoders: Encoders) -> api.AssignResponse:
    return await induction.assign(data, encoders)


@post(api.EVALUATE.path, status_code=HTTP_200_OK, summary="Score senses against a gold standard, as CLP-2010 does")
async def evaluate(data: api.EvaluateRequest) -> api.EvaluateResponse:
    return api.EvaluateResponse(*astuple(await asyncio.to_thread(score_answers, data.gold, data.system)))


def create_app(settings: WsiSettings) -> App:
    return App([induce, assign, evaluate], {"encoders": Encoders.open(settings)})
