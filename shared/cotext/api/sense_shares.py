"""How often each sense occurs. The client counts as the service does, once it has joined the parts of a long list."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence

from cotext.api.envelope import Failure
from cotext.api.wsi import Assignment, GroupShare, GroupShares, SenseShare, Share

_Z = 1.959964  # For 95%.
_DECIMALS = 4


def share_of(count: int, total: int) -> Share:
    """With Wilson's interval, which needs no resampling, and holds for a sense that a group lacks."""
    centre = (count + _Z**2 / 2) / (total + _Z**2)
    value = count / total if total else 0.0
    margin = _Z * math.sqrt(count * (1 - value) + _Z**2 / 4) / (total + _Z**2)
    return Share(*(round(each, _DECIMALS) for each in (value, max(0.0, centre - margin), centre + margin)))


def sense_shares(labels: Sequence[str], results: Iterable[Assignment | Failure]) -> list[SenseShare]:
    sizes = Counter(result.sense for result in results if isinstance(result, Assignment))
    return [SenseShare(label, sizes[label], share_of(sizes[label], sizes.total())) for label in labels]


def group_shares(
    labels: Sequence[str], groups: Iterable[str | None], results: Iterable[Assignment | Failure]
) -> list[GroupShares] | None:
    """`groups` has each result's group. They come back in the order of their names, or as None if there are none."""
    sizes: dict[str | None, Counter[str]] = {}
    for group, result in zip(groups, results, strict=True):
        if isinstance(result, Assignment):
            sizes.setdefault(group, Counter())[result.sense] += 1
    if not any(sizes):
        return None
    everywhere = sum(sizes.values(), Counter[str]())
    return [
        GroupShares(name, own.total(), _beside_others(labels, own, everywhere - own))
        for name, own in sorted(sizes.items(), key=lambda group: group[0] or "")
    ]


def _beside_others(labels: Sequence[str], own: Counter[str], others: Counter[str]) -> list[GroupShare]:
    def compared(label: str) -> GroupShare:
        here, there = share_of(own[label], own.total()), share_of(others[label], others.total())
        return GroupShare(
            label, own[label], here, "more" if here.low > there.high else "less" if here.high < there.low else None
        )

    return list(map(compared, labels))
