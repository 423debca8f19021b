"""What the LanguageTool routes do with a form, before any text is checked."""

from contextlib import nullcontext
from urllib.parse import urlencode

import httpx
import pytest

from cotext.serving.app import App
from cotext_terminology.languagetool.forms import _decoded
from cotext_terminology.languagetool.protocol import answer
from cotext_terminology.languagetool.query import query_of
from cotext_terminology.languagetool.routes import ROUTES
from cotext_terminology.service import TerminologySettings
from cotext_terminology.store.store import TermbaseStore
from tests.cotext.serving.caches import is_cached

FIELDS = {"text": "Der Zorblatt tagt.", "apiKey": "s3cret-key"}


@pytest.fixture
async def http(tmp_path, checker):
    settings = TerminologySettings(
        database_url=f"sqlite:///{tmp_path}/cotext.db", max_characters=1000, languagetool_messages="it"
    )
    app = App(ROUTES, {"store": TermbaseStore.open(settings), "checker": nullcontext(checker)})
    async with (
        app.opened(settings) as asgi,
        httpx.AsyncClient(transport=httpx.ASGITransport(asgi), base_url="http://localhost") as client,
    ):
        yield client


@pytest.mark.parametrize(
    "options", [{"params": FIELDS}, {"data": FIELDS}, {"files": {name: (None, text) for name, text in FIELDS.items()}}]
)
async def test_neither_a_draft_nor_a_key_stays_in_a_cache(http, options):
    assert (await http.post("/v2/check", **options)).status_code == 200
    assert not is_cached("Zorblatt")
    assert not is_cached("s3cret-key")


@pytest.mark.parametrize(
    "options",
    [
        {"content": "text=Stra%DFe"},
        {"files": {"text": (None, "Straße".encode("cp1252"))}},
        {"files": {"text": (None, "Straße", "text/plain; charset=no-such-charset")}},
    ],
)
async def test_a_form_that_is_not_utf8_is_refused(http, options):
    response = await http.post("/v2/check", **options)
    assert (response.status_code, "UTF-8" in response.text) == (400, True)


@pytest.mark.parametrize(("asked", "limit"), [("", "1.000"), ("*", "1.000"), ("fr", "1.000"), ("en,*", "1,000")])
async def test_messages_are_in_the_servers_language_unless_the_editor_asks_for_another(http, asked, limit):
    response = await http.post("/v2/check", data={"text": "a" * 2000}, headers={"accept-language": asked})
    assert limit in response.text


async def test_a_form_that_a_program_escapes_only_in_part_is_still_decoded(http):
    response = await http.post("/v2/check", content="text=F%C3%BCr den Gemeindevorstand&level=picky&language=de")
    assert response.json()["matches"][0]["sentence"] == "Für den Gemeindevorstand"


@pytest.mark.parametrize(
    ("tag", "code"),
    [
        ("auto", "de"),
        ("DE_at", "de-AT"),
        ("de-LU", "de"),
        ("de-DE-x-simple-language", "de-DE"),
        ("de-CH-1996", "de-CH"),
        ("it-IT", "it"),
        ("en-us", "en-US"),
    ],
)
def test_a_language_tag_gives_the_nearest_one_offered(tag, code):
    assert answer(query_of({"text": "a", "language": tag}).language, [])["language"]["code"] == code


def test_no_escape_of_a_long_form_is_cut_in_two():
    fields = {"text": "aä€ &" * 50_000, "language": ""}
    assert _decoded(urlencode(fields).encode()) == fields
