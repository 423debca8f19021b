"""What an evaluation gives."""

from msgspec import Struct

from cotext.evaluation.estimates import Estimate


class BoundaryReport(Struct):
    """The first system is the service with its defaults. `estimate` is its first measure, with an interval."""

    data: str
    items: int
    systems: dict[str, dict[str, float | None]]
    estimate: Estimate
