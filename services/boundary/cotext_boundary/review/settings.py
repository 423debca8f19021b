from pydantic import PositiveFloat

from cotext.settings import Settings


class ReviewSettings(Settings):
    review_lease_seconds: PositiveFloat = 900
    """How long a passage stays with a reviewer who does nothing."""
