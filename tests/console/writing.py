"""Using the writing assistant."""

from contextlib import contextmanager

from tests.console.browsing import settle

GERMAN_MARKS = ".editor:lang(de) mark"
ITALIAN_MARKS = ".editor:lang(it) mark"


def write(page, text, source=""):
    page.get_by_role("textbox", name="Italian source").fill(source)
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


def drop_files(target, files):
    """Drop `files`, a dict from names to their bytes, on an element. Gives whether the browser would open them."""
    return target.evaluate(
        """(element, files) => {
          const dataTransfer = new DataTransfer();
          for (const [name, bytes] of files) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
          return element.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
        }""",
        [(name, list(content)) for name, content in files.items()],
    )
