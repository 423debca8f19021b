"""One server and one browser for all of the console's tests."""

import os
import shutil

import httpx
import pytest

from tests.console.browsing import chromium, opened, visit
from tests.servers import started, wait_for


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
