"""Whether a faster graph gives the fp32 graph's answers. The build checks, and each start checks again."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from cotext.inference.rows import Floats, TokenRow
from cotext.inference.session import Session

TOLERANCE = 0.09
"""In int8 the default models stay at or below 0.06. With sums that overflow, MiniLM goes from 0.05 to 0.12."""

_FILE = "probes.npz"
_CLEAR_LOG_ODDS = 1


@dataclass(frozen=True)
class ReferenceOutputs:
    """Rows that no calibration saw, with fp32's outputs one below the other."""

    rows: Sequence[TokenRow]
    expected: Floats

    @classmethod
    def record(cls, rows: Sequence[TokenRow], fp32: Session) -> Self:
        return cls(rows, _outputs(rows, fp32))

    def disagreement(self, session: Session) -> float:
        """Give the outputs' error as a share of their spread. A clear decision that flips counts as 1."""
        outputs, expected = _outputs(self.rows, session), self.expected
        if len(expected) == len(self.rows):
            odds, expected_odds = np.diff(outputs), np.diff(expected)
            if np.any((odds * expected_odds < 0) & (np.abs(expected_odds) > _CLEAR_LOG_ODDS)):
                return 1
        with np.errstate(all="ignore"):
            share = np.linalg.norm(outputs - expected) / np.linalg.norm(expected - expected.mean(axis=0))
        return float(share) if np.isfinite(share) else 1

    def save(self, folder: Path) -> None:
        ids = np.concatenate([row.ids for row in self.rows])
        lengths = [(len(row), row.second_length) for row in self.rows]
        np.savez(folder / _FILE, ids=ids, lengths=lengths, expected=self.expected)

    @classmethod
    def load(cls, folder: Path) -> Self:
        with np.load(folder / _FILE) as file:
            lengths, second_lengths = file["lengths"].T
            ids = np.split(file["ids"], np.cumsum(lengths)[:-1])
            return cls(list(map(TokenRow, ids, second_lengths.tolist())), file["expected"])


def _outputs(rows: Sequence[TokenRow], session: Session) -> Floats:
    # A few rows at a time, since the runtime keeps the memory of its largest batch.
    return np.vstack([output for start in range(0, len(rows), 4) for output in session.run(rows[start : start + 4])])
