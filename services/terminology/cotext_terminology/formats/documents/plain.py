"""Plain text and Markdown."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt

from cotext.files.formats import format_of
from cotext.files.inputs import InputFile
from cotext.files.lines import LINE_END, Lines
from cotext.language.paragraphs import split_blocks
from cotext_terminology.formats.documents.document import Document, TextUnit
from cotext_terminology.matching.tokens import pieces

_FRONT_MATTER = re.compile(r"\A---[ \t]*\n[\w-]+:.*?\n(?:---|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE)
_NOT_PROSE = re.compile(
    r"(?<!`)(`{1,3})(?!`)[^\n]{1,500}?\1"  # code
    r"|(?<=\])\([^()\s]{0,2000}+(?: \"[^\"\n]{0,200}\")?\)"  # a link's target
    r"|^ {0,3}\[[^\]^\n]{1,200}\]:[ \t]*\S+"
    r"|\bhttps?://\S+"
    r"|<!--(?s:.){0,5000}?-->",
    re.MULTILINE,
)
_SILENT_MARKUP = re.compile(r"</?[A-Za-z][^<>\n]{0,500}>|&nbsp;|^[ \t]{0,3}(?:>[ \t]?)+", re.MULTILINE)
_VISIBLE = re.compile(r"[^\n]")


class TextDocument(Document):
    def __init__(self, file: InputFile) -> None:
        super().__init__(file)
        self.units += read_text(file)


class MarkdownDocument(Document):
    def __init__(self, file: InputFile) -> None:
        super().__init__(file)
        self.units += read_markdown(file)


def read_text(file: InputFile) -> Iterator[TextUnit]:
    return _paragraphs(_text(file))


def read_markdown(file: InputFile) -> Iterator[TextUnit]:
    """Code, addresses and tags are overwritten, and not cut out, so that lines and columns stay true."""
    text = _FRONT_MATTER.sub(_masked, _text(file))
    lines = text.split("\n")
    for token in MarkdownIt().disable("inline").parse(text):
        if token.type in ("fence", "code_block") and token.map:
            lines[slice(*token.map)] = [""] * (token.map[1] - token.map[0])
    prose = _NOT_PROSE.sub(_masked, "\n".join(lines)).replace("&shy;", "\u00ad" * len("&shy;"))
    return _paragraphs(_SILENT_MARKUP.sub(lambda markup: " " * len(markup[0]), prose))


def _masked(found: re.Match[str]) -> str:
    return _VISIBLE.sub("\N{OBJECT REPLACEMENT CHARACTER}", found[0])


def _text(file: InputFile) -> str:
    if format_of(file) in ("word", "workbook") or "\0" in file.text:
        raise file.error("is not text. Save it as txt, Markdown, docx, XLIFF, TMX, CSV, TSV or xlsx.")
    return LINE_END.sub("\n", file.text)


def _paragraphs(text: str) -> Iterator[TextUnit]:
    lines = Lines(text)
    for block in split_blocks(text):
        for offset, piece in pieces(text[block.start : block.end]):
            start = block.start + offset
            yield TextUnit(piece, line=lines.number_at(start), column=lines.column_at(start))
