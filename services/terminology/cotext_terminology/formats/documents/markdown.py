"""Markdown. Its parser gives lines but no columns, so it finds the code blocks, and inline markup is scanned here."""

import re
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.common.utils import normalizeReference
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from cotext.files.inputs import InputFile
from cotext.runtime.stopping import checkpoint
from cotext_terminology.formats.documents.mapped import MappedText
from cotext_terminology.formats.documents.plain import TextDocument
from cotext_terminology.formats.documents.skipped import ATTRIBUTES, SkippedPlaces
from cotext_terminology.formats.documents.tags import ATTRIBUTE_TEXT, TAG, add_tagged
from cotext_terminology.locale import tr, translatable
from cotext_terminology.matching.tokens import GENDER_ENDING

_CODE = translatable("Code was not checked.")
_METADATA = translatable("Front matter and comments were not checked.")

_HIDDEN = re.compile(
    r"\A---[ \t]*[\r\n]+[\w-]+:.*?[\r\n](?:---|\.\.\.)[ \t]*(?![^\r\n])|<!--(?:(?!<!--).)*?-->", re.DOTALL
)
_VISIBLE = re.compile(r"[^\r\n]")
_TITLE = r"""(?:[ \t]++(?:"[^"\r\n]{0,500}+"|'[^'\r\n]{0,500}+'))?"""
_INLINE = re.compile(
    r"(?P<escape>\\[!-/:-@\[-`{-~])"
    r"|(?P<code>(?<!`)(?P<ticks>`{1,3})(?!`)[^\r\n]{1,500}?(?P=ticks))"
    rf"|(?P<address>(?<![^\r\n]) {{0,3}}\[[^\]^\r\n]{{1,200}}+\]:[ \t]*+\S*[/#.:]\S*+{_TITLE}|\bhttps?://[^\s<>\]*]++)"
    rf"|(?P<tag>{TAG})"
    r"|(?P<link>!?\[(?=[^\[\]]*+\][(\[]))"
    rf"|(?P<target>\](?:\((?:[^()\s]|\([^()\s]*+\)){{0,2000}}+{_TITLE}\)|\[(?P<label>[^\[\]]*+)\]))"
    r"|(?P<emphasis>\*++|_++|~~)"
    r"|(?P<line_end>\\?(?:\r\n?|\n)(?:[ \t]{0,3}>[ \t]?)*+)"
)
_LINK_TITLE = re.compile(r"""\s["'].""")
# Mitarbeiter*innen, snake_case and 2*3.
_IN_A_WORD = re.compile(rf"(?<=[^\W_])(?:\*{GENDER_ENDING}\b(?!\*)|_++[^\W_])|(?<=\d)\*\d")
_SPECIAL = re.compile(r"[\\`*_\[\]<>|~]|&(?=#?\w+;)")


class _CodeBlocks(list[Token]):
    """Takes the parser's tokens, and keeps only these. A list has five for each of its items."""

    def append(self, token: Token) -> None:
        checkpoint()
        if token.type in ("fence", "code_block"):
            super().append(token)


class MarkdownDocument(TextDocument):
    media_type = "text/markdown"

    def __init__(self, file: InputFile) -> None:
        self._skipped = SkippedPlaces()
        self._parsed: dict[str, Any] = {"references": {}}
        super().__init__(file)
        self.skipped += self._skipped.summary()

    def _prose(self) -> str:
        """Spaces stand for code blocks and comments, so that offsets stay true."""
        text = self.file.text
        parts: list[str] = []
        position = 0
        parser = MarkdownIt().disable("inline")
        parsed = StateCore(text, parser, self._parsed)
        parsed.tokens = _CodeBlocks()
        parser.core.process(parsed)
        for token in parsed.tokens:
            if token.map:
                start, end = (self._lines.start_of(line + 1) for line in token.map)
                parts += text[position:start], self._blank(text[start:end], start, _CODE)
                position = end
        prose = "".join(parts) + text[position:]
        return _HIDDEN.sub(lambda found: self._blank(found[0], found.start(), _METADATA), prose)

    def _blank(self, text: str, start: int, reason: str) -> str:
        self._skip(start, reason)
        return _VISIBLE.sub(" ", text)

    def _skip(self, offset: int, reason: str) -> None:
        self._skipped.add(tr("line {number}", number=self._lines.number_at(offset)), tr(reason))

    def _read(self, written: str, origin: int) -> MappedText[InputFile]:
        mapped, position = MappedText[InputFile](keeps_spans=True), 0
        emphases: list[str] = []
        for found in _INLINE.finditer(written):
            kind, start, end = found.lastgroup, origin + found.start(), origin + found.end()
            self._note_skipped(found, start)
            if kind == "tag" or (kind == "emphasis" and not _is_emphasis(found, emphases)):
                continue
            add_tagged(mapped, written[position : found.start()], self.file, origin + position)
            position = found.end()
            if kind == "emphasis":
                _add_emphasis(mapped, found, emphases)
            elif kind in ("escape", "line_end"):
                mapped.add(found[0][1] if kind == "escape" else "\n", self.file, start, end)
            elif kind == "link":
                mapped.open_span()
            elif kind == "target":
                mapped.close_span()
                if found["label"] and normalizeReference(found["label"]) not in self._parsed["references"]:
                    position = found.start()
            else:
                mapped.add("\N{OBJECT REPLACEMENT CHARACTER}", None, start, end)
        add_tagged(mapped, written[position:], self.file, origin + position)
        return mapped

    def _note_skipped(self, found: re.Match[str], offset: int) -> None:
        if found["code"]:
            self._skip(offset, _CODE)
        elif ATTRIBUTE_TEXT.search(found["tag"] or "") or _LINK_TITLE.search(found["target"] or found["address"] or ""):
            self._skip(offset, ATTRIBUTES)

    def _escape(self, text: str) -> str:
        return _SPECIAL.sub(r"\\\g<0>", text)


def _is_emphasis(found: re.Match[str], emphases: list[str]) -> bool:
    if _IN_A_WORD.match(found.string, found.start()) and emphases[-1:] != ["*"]:
        return False
    return _closes(found, emphases) or bool(found.string[found.end() : found.end() + 1].strip())


def _closes(found: re.Match[str], emphases: list[str]) -> bool:
    before, after = found.string[found.start() - 1 : found.start()], found.string[found.end() : found.end() + 1]
    return bool(emphases and before.strip()) and (
        emphases[-1] == found[0] or (emphases[-1][0] == found[0][0] and not after.isalnum())
    )


def _add_emphasis(mapped: MappedText[InputFile], found: re.Match[str], emphases: list[str]) -> None:
    """`emphases` are the marks of those that are open. One run of marks may close several."""
    if _closes(found, emphases):
        length = len(found[0])
        while emphases and length > 0:
            length -= len(emphases.pop())
            mapped.close_span()
    else:
        emphases.append(found[0])
        mapped.open_span()
