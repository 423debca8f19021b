"""How many rows a review must sample, for a share that may be anything."""

import math
from statistics import NormalDist

from cotext.api.corpus import SampleSizeRequest, SampleSizeResponse
from cotext.api.errors import InvalidInputError

_CONFIDENCE = 0.95
_GREATEST_VARIANCE = 0.5 * 0.5


def sample_size(request: SampleSizeRequest) -> SampleSizeResponse:
    if request.k is not None and request.confidence is not None:
        raise InvalidInputError("k stands in the place of the z-score of confidence. Send one of the two.")
    # To three decimals, as in the tables that people check a size against: 1.645, 1.96, 2.576.
    k = request.k or round(-NormalDist().inv_cdf((1 - (request.confidence or _CONFIDENCE)) / 2), 3)
    spread, rows = k**2 * _GREATEST_VARIANCE, request.population
    size = rows * spread / (request.error**2 * (rows - 1) + spread) if spread else 0
    return SampleSizeResponse(min(max(math.ceil(round(size, 9)), 1), rows), abs(k))
