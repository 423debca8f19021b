"""Extending root sentences into passages. Gap `n` lies before sentence `n`."""

from collections.abc import Awaitable, Callable, Sequence
from itertools import pairwise

from cotext.api.boundary import Judgement

JudgeGaps = Callable[[list[int]], Awaitable[list[Judgement]]]


class Extension:
    """Judges only the gaps that a passage reaches, since each costs a pass of BERT."""

    def __init__(self, count: int, turns: set[int], longest: int, judge: JudgeGaps) -> None:
        self._count, self._turns, self._longest, self._judge = count, turns, longest, judge
        self.links: dict[int, Judgement] = {}

    async def passages(self, roots: Sequence[int]) -> list[range]:
        """Give ranges of sentences that hold every root and don't overlap."""
        await self._judge_reachable(roots)
        groups = self._merged_roots(roots)
        passages: list[range] = []
        for group, following in pairwise([*groups, range(self._count, self._count)]):
            passages.append(self._extended(group, passages[-1].stop if passages else 0, following.start))
        return passages

    async def _judge_reachable(self, roots: Sequence[int]) -> None:
        """Search outwards from all roots at once, so that each step is one batch."""
        frontier = [(root, -1) for root in roots] + [(root + 1, 1) for root in roots]
        for _ in range(self._longest):
            # A gap that is judged already has been reached from its other side.
            frontier = [(gap, step) for gap, step in frontier if 0 < gap < self._count and gap not in self.links]
            if not frontier:
                return
            gaps = sorted({gap for gap, _ in frontier})
            self.links.update(zip(gaps, await self._judge(gaps), strict=True))
            frontier = [(gap + step, step) for gap, step in frontier if self._continuation(gap)]

    def _continuation(self, gap: int) -> float:
        """The probability that a passage continues over a gap. It never continues into another speaker's turn."""
        link = self.links.get(gap)
        return link.probability if link and link.continues and gap not in self._turns else 0

    def _merged_roots(self, roots: Sequence[int]) -> list[range]:
        groups: list[range] = []
        for root in roots:
            fits = groups and root - groups[-1].start < self._longest
            if fits and all(map(self._continuation, range(groups[-1].stop, root + 1))):
                groups[-1] = range(groups[-1].start, root + 1)
            else:
                groups.append(range(root, root + 1))
        return groups

    def _extended(self, group: range, earliest: int, latest: int) -> range:
        start, stop = group.start, group.stop
        while stop - start < self._longest:
            backward = self._continuation(start) if start > earliest else 0
            forward = self._continuation(stop) if stop < latest else 0
            if not backward and not forward:
                break
            start, stop = (start - 1, stop) if backward > forward else (start, stop + 1)
        return range(start, stop)
