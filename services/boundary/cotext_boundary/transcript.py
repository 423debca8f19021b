"""What a transcript holds beside the speech: speaker labels, and notes such as "[Applause]".

Other texts have headings that look like labels, and brackets that look like notes. So both are set aside only where
something in the whole text shows that it is a transcript.
"""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

from cotext_boundary.coreference.given_names import MEN, WOMEN

_HEARD = (
    r"applau\w+|laugh(?:s|ter|ing)?|cheer(?:s|ing)|boo(?:s|ing)|inaudible|indiscernible|unintelligible|cross ?talk"
    r"|off[- ]mi[ck]e?|commercial break|ovation"
)
_EVENT = rf"(?:{_HEARD}|boo|cheer|music|chant\w*|pause|silence|interruption|video ?tape|(?:video|audio)(?: clip)?|sic)"
_MANNER = r"(?:and|audience|crowd|loud|sustained|scattered|some|more|long|standing|begin|end|plays|playing|continues)"
_NOTE = re.compile(
    # Square brackets are the transcriber's, unless they mend a word or make a link. Round ones are the speaker's,
    # unless they hold only an event.
    r"(?<!\w)\[[^\[\]]{2,200}\](?![(\[]|(?-i:[a-z]))|\[\d\]"
    rf"|[(\[](?:{_MANNER}\s+){{0,3}}{_EVENT}(?:[\s,;/]{{1,3}}(?:{_MANNER}|{_EVENT})){{0,4}}[.!]?[)\]](?!\(\S*[./])"
    r"|^[ \t]*+(?:applause|laughter|crosstalk)[.!]?(?=[ \t]*+\r?$)",
    re.IGNORECASE | re.MULTILINE,
)
# Any text may have "[sic]" or "(video)".
_TRANSCRIBERS_NOTE = re.compile(
    rf"^\W*(?:{_MANNER}\W+)*(?:{_HEARD})\b|^\[(?:music|pause|silence|interruption)\b", re.IGNORECASE
)

_TITLE = (
    r"(?:The[ ])?(?:Vice[ ]|Prime[ ])?(?:President|Minister|Chancellor|Senator|Secretary|Speaker|Governor|Mayor"
    r"|Representative|Moderator|Interviewer|Reporter|Audience|Chair(?:man|woman)?)"
)
_CAPITAL = "A-ZÀ-ÖØ-Þ"
_NAME = rf"[{_CAPITAL}][\w'’-]{{0,30}}"
_IN_CAPITALS = rf"(?:(?:MRS?|MS|DR|SEN|REP|GOV|GEN|[A-Z])\.[ ])?(?:Ma?c)?[{_CAPITAL}][{_CAPITAL}\d'’-]{{0,30}}"
_LINE_START = r"^[ \t]*+(?:>>[ ]?)?(?:\*\*)?"
# Speech starts with a capital, which tells a label from the heading in "NATO: the alliance is strong".
_COLON = r"(?P<time>[ ]\([\d:]{4,8}\))?(?:\*\*)?:(?:\*\*)?(?=\s|$)(?![ \t]*+[a-z])"
_LABELS = [
    re.compile(pattern, re.MULTILINE)
    for pattern in (
        rf"{_LINE_START}(?P<name>[{_CAPITAL}](?:Ma?c|c(?=[A-Z])|[{_CAPITAL}\d ,.&/'’\"()-]){{0,120}}){_COLON}",
        rf"(?<=[.!?\])]\s)(?P<name>{_IN_CAPITALS}(?:,?[ ]{_IN_CAPITALS}){{0,9}}){_COLON}",
        rf"{_LINE_START}(?P<name>(?:{_TITLE}|Mrs?\.|Ms\.|Dr\.)(?:[ ](?:{_NAME}|\d{{1,2}})){{0,3}}){_COLON}",
        rf"{_LINE_START}(?P<name>Q)(?:\.(?=\s)|(?=\t|[ ]{{2}}))",
    )
]
_LABEL_WITH_STOP = re.compile(rf"{_LINE_START}(?P<name>{_TITLE}(?:[ ]{_NAME}){{0,2}})\.(?=[ ]+\S)", re.MULTILINE)
_ANSWER = re.compile(rf"{_LINE_START}(?P<name>A)\.(?=\s)", re.MULTILINE)
_BARE_NAME = re.compile(rf"{_LINE_START}(?P<name>{_NAME}(?:[ ]{_NAME}){{0,2}}){_COLON}", re.MULTILINE)

# A label with a title, a role, a time or a captioner's mark can only be a speaker's.
_SPEAKER = re.compile(
    rf"^\W*(?!audience\W*$)(?:(?:\w+ )?{_TITLE}|the (?:court|witness)|narrator|unidentified|host(?=\W*$))\b(?!['’])"
    rf"|,.*\b(?:{_TITLE}|host|anchor)\b"
    r"|^\W*(?:(?:mrs?|ms|dr|sen|rep|gov|gen)\.|q\W*$)|\d:\d\d\)|>>",
    re.IGNORECASE,
)
# Minutes list who was there: "Chair: Anna Berg".
_NAME_ALONE = re.compile(rf"(?:[ \t]++(?:(?:Mrs?|Ms|Dr)\.[ ])?{_NAME}){{2,4}}[ \t]*+\r?$", re.MULTILINE)
_HEADINGS = frozenset(
    "action attention author background caution cons date default definition description error example examples fact "
    "from hint important info input issue myth name nb note notes notice output problem pros ps reason remember result "
    "returns solution source status subject summary tip title to todo type update usage warning".split()
)
_CONVERSATION = re.compile(r"\?|\b(?:I|(?i:we|you|my|our|ich|wir|io|noi))\b")
_PREAMBLE_CHARACTERS = 2000
_GIVEN_NAMES = MEN | WOMEN
_ALSO_WORDS = frozenset("ada amber bill dawn don eve grace jack mark rose ruby victoria virginia".split())
_ODD_SPACE = re.compile(r"[\u00a0\u2000-\u200a\u202f\u205f\u3000\ufeff]")
_SEPARATOR = "\n\n"


class Transcript:
    """A text with its labels and notes blanked out, so that `speech` keeps every offset. Other texts are all speech."""

    def __init__(self, text: str) -> None:
        self.text = text
        unmarked = _ODD_SPACE.sub(" ", text)
        labels, notes = list(_labels(unmarked)), list(_NOTE.finditer(unmarked))
        if not _has_speakers(labels, unmarked):
            labels = []
            if not any(_TRANSCRIBERS_NOTE.search(note[0]) for note in notes):
                notes = []
        self._turns = sorted({label.end() - len(label[0].lstrip()) for label in labels})
        pieces, position = [], 0
        for start, end in sorted(match.span() for match in [*labels, *notes]):
            if end > position:
                start = max(start, position)
                pieces += [unmarked[position:start], re.sub(r"[^\r\n]", " ", text[start:end])]
                position = end
        self.speech = "".join([*pieces, unmarked[position:]])

    def turn_between(self, start: int, end: int) -> int | None:
        """Give the offset of the first speaker's label in a span, if it has one."""
        index = bisect_left(self._turns, start)
        return next((turn for turn in self._turns[index : index + 1] if turn < end), None)


@dataclass(frozen=True, slots=True)
class Excerpt:
    """A sentence, in its text."""

    transcript: Transcript
    start: int
    end: int
    origin: int = 0
    """Where the string that was sent starts, from which the offsets in an answer count."""

    @classmethod
    def of_sentences(cls, sentences: Sequence[str]) -> list["Excerpt"]:
        """Read sentences that were sent one by one as one text."""
        transcript = Transcript(_SEPARATOR.join(sentences))
        starts = accumulate((len(sentence) + len(_SEPARATOR) for sentence in sentences), initial=0)
        return [cls(transcript, start, end - len(_SEPARATOR), start) for start, end in pairwise(starts)]

    @classmethod
    def of_pair(cls, first: str, second: str) -> tuple["Excerpt", "Excerpt"]:
        """Read a pair as a text of its own, so that its answer depends on no other pair."""
        one, other = cls.of_sentences([first, second])
        return one, other

    @property
    def speech(self) -> str:
        return self.transcript.speech[self.start : self.end]


def _labels(text: str) -> Iterator[re.Match[str]]:
    """Find what would be a speaker's label, if the text has speakers."""
    plain = [label for pattern in _LABELS for label in pattern.finditer(text) if _words(label)[0] not in _HEADINGS]
    yield from plain
    if any(label[0].strip() == "Q." for label in plain):
        yield from _ANSWER.finditer(text)
    # "President Lee." may also be the end of a wrapped sentence.
    for label in _LABEL_WITH_STOP.finditer(text):
        if not text[max(0, label.start() - 4) : label.start()].rstrip()[-1:].isalpha():
            yield label
    # "Taxes:" looks like "Lee:", but a speaker comes back, or has a given name or a time.
    names = [label for label in _BARE_NAME.finditer(text) if _words(label)[0] not in _HEADINGS]
    turns = Counter(label["name"] for label in names)
    for label in names:
        if turns[label["name"]] > 1 or label["time"] or _words(label)[0] in _GIVEN_NAMES:
            yield label


def _has_speakers(labels: list[re.Match[str]], text: str) -> bool:
    """Whether a label is surely a speaker's, or the labels name people, or one comes back in a conversation."""
    if any(_SPEAKER.search(label[0]) and not _NAME_ALONE.match(text, label.end()) for label in labels):
        return True
    turns = Counter({label.end(): _words(label) for label in labels}.values())  # Two patterns may find one label.
    people = [words for words in turns if words[0] in _GIVEN_NAMES]
    if len(people) > 1 or any(len(words) > 1 and words[0] not in _ALSO_WORDS for words in people):
        return True
    opens_text = any(label.start() < _PREAMBLE_CHARACTERS for label in labels)
    # After a long preamble, two labels in capitals must come back.
    takes_turns = len({_words(label) for label in labels if label["name"].isupper() and turns[_words(label)] > 1}) > 1
    return (takes_turns or (opens_text and max(turns.values()) > 1)) and bool(_CONVERSATION.search(text))


def _words(label: re.Match[str]) -> tuple[str, ...]:
    return tuple(label["name"].lower().split())
