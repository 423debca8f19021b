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
        """Give stretches of sentences that hold every root and don't overlap."""
        await self._explore(roots)
        cores = self._merged(roots)
        passages: list[range] = []
        for core, following in pairwise([*cores, range(self._count, self._count)]):
            passages.append(self._grown(core, passages[-1].stop if passages else 0, following.start))
        return passages

    async def _explore(self, roots: Sequence[int]) -> None:
        """Walk outwards from all roots at once, so that each step is one batch."""
        walkers = [(root, -1) for root in roots] + [(root + 1, 1) for root in roots]
        for _ in range(self._longest):
            # A gap that is judged already has been reached from its other side.
            walkers = [(gap, step) for gap, step in walkers if 0 < gap < self._count and gap not in self.links]
            if not walkers:
                return
            gaps = sorted({gap for gap, _ in walkers})
            self.links.update(zip(gaps, await self._judge(gaps), strict=True))
            walkers = [(gap + step, step) for gap, step in walkers if self._strength(gap)]

    def _strength(self, gap: int) -> float:
        """How firmly a passage runs on over a gap. It never runs into another speaker's turn."""
        link = self.links.get(gap)
        return link.probability if link and link.continues and gap not in self._turns else 0

    def _merged(self, roots: Sequence[int]) -> list[range]:
        cores: list[range] = []
        for root in roots:
            fits = cores and root - cores[-1].start < self._longest
            if fits and all(map(self._strength, range(cores[-1].stop, root + 1))):
                cores[-1] = range(cores[-1].start, root + 1)
            else:
                cores.append(range(root, root + 1))
        return cores

    def _grown(self, core: range, earliest: int, latest: int) -> range:
        start, stop = core.start, core.stop
        while stop - start < self._longest:
            backward = self._strength(start) if start > earliest else 0
            forward = self._strength(stop) if stop < latest else 0
            if not backward and not forward:
                break
            start, stop = (start - 1, stop) if backward > forward else (start, stop + 1)
        return range(start, stop)
