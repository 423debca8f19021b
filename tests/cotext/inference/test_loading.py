import asyncio
import shutil

import pytest

from cotext.api.errors import SetupError, UnavailableError
from cotext.inference.encoder import Encoder
from cotext.inference.loading import Loadable, ModelLoader
from cotext.inference.store import ModelSpec, ModelStore
from cotext.runtime.health import liveness_checks, readiness
from cotext.settings import Settings

SPEC = ModelSpec("sentence-transformers/all-MiniLM-L6-v2", "vectors")


async def test_a_lazy_model_is_loaded_once_at_first_use_and_closed_with_its_loader():
    before = len(liveness_checks)
    async with ModelLoader(Settings()) as models:
        encoder = models.lazy(Encoder, SPEC)
        assert len(liveness_checks) == before
        one, other = await asyncio.gather(encoder(), encoder())
        assert one is other
        assert (await one.embed(["Rain."])).shape == (1, 384)
        assert one.info in readiness.models
        assert len(liveness_checks) == before + 1
    assert len(liveness_checks) == before


async def test_a_request_that_ends_early_leaves_the_load_to_the_others():
    async with ModelLoader(Settings()) as models:
        leaving, staying = (asyncio.create_task(models.load(Encoder, SPEC)) for _ in range(2))
        await asyncio.sleep(0)
        leaving.cancel()
        assert (await (await staying).embed(["Rain."])).shape == (1, 384)


async def test_a_lazy_model_that_was_never_built_is_reported_at_once(tmp_path):
    async with ModelLoader(Settings(models_dir=tmp_path)) as models:
        with pytest.raises(SetupError, match=r"is missing\. Run: cotext models build"):
            models.lazy(Encoder, SPEC)


async def test_a_damaged_lazy_model_is_unavailable_until_it_is_built_again(tmp_path):
    (tmp_path / SPEC.key).mkdir()
    async with ModelLoader(Settings(models_dir=tmp_path)) as models:
        encoder = models.lazy(Encoder, SPEC)
        with pytest.raises(UnavailableError, match="is damaged") as raised:
            await encoder()
        assert str(tmp_path) not in raised.value.detail
        shutil.copytree(ModelStore(Settings().models_dir).path(SPEC), tmp_path / SPEC.key, dirs_exist_ok=True)
        assert (await encoder()).info.names == (SPEC.source,)


async def test_a_start_that_fails_closes_the_models_that_it_had_loaded():
    class Mismatched(Loadable):
        @classmethod
        async def load(cls, models, settings):
            await models.load(Encoder, SPEC)
            raise SetupError("The head was fitted on another encoder.")

    before = len(liveness_checks)
    with pytest.raises(SetupError, match="another encoder"):
        async with Mismatched.open(Settings()):
            pass
    assert len(liveness_checks) == before
