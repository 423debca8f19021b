"""A document is a series of text units, each of which knows its place."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class TextUnit:
    """German `text` and its Italian `source`. Plain text has the `line` and `column` where it starts, not a `label`."""

    text: str
    source: str | None = None
    label: str = ""
    line: int = 1
    column: int = 1

    def place(self, offset: int | None = None) -> str:
        if self.label:
            return self.label
        offset = offset or 0
        breaks = self.text.count("\n", 0, offset)
        column = offset - self.text.rfind("\n", 0, offset) if breaks else offset + self.column
        return f"{self.line + breaks}:{column}"
