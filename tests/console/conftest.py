"""One server and one browser for all of the console's tests."""

import os
import shutil
from uuid import uuid4

import httpx
import pytest

from cotext.api.termbases import TERMBASES_PATH
from tests.console.browsing import chromium, opened, visit
from tests.servers import started, wait_for

OWN_TERMBASE = """concept,language,term,system,status,context,domain,Quelle
a/../1,it,giunta comunale,,,La giunta comunale decide.,labour law|Arbeitsrecht|diritto del lavoro,
a/../1,de,Gemeindeausschuss,ST,Südtirol genormt,,,Regionalgesetz
a/../1,de,Gemeindevorstand,AT,,,,
a/../1,en,municipal executive,,,,,
2,it,contratto collettivo,,,,,
2,de,Kollektivvertrag,ST,,,,
2,de,Tarifvertrag,DE,,,,
"""


@pytest.fixture(scope="session")
def chromium_path():
    return shutil.which("chromium") or shutil.which("chromium-browser") or pytest.skip("there is no Chromium on PATH")


@pytest.fixture(scope="session")
def url(chromium_path):
    """A gateway with every service. COTEXT_TEST_URL names one that already runs, which is quicker to work with."""
    if running := os.environ.get("COTEXT_TEST_URL"):
        yield running
        return
    with started("serve") as server:
        wait_for(lambda: all(each["ready"] for each in server.http.get("/v1/services").json()["services"]), 300)
        yield server.url


@pytest.fixture(scope="session")
def http(url):
    with httpx.Client(base_url=url, timeout=300) as client:
        yield client


# Playwright keeps an event loop running in this thread, where async tests need their own. So it ends with this folder.
@pytest.fixture(scope="package")
def browser(chromium_path):
    with chromium(chromium_path) as running:
        yield running


@pytest.fixture
def page(browser, url):
    """A new visitor's tab. A script error or a breach of the content security policy fails the test."""
    with visit(browser, url) as tab:
        yield tab


@pytest.fixture
def desk(page):
    """A tab with the writing assistant."""
    opened(page, "terminology")
    return page


@pytest.fixture
def name(http):
    """An unused name for a termbase."""
    unique = f"own-{uuid4().hex[:8]}"
    yield unique
    http.delete(f"{TERMBASES_PATH}/{unique}", params={"purge": True})


@pytest.fixture
def own(page, http, name):
    """The path of a small termbase that the test may change. It is chosen in `page`."""
    path = f"{TERMBASES_PATH}/{name}"
    http.put(path, content=OWN_TERMBASE).raise_for_status()
    page.add_init_script(f"localStorage['cotext.termbase'] ??= '{name}'")
    opened(page, "terminology")
    return path
