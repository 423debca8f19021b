"""The examples on a Markdown page. docs/development.md describes the comments that mark them."""

import json
import re
from dataclasses import dataclass

from markdown_it import MarkdownIt

RUN = ("sh", "python")
SHOWN = ("", "text", "json", "jsonl", "yaml", "toml", "csv", "tsv", "xml", "ini", "promql", "mermaid", "http")
ANYTHING = "…"

_MARK = re.compile(r"<!--\s*(?:not run: (\S.*?)|exits with (\d+)|file: (\S+)|(output))\s*-->")
_WORD = re.compile(r"-?\d+\.\d+|\w+")


@dataclass
class Block:
    line: int
    language: str
    code: str
    status: int = 0
    file: str | None = None
    output: "Block | None" = None


def blocks_of(page):
    """The blocks to run or to save, in order. A block that would pass unnoticed by a slip is an error."""
    blocks, lines, previous = [], page.splitlines(), None
    for token in (token for token in MarkdownIt().parse(page) if token.type == "fence"):
        block = Block(token.map[0] + 1, token.info.strip(), token.content)
        above = lines[token.map[0] - 1].strip() if token.map[0] else ""
        mark = _MARK.fullmatch(above)
        assert mark or not above.startswith("<!--"), f"line {block.line}: {above} is no known mark"
        reason, status, block.file, is_output = mark.groups() if mark else [None] * 4
        block.status = int(status or 0)
        if is_output:
            assert previous, f"line {block.line}: this output follows no block that is run"
            previous.output = block
        elif block.file or (block.language in RUN and not reason):
            blocks.append(block)
        else:
            assert reason or block.language in SHOWN, f"line {block.line}: write sh or python, not {block.language}"
        previous = block if block.language in RUN and not (reason or block.file) else None
    return blocks


def shows(expected, output):
    """Whether `output` has what the block `expected` shows, within the drift of a model's numbers."""
    if expected.language == "json":
        return _holds(json.JSONDecoder().raw_decode(output.lstrip())[0], json.loads(expected.code))
    words = iter(map(_value, _WORD.findall(output)))
    return all(any(_holds(word, shown) for word in words) for shown in map(_value, _WORD.findall(expected.code)))


def _value(word):
    return float(word) if "." in word else word


def _holds(real, shown):
    match shown:
        case dict():
            return isinstance(real, dict) and all(key in real and _holds(real[key], shown[key]) for key in shown)
        case list():
            return isinstance(real, list) and len(real) >= len(shown) and all(map(_holds, real, shown))
        case float():
            is_number = isinstance(real, int | float) or str(real).isdecimal()
            return is_number and abs(float(real) - shown) <= max(0.1, 0.05 * abs(shown))
    return shown in (real, ANYTHING)
