"""The task's XML: `lexelt`, `instance` and `head`, and in a gold file `sense`. Senseval's layout is read too."""

import re
from collections.abc import Iterator

from cotext.api.errors import InvalidInputError
from cotext.api.wsi import Instance
from cotext.files.faults import OnFault
from cotext.files.inputs import InputFile
from cotext.files.xml import XML_LANG, Element, local_name, read_xml, text_of
from cotext_wsi.formats.lexelts import Lexelt

_PROLOGUE = re.compile(r"<\?xml\s[^<>]*>|<!DOCTYPE[^<>\[]*>")
_CDATA_OR_BARE_AMPERSAND = re.compile(r"(<!\[CDATA\[.*?(?:\]\]>|\Z))|&(?!#?\w+;)", re.DOTALL)


def read_task_xml(file: InputFile, on_fault: OnFault) -> Iterator[Lexelt]:
    # The task's files are not well-formed: their lexelts have no root, and their texts were pasted from the web.
    body = _PROLOGUE.sub(lambda match: "\n" * match[0].count("\n"), file.text)
    body = _CDATA_OR_BARE_AMPERSAND.sub(lambda match: match[1] or "&amp;", body)
    root = read_xml(InputFile(file.name, f"<file>{body}</file>".encode()))
    for instance in root.iter("{*}instance"):
        if _ancestor(instance, "lexelt") is None:
            on_fault(file.error_at(instance.sourceline, 'this instance stands in no <lexelt item="word">.'))
    for element in root.iter("{*}lexelt"):
        try:
            yield _lexelt(element, file)
        except InvalidInputError as error:
            on_fault(error)


def _lexelt(element: Element, file: InputFile) -> Lexelt:
    senses = element.get("snum", "").strip()
    if not re.fullmatch(r"\d{0,9}", senses):
        raise file.error_at(element.sourceline, f'snum="{senses[:40]}" is not a number of senses.')
    lexelt = Lexelt(_required(element, "item", file), element.get(XML_LANG), int(senses) if senses else None)
    for instance in element.iter("{*}instance"):
        context = instance.find("{*}context")
        text = "".join(_marked_text(instance if context is None else context)).strip()
        lexelt.add(Instance(_required(instance, "id", file), text), _gold_sense(instance, file))
    return lexelt


def _marked_text(element: Element) -> Iterator[str]:
    yield element.text or ""
    for child in element:
        yield from [f"<head>{text_of(child)}</head>"] if local_name(child) == "head" else _marked_text(child)
        yield child.tail or ""


def _gold_sense(instance: Element, file: InputFile) -> str | None:
    if (sense := _ancestor(instance, "sense")) is not None:
        return _required(sense, "s", file)
    answer = instance.find("{*}answer")
    return None if answer is None else _required(answer, "senseid", file)


def _ancestor(element: Element, tag: str) -> Element | None:
    return next(element.iterancestors(f"{{*}}{tag}"), None)


def _required(element: Element, attribute: str, file: InputFile) -> str:
    if value := element.get(attribute, "").strip():
        return value
    raise file.error_at(element.sourceline, f"<{local_name(element)}> needs the attribute {attribute}.")
