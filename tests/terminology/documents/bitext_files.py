"""Small bilingual files, and what reading and correcting them gives."""

import re

from cotext.api.terminology import Edit
from cotext.files.inputs import InputFile
from cotext_terminology.formats.documents import open_document
from cotext_terminology.formats.documents.document import Correction

SDL = "http://sdl.com/FileTypes/SdlXliff/1.0"
TRADOS, MEMOQ, PHRASE = f'xmlns:sdl="{SDL}"', 'xmlns:mq="MQXliff"', 'xmlns:m="http://www.memsource.com/mxlf/2.0"'
LANGUAGES = 'source-language="it-IT" target-language="de-IT"'


def xliff(units, languages=LANGUAGES, tool="", header="", before=""):
    file = f'<file original="a.docx" {languages}><header>{header}</header><body>{units}</body></file>'
    return f'<xliff xmlns="urn:oasis:names:tc:xliff:document:1.2" {tool} version="1.2">{before}{file}</xliff>'


def unit(target, source="Testo", attributes="", after="", number=1):
    return (
        f'<trans-unit id="{number}" {attributes}><source>{source}</source><target>{target}</target>{after}</trans-unit>'
    )


def segmented(sources, targets, definitions=""):
    """Each side is a mapping from segment numbers to content."""
    source, target = (
        " ".join(f'<mrk mtype="seg" mid="{number}">{text}</mrk>' for number, text in side.items())
        for side in (sources, targets)
    )
    sides = f"<source>{' '.join(sources.values())}</source><seg-source>{source}</seg-source><target>{target}</target>"
    return f'<trans-unit id="u">{sides}{definitions and f"<sdl:seg-defs>{definitions}</sdl:seg-defs>"}</trans-unit>'


def xliff2(units):
    root = '<xliff xmlns="urn:oasis:names:tc:xliff:document:2.0" version="2.0" srcLang="it" trgLang="de">'
    return f'{root}<file id="f">{units}</file></xliff>'


def segment(target, source="Testo", attributes=""):
    return f"<segment {attributes}><source>{source}</source><target>{target}</target></segment>"


def tmx(*units, source="it"):
    """Each unit is a mapping from language tags to content."""
    variants = (
        "".join(f'<tuv xml:lang="{tag}"><seg>{text}</seg></tuv>' for tag, text in each.items()) for each in units
    )
    body = "".join(f"<tu>{each}</tu>" for each in variants)
    return f'<tmx version="1.4"><header srclang="{source}"/><body>{body}</body></tmx>'


def opened(content, name="a"):
    return open_document(InputFile(name, content.encode() if isinstance(content, str) else content))


def read(content, name="a"):
    return [(unit.place(), unit.text, unit.source) for unit in opened(content, name).units if unit.text or unit.source]


def texts(content, name="a"):
    return [text for _, text, _ in read(content, name)]


def skipped(content, name="a"):
    return [each.where for each in opened(content, name).skipped]


def corrected(content, old, new, name="a"):
    """The file with `new` for each match of the pattern `old`. If `new` is None, each gets only a note."""
    document = opened(content, name)
    return document.corrected(
        [
            Correction(position, *found.span(), [] if new is None else [Edit(*found.span(), new)], "Why <&>")
            for position, each in enumerate(document.units)
            for found in re.finditer(old, each.text)
        ]
    )
