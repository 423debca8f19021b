"""Using the writing assistant."""

from contextlib import contextmanager

from tests.console.browsing import settle

GERMAN_MARKS = ".editor:lang(de) mark"
ITALIAN_MARKS = ".editor:lang(it) mark"


def write(page, text, source=""):
    page.get_by_label("Italian source").fill(source)
    page.get_by_label("German text").fill(text)
    settle(page)


def click_on(page, mark):
    """Click where an underline is seen. The click lands in the textarea in front of it."""
    mark.scroll_into_view_if_needed()
    box = mark.evaluate("mark => mark.getClientRects()[0].toJSON()")
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


@contextmanager
def checks_held(page):
    """No check is answered, as if the server were slow."""
    held = []
    page.route("**/v1/terminology/check", lambda route: held.append(route))
    yield
    page.unroute_all(behavior="ignoreErrors")
