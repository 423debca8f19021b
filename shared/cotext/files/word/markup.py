"""What WordprocessingML's tags mean. They are told by their local names, which strict documents share with others."""

from collections.abc import Iterator

from cotext.files.xml import Element, local_name, text_of
from cotext.runtime.stopping import checkpoint

_DELETED = ("del", "moveFrom")
_UNREAD = {*_DELETED, "pPr", "rPr", "sdtPr", "sdtEndPr", "tblPr", "tblGrid", "trPr", "tcPr", "sectPr"}
_WITH_CONTENT = ("{*}t", "{*}txbxContent")
# Word fills these from data or from a list, or takes only plain text in them.
_LOCKING = {"dataBinding", "showingPlcHdr", "dropDownList", "comboBox", "date", "checkbox", "text", "equation"}


def attribute(element: Element | None, name: str = "val") -> str:
    """An attribute in the element's own namespace, or else the empty string."""
    return "" if element is None else element.get(f"{str(element.tag).rpartition('}')[0]}}}{name}", "")


def relationship_id(element: Element, name: str) -> str:
    return next((str(value) for key, value in element.items() if str(key).endswith(f"relationships}}{name}")), "")


def child(element: Element | None, *path: str) -> Element | None:
    checkpoint()
    for name in path:
        if element is None:
            break
        element = next(element.iterchildren(f"{{*}}{name}"), None)
    return element


def number(element: Element | None, default: int) -> int:
    value = attribute(element)
    return int(value) if value.isdecimal() and len(value) < 5 else default


def is_on(toggle: Element | None) -> bool:
    return toggle is not None and attribute(toggle) not in ("0", "false", "off")


def marked_language(element: Element) -> str | None:
    """That which the run of this element is marked with for proofing."""
    return attribute(child(element.getparent(), "rPr", "lang"))[:2].lower() or None


def is_deleted(properties: Element | None) -> bool:
    """Of a row, or of a paragraph's mark."""
    return properties is not None and any(local_name(each) in _DELETED for each in properties)


def is_locked_control(element: Element) -> bool:
    properties = child(element, "sdtPr")
    return properties is not None and any(
        local_name(each) in _LOCKING or (local_name(each) == "lock" and "ontentLocked" in attribute(each))
        for each in properties
    )


def children(element: Element) -> Iterator[tuple[str, Element]]:
    """With their names, and without properties and deletions. Of alternatives, only the one to read is given."""
    if local_name(element) == "AlternateContent":
        filled = (each for each in element if next(each.iter(*_WITH_CONTENT), None) is not None)
        if len(element):
            yield "Choice", next(filled, element[0])
        return
    for each in element:
        if (name := local_name(each)) not in _UNREAD:
            yield name, each


def descendants(element: Element, *names: str, is_locked: bool = False) -> Iterator[tuple[str, Element, bool]]:
    """The outermost ones with these names, and whether each is in a locked content control."""
    for name, each in children(element):
        if name in names:
            yield name, each, is_locked
        elif len(each):
            yield from descendants(each, *names, is_locked=is_locked or (name == "sdt" and is_locked_control(each)))


def equation_text(equation: Element) -> str:
    """A space parts what stands above, below or beside each other."""
    parts, container = [], None
    for _, run, _ in descendants(equation, "r"):
        parts += ["" if run.getparent() is container else " ", *(text_of(each) for each in run.iter("{*}t"))]
        container = run.getparent()
    return "".join(parts) + " "
