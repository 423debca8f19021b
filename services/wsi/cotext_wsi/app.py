from msgspec.structs import astuple

from cotext.api import wsi as api
from cotext.runtime.stopping import in_thread
from cotext.serving.app import App, serves
from cotext_wsi.samples import with_sample
from cotext_wsi.search.routes import router
from cotext_wsi.senses import induction
from cotext_wsi.senses.scoring import score_answers
from cotext_wsi.service import WsiSettings
from cotext_wsi.uses.encoders import Encoders


@with_sample("induce")
@serves(api.INDUCE, "Group the instances of a word by sense")
async def induce(data: api.InduceRequest, encoders: Encoders) -> api.InduceResponse:
    return await induction.induce(data, encoders)


@with_sample("assign")
@serves(api.ASSIGN, "Label new instances with the senses of an inventory")
async def assign(data: api.AssignRequest, encoders: Encoders) -> api.AssignResponse:
    return await induction.assign(data, encoders)


@serves(api.EVALUATE, "Score senses against a gold standard, as CLP-2010 does")
async def evaluate(data: api.EvaluateRequest) -> api.EvaluateResponse:
    return api.EvaluateResponse(*astuple(await in_thread(score_answers, data.gold, data.system)))


def create_app(settings: WsiSettings) -> App:
    return App([induce, assign, evaluate, router(settings)], {"encoders": Encoders.open(settings)})
