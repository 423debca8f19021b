"""What WebVTT and SRT files hold beside the speech.

Parsers of these formats give no offsets, and refuse files that players take.
"""

import re
from typing import Literal, NamedTuple

_CLOCK = r"(?:\d{1,4}:)?\d{1,2}:\d{1,2}(?:[.,]\d{1,3})?"
_TIMES = rf"[ \t]*+{_CLOCK}[ \t]*+-->[ \t]*+{_CLOCK}"
_SIGNATURE = re.compile(r"\s*+WEBVTT(?!\S)")
_FIRST_CUE = re.compile(rf"\s*+(?:\S++[ \t\r]*+\n)?{_TIMES}")
# The line above the times names the cue if a blank line stands above it, or if it is a number.
_CUE = re.compile(
    rf"^(?:(?:[ \t]*+\d++[ \t\r]*+|(?:(?<=\n\n)|(?<=\n\r\n))(?!{_TIMES})\S.*+)\n)?{_TIMES}.*+", re.MULTILINE
)
_COMMENT = re.compile(
    rf"(?:\A\s*+WEBVTT|(?:(?<=\n\n)|(?<=\n\r\n))(?:NOTE|STYLE|REGION))(?!\S).*+(?:\n(?!{_TIMES})[ \t]*+\S.*+)*+"
)
_TAG = re.compile(
    rf"</?(?:[vcibu]|lang|ruby|rt|font)(?:[. \t][^<>\n]{{0,200}}+)?>|<{_CLOCK}>|\{{\\[^{{}}\n]{{1,200}}+\}}|&nbsp;"
)
# A dash or chevrons mark a new speaker without naming one.
_VOICE = re.compile(r"<v(?:\.[\w.-]{1,80}+)?[ \t]([^<>\n]{1,200}+)>|^(?:[-–][ ]?(?=[^\W\d])|>>|&gt;&gt;)", re.MULTILINE)


class Captions(NamedTuple):
    cues: list[int]
    """Where each starts."""
    voices: list[tuple[int, str]]
    markup: list[tuple[int, int]]
    """All that is not said: the header, comments, numbers, times and tags."""


def caption_format(text: str) -> Literal["vtt", "srt"] | None:
    return "vtt" if _SIGNATURE.match(text) else "srt" if _FIRST_CUE.match(text) else None


def read_captions(text: str) -> Captions:
    cues, voices = list(_CUE.finditer(text)), list(_VOICE.finditer(text))
    markup = [*cues, *voices, *_COMMENT.finditer(text), *_TAG.finditer(text)]
    return Captions(
        [cue.start() for cue in cues],
        [(voice.start(), voice[1] or "") for voice in voices],
        [match.span() for match in markup],
    )
