"""The examples on a Markdown page. docs/development.md describes the comments that mark them."""

import re
from dataclasses import dataclass
from pathlib import Path

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
RUN = ("sh", "python")
SHOWN = ("", "text", "json", "jsonl", "yaml", "toml", "csv", "tsv", "xml", "ini", "promql", "mermaid", "http")

_MARK = re.compile(
    r"<!--\s*(?:not run: (\S.*?)|exits with (\d+)|file: (\S+)|(output)(?:, scale (\d+) to (\d+))?)\s*-->"
)


@dataclass
class Block:
    line: int
    language: str
    code: str
    status: int = 0
    file: str | None = None
    output: "Block | None" = None
    scale: int = 1
    """In an output block, the width of the range that its scores lie in."""


def blocks_of(page):
    """The blocks to run or to save, in order. A mistyped mark or language is an error, so it skips nothing."""
    blocks, lines, previous = [], page.splitlines(), None
    for token in (token for token in MarkdownIt().parse(page) if token.type == "fence"):
        block = Block(token.map[0] + 1, token.info.strip(), token.content)
        above = lines[token.map[0] - 1].strip() if token.map[0] else ""
        mark = _MARK.fullmatch(above)
        assert mark or not above.startswith("<!--"), f"line {block.line}: {above} is no known mark"
        reason, status, block.file, is_output, lowest, highest = mark.groups() if mark else [None] * 6
        block.status = int(status or 0)
        block.scale = int(highest or 1) - int(lowest or 0)
        if is_output:
            assert previous, f"line {block.line}: this output follows no block that is run"
            previous.output = block
        elif block.file or (block.language in RUN and not reason):
            blocks.append(block)
        else:
            assert reason or block.language in SHOWN, f"line {block.line}: write sh or python, not {block.language}"
        previous = block if block.language in RUN and not (reason or block.file) else None
    return blocks
