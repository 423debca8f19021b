"""The text in and about pictures, shapes, SmartArt and charts."""

from collections.abc import Iterator

from cotext.files.word.blocks import Inset, literal
from cotext.files.word.markup import children, descendants, relationship_id
from cotext.files.xml import Element, local_name, text_of

WITH_TEXT = ("txBody", "docPr", "textpath", "relIds", "chart", "OLEObject", "objectEmbed")


def graphic_inset(name: str, element: Element, position: int) -> Inset:
    """For an element whose name is in `WITH_TEXT`."""
    match name:
        case "docPr":
            return Inset("alt text", position, literal(element, (element.get("title", ""), element.get("descr", ""))))
        case "textpath":
            return Inset("WordArt", position, literal(element, [element.get("string", "")]))
        case "txBody":
            return Inset("text box", position, literal(element, drawing_texts(element)))
        case "relIds" | "chart":
            return Inset("graphic", position, [], relationship_id(element, "dm" if name == "relIds" else "id"))
        case _:
            return Inset("object", position, [], relationship_id(element, "id"))


def box_copies(graphic: Element) -> Iterator[Element]:
    """Word saves each text box a second time, for older programs."""
    if local_name(graphic) == "AlternateContent":
        chosen = [each for _, each in children(graphic)]
        for alternative in graphic:
            if alternative not in chosen:
                yield from (box for _, box, _ in descendants(alternative, "txbxContent"))


def drawing_texts(root: Element) -> Iterator[str]:
    """The paragraphs of SmartArt, a shape or a chart, and a chart's names of series and categories."""
    for element in root.iter("{*}p", "{*}strCache", "{*}multiLvlStrCache", "{*}strLit", "{*}strDim", "{*}tx"):
        if local_name(element) == "p":
            runs = (each for each in element if local_name(each) in ("r", "fld", "br"))
            yield "".join("\n" if local_name(run) == "br" else run.findtext("{*}t") or "" for run in runs)
        elif local_name(element) == "tx":
            yield element.findtext("{*}v") or element.findtext("{*}txData/{*}v") or ""
        else:
            yield from map(text_of, [*element.iterfind("{*}pt"), *element.iterfind("{*}lvl/{*}pt")])
