"""Headless Chromium, and a tab that is watched for faults."""

import json
import os
import subprocess
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

DESKTOP = {"width": 1280, "height": 800}
PHONE = {"width": 375, "height": 740}
# Only to keep a broken test from hanging.
PATIENCE_MS = 90_000
MARKUP = "<img src=x onerror=alert(1)><b>&amp;"


@contextmanager
def chromium(path):
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu", "--disable-quic"])


@contextmanager
def visit(browser, url, **options):
    """A tab with a profile of its own. `options` are those of Playwright's `new_context`."""
    faults = []

    def note(message):
        # The browser also logs each refusal by the API, and the pages are meant to meet those.
        if message.type == "error" and "/v1/" not in message.location["url"]:
            faults.append(f"{message.text} ({message.location['url']})")

    with browser.new_context(**{"base_url": url, "viewport": DESKTOP, "locale": "en-GB", **options}) as context:
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(
            "addEventListener('securitypolicyviolation', (event) => console.error('CSP:', event.violatedDirective))"
        )
        tab = context.new_page()
        tab.on("console", note)
        tab.on("pageerror", lambda error: faults.append(error.stack))
        yield tab
    assert not faults


def settle(tab):
    """Wait until the page in view has its answers."""
    expect(tab.locator(".page:visible h1")).to_be_visible()
    expect(tab.locator(".page:visible :is(.working, [aria-busy=true])")).to_have_count(0)


def opened(tab, name):
    """Go to a page, let its example run, and give its part of the document."""
    tab.goto(f"/#/{name}")
    expect(tab.locator(f"#{name} h1")).to_be_visible()
    settle(tab)
    return tab.locator(f"#{name}")


def saved(tab, control):
    """The file that a click on `control` saves."""
    with tab.expect_download() as download:
        control.click()
    return download.value


def assert_no_markup(tab):
    """MARKUP, wherever it was entered, has made no element."""
    assert tab.locator("main :is(img, script, b)").count() == 0


def run_in_shell(command, folder, **variables):
    done = subprocess.run(["sh", "-c", command], cwd=folder, env=os.environ | variables, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def shown_command(part):
    part.locator(".curl:visible summary").click()
    expect(part.locator(".curl:visible pre")).to_contain_text("curl")
    return part.locator(".curl:visible pre").text_content()
