"""What a transcript holds beside the speech: speaker labels, and notes such as "[Applause]"."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from cotext_boundary.coreference.given_names import MEN, WOMEN

_EVENT = (
    r"(?:applau\w+|laugh\w*|cheer\w*|boo(?:s|ing)?|inaudible|indiscernible|unintelligible|cross ?talk|music|chant\w*"
    r"|pause|silence|interruption|off[- ]mi[ck]e?|video ?tape|(?:video|audio)(?: clip)?|commercial break|ovation|sic)"
)
_MANNER = r"(?:and|audience|crowd|loud|sustained|scattered|some|more|long|standing|begin|end|plays|playing|continues)"
_NOTE = re.compile(
    # Square brackets are the transcriber's, unless they mend a word or make a link. Round ones are the speaker's,
    # unless they hold only an event.
    r"(?<!\w)\[[^\[\]]{2,200}\](?![(\[]|(?-i:[a-z]))|\[\d\]"
    rf"|[(\[](?:{_MANNER}\s+){{0,3}}{_EVENT}(?:[\s,;/]{{1,3}}(?:{_MANNER}|{_EVENT})){{0,4}}[.!]?[)\]]"
    r"|^[ \t]*+(?:applause|laughter|crosstalk)[.!]?(?=[ \t]*+\r?$)",
    re.IGNORECASE | re.MULTILINE,
)

_TITLE = (
    r"(?:The[ ])?(?:Vice[ ]|Prime[ ])?(?:President|Minister|Chancellor|Senator|Secretary|Speaker|Governor"
    r"|Representative|Moderator|Interviewer|Reporter|Audience|Chair(?:man|woman)?)"
)
_CAPITAL = "A-ZÀ-ÖØ-Þ"
_NAME = rf"[{_CAPITAL}][\w'’-]{{0,30}}"
_IN_CAPITALS = rf"(?:(?:MRS?|MS|DR|SEN|REP|GOV|GEN|[A-Z])\.[ ])?(?:Ma?c)?[{_CAPITAL}][{_CAPITAL}\d'’-]{{0,30}}"
_LINE_START = r"^[ \t]*+(?:>>[ ]?)?(?:\*\*)?"
# Speech starts with a capital, which tells a label from the heading in "NATO: the alliance is strong".
_COLON = r"(?P<time>[ ]\([\d:]{4,8}\))?(?:\*\*)?:(?:\*\*)?(?=\s|$)(?![ \t]*+[a-z])"
_SURE_LABELS = [
    re.compile(pattern, re.MULTILINE)
    for pattern in (
        rf"{_LINE_START}[{_CAPITAL}](?:Ma?c|c(?=[A-Z])|[{_CAPITAL}\d ,.&/'’\"()-]){{0,120}}{_COLON}",
        rf"(?<=[.!?\])]\s){_IN_CAPITALS}(?:,?[ ]{_IN_CAPITALS}){{0,9}}{_COLON}",
        rf"{_LINE_START}(?:{_TITLE}|Mrs?\.|Ms\.|Dr\.)(?:[ ](?:{_NAME}|\d{{1,2}})){{0,3}}{_COLON}",
        rf"{_LINE_START}Q(?:\.(?=\s)|(?=\t|[ ]{{2}}))",
    )
]
_LABEL_WITH_STOP = re.compile(rf"{_LINE_START}{_TITLE}(?:[ ]{_NAME}){{0,2}}\.(?=[ ]+\S)", re.MULTILINE)
_ANSWER = re.compile(rf"{_LINE_START}A\.(?=\s)", re.MULTILINE)
_BARE_NAME = re.compile(rf"{_LINE_START}(?P<name>{_NAME}(?:[ ]{_NAME}){{0,2}}){_COLON}", re.MULTILINE)
_ODD_SPACE = re.compile(r"[\u00a0\u2000-\u200a\u202f\u205f\u3000\ufeff]")


class Transcript:
    """A text with its labels and notes blanked out, so that `speech` keeps every offset."""

    def __init__(self, text: str) -> None:
        self.text = text
        unmarked = _ODD_SPACE.sub(" ", text)
        labels = list(_labels(unmarked))
        self._turns = sorted({label.end() - len(label[0].lstrip()) for label in labels})
        pieces, position = [], 0
        for start, end in sorted(match.span() for match in [*labels, *_NOTE.finditer(unmarked)]):
            if end > position:
                start = max(start, position)
                pieces += [unmarked[position:start], re.sub(r"[^\r\n]", " ", text[start:end])]
                position = end
        self.speech = "".join([*pieces, unmarked[position:]])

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


def _labels(text: str) -> Iterator[re.Match[str]]:
    sure = [label for pattern in _SURE_LABELS for label in pattern.finditer(text)]
    yield from sure
    if any(label[0].strip() == "Q." for label in sure):
        yield from _ANSWER.finditer(text)
    # "President Lee." may also be the end of a wrapped sentence.
    for label in _LABEL_WITH_STOP.finditer(text):
        if not text[max(0, label.start() - 4) : label.start()].rstrip()[-1:].isalpha():
            yield label
    # "Taxes:" and "Remember:" look like "Lee:", but a speaker comes back, or has a given name or a time.
    names = list(_BARE_NAME.finditer(text))
    turns = Counter(label["name"] for label in names)
    for label in names:
        given_name = label["name"].split()[0].lower()
        if turns[label["name"]] > 1 or label["time"] or given_name in MEN or given_name in WOMEN:
            yield label
