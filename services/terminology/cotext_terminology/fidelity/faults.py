"""A finding on what a translation says, and the question to the encoder that may lead to one."""

from collections.abc import Callable
from typing import NamedTuple

from cotext.api.terminology import Edit, Finding, Severity, SourceSpan, Verdict
from cotext.inference.rows import Floats
from cotext_terminology.fidelity.passages import Passage
from cotext_terminology.locale import tr


class EncoderQuery(NamedTuple):
    """What the words alone don't settle. `settle` is given a unit vector for each of the `texts`."""

    texts: list[str]
    settle: Callable[[Floats], Finding | None]


def fault(
    verdict: Verdict,
    message: str,
    source: Passage | None,
    text: Passage | None,
    *,
    is_sure: bool,
    correction: str | None = None,
) -> Finding:
    """`message` may name the `{source}` and the `{text}`. A sure fault is an error, and any other a warning."""
    edits = [Edit(text.offset, text.end, correction)] if text and correction else []
    return Finding(
        start=text.offset if text else None,
        end=text.end if text else None,
        text=text.text if text else None,
        term=None,
        concept=None,
        verdict=verdict,
        severity=Severity.ERROR if is_sure else Severity.WARNING,
        scored=is_sure,
        systems=(),
        replacements=[edit.text for edit in edits],
        edits=edits,
        needs_rewording=not edits,
        message=tr(message, source=source and source.quoted, text=text and text.quoted),
        source_span=SourceSpan(source.offset, source.end, source.text) if source else None,
    )
