"""The words that make a number a minimum or a maximum."""

import re
from enum import Enum, auto

from cotext_terminology.fidelity.passages import Passage
from cotext_terminology.termbase import GERMAN, ITALIAN


class Bound(Enum):
    LOWER = auto()
    UPPER = auto()


_WORDS = {
    ITALIAN: {
        Bound.LOWER: r"almeno|minim[oa]|non (?:meno|prima) d\w+|non inferior[ei]",
        Bound.UPPER: r"massim[oa]|non più (?:tardi )?d\w+|non (?:superior[ei]|oltre|eccedent[ei])"
        r"|al più(?: tardi)?|entro|[fs]ino",
    },
    GERMAN: {
        Bound.LOWER: r"mindest\w+|zumindest|wenigstens|frühestens|nicht (?:weniger als|unter|vor)",
        Bound.UPPER: r"höchst\w+|maximal\w*|spätestens|längstens|nicht (?:(?:mehr|länger|später) als|über)"
        r"|bis|innerhalb|binnen",
    },
}
BOUNDS = {
    language: re.compile(r"\b(?:" + "|".join(f"(?P<{bound.name}>{each})" for bound, each in words.items()) + r")\b")
    for language, words in _WORDS.items()
}
_REACH = 40
_BETWEEN = re.compile(r"(?:\s(?:a|ai|al|di|ad|il|i|gli|euro|comunque|von|zu|zum|am|jedoch|aber)|\s€){0,2}\s")


def bound_before(passage: Passage, start: int) -> tuple[Bound, int] | None:
    """The bound that the number at `start` is, and where the words for that start."""
    before = Passage(passage.text, passage.language).part(max(start - _REACH, 0), start)
    for match in before.find(BOUNDS[passage.language]):
        if match.lastgroup and _BETWEEN.fullmatch(match.string, match.end()):
            return Bound[match.lastgroup], before.offset + match.start()
    return None
