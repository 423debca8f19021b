"""Headings and list items that have no counterpart.

A short line changes a bead's evidence so little that the search joins it to its neighbour. The layout tells more.
"""

import re
from collections.abc import Iterator, Sequence

from cotext_terminology.alignment.beads import Bead
from cotext_terminology.alignment.evidence import MOST_JOINED, evidence
from cotext_terminology.alignment.sentences import Sentence

_LIST_MARK = re.compile(r"(?:^|(?<=[,;:.] ))[-–•*] |(?<!\S)\(?(?:\d{1,3}|[a-z])\) |^\d{1,3}\. ")
# Evidence that a line has no counterpart, as log-likelihood ratios.
_SURPLUS_MARK = 2.0
_HEADING_AGAINST_SENTENCE = 1.0


def with_lone_lines_apart(bead: Bead) -> Iterator[Bead]:
    """A line at either end leaves its bead if the other side has fewer lines, and fits the rest better."""
    before: list[Bead] = []
    after: list[Bead] = []
    while bead.is_paired and (splits := list(_splits(bead))):
        _, at, line, bead = max(splits, key=lambda split: split[0])
        (after if at else before).append(line)
    yield from (*before, bead, *reversed(after))


def _splits(bead: Bead) -> Iterator[tuple[float, int, Bead, Bead]]:
    """For each end that may go: the evidence gained, the line's index, the line, and the rest."""
    is_source = _line_breaks(bead.source) > _line_breaks(bead.text)
    own, other = (bead.source, bead.text) if is_source else (bead.text, bead.source)
    if not 1 < len(own) <= MOST_JOINED or _line_breaks(own) == _line_breaks(other):
        return
    for at, rest, is_edge in ((0, own[1:], other[0].starts_line), (-1, own[:-1], other[-1].ends_line)):
        if is_edge and _is_heading_or_item(own[at]):
            line, kept = (Bead([own[at]], []), (rest, other)) if is_source else (Bead([], [own[at]]), (other, rest))
            fit = evidence(*kept, {})
            gain = fit - evidence(bead.source, bead.text, {}) + _by_layout(own[at], own, other)
            if gain > 0:
                yield gain, at, line, Bead(*kept, fit)


def _is_heading_or_item(sentence: Sentence) -> bool:
    """A long formula may be set in several lines, which each language breaks in other places."""
    is_broken_off = sentence.wording[0].islower() or sentence.wording.endswith(",")
    return sentence.starts_line and sentence.ends_line and (bool(_marks([sentence])) or not is_broken_off)


def _by_layout(line: Sentence, own: Sequence[Sentence], other: Sequence[Sentence]) -> float:
    if _marks([line]):
        return _SURPLUS_MARK * (0 < _marks(other) < _marks(own))
    is_heading = line is own[0] and line.wording[-1].isalnum()
    return _HEADING_AGAINST_SENTENCE * (is_heading and not other[0].wording[-1].isalnum())


def _line_breaks(sentences: Sequence[Sentence]) -> int:
    return sum(each.starts_line + each.inner_line_breaks for each in sentences) - sentences[0].starts_line


def _marks(sentences: Sequence[Sentence]) -> int:
    return sum(len(_LIST_MARK.findall(sentence.wording)) for sentence in sentences)
