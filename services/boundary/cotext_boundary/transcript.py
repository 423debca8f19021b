"""What a transcript holds beside the speech: speaker labels, and notes such as "[Applause]"."""

import re
from bisect import bisect_left
from dataclasses import dataclass

_EVENTS = (
    r"applause|applaud|laugh|cheer|boo(?:s|ing)?\b|inaudible|indiscernible|unintelligible|crosstalk|cross talk|music"
    r"|chant|pause|silence|interruption|off[- ]mi[ck]|video ?(?:tape|clip)|commercial break|standing ovation|sic\b"
)
_NOTE = re.compile(
    # Square brackets are the transcriber's. Round ones are the speaker's, unless they name an event.
    r"(?<!\w)\[[^\[\]]{1,200}\](?![\w(])"
    rf"|\((?:\w+[\s,]+){{0,3}}(?:{_EVENTS})\w*(?:[\s,;/]+\w+){{0,3}}[.!]?\)"
    r"|^[ \t]*(?:applause|laughter|crosstalk)[.!]?(?=[ \t]*\r?$)",
    re.IGNORECASE | re.MULTILINE,
)
_ROLES = "President|Senator|Secretary|Speaker|Governor|Representative|Moderator|Interviewer|Reporter|Audience|Chair"
_NAME = r"[A-Z][\w'’-]{0,30}"
_IN_CAPITALS = r"(?:(?:MRS?|MS|DR|SEN|REP|GOV|GEN|[A-Z])\.[ ])?(?:Ma?c)?[A-Z][A-Z\d'’-]{0,30}"
_LABEL = re.compile(
    # In capitals, a label may follow a sentence on the same line.
    rf"(?:^[ \t]*|(?<=[.!?\])]\s)){_IN_CAPITALS}(?:,?[ ]{_IN_CAPITALS}){{0,9}}(?:[ ]\([^()\n]{{1,40}}\))?:(?=\s|$)"
    rf"|^[ \t]*(?:The[ ](?:Vice[ ])?(?:{_ROLES})|Audience[ ][Mm]embers?|Q)\.(?=\s)"
    rf"|^[ \t]*(?:The[ ])?(?:Vice[ ])?(?:{_ROLES}|Mrs?\.|Ms\.|Dr\.)(?:[ ](?:{_NAME}|\d{{1,2}})){{0,3}}:(?=\s|$)",
    re.MULTILINE,
)
_BARE_NAME = re.compile(rf"^[ \t]*({_NAME}(?:[ ]{_NAME}){{0,2}}):(?=\s|$)", re.MULTILINE)


class Transcript:
    """A text with its labels and notes blanked out, so that `speech` keeps every offset."""

    def __init__(self, text: str) -> None:
        self.text = text
        labels = [*_LABEL.finditer(text), *_recurring_names(text)]
        self._turns = sorted({label.end() - len(label[0].lstrip()) for label in labels})
        pieces, position = [], 0
        for start, end in sorted(match.span() for match in [*labels, *_NOTE.finditer(text)]):
            if end > position:
                start = max(start, position)
                pieces += [text[position:start], re.sub(r"[^\r\n]", " ", text[start:end])]
                position = end
        self.speech = "".join([*pieces, text[position:]]).replace("\ufeff", " ")

    def turn_between(self, start: int, end: int) -> int | None:
        """Give the offset of the first speaker's label in a stretch, if it has one."""
        index = bisect_left(self._turns, start)
        return next((turn for turn in self._turns[index : index + 1] if turn < end), None)


@dataclass(frozen=True, slots=True)
class Excerpt:
    """A sentence, in the text that was sent."""

    transcript: Transcript
    start: int
    end: int

    @classmethod
    def whole(cls, text: str) -> "Excerpt":
        return cls(Transcript(text), 0, len(text))

    @property
    def speech(self) -> str:
        return self.transcript.speech[self.start : self.end]


def _recurring_names(text: str) -> list[re.Match[str]]:
    """Find labels like "Ann Lee:". One alone may be a lead-in like "Remember:", so there must be a dialogue."""
    names = list(_BARE_NAME.finditer(text))
    return names if len(names) > 1 else []
