from types import NoneType

import pytest

from cotext.api import languagetool, review, termbases
from cotext.api.endpoints import ENDPOINTS
from tests.benchmarks.worst_requests import cases_of

SMALL_ANSWERS = [review.COLLECTIONS, termbases.LIST, termbases.GET]


def is_costly(endpoint):
    """An editor's GET is its POST with less room, and its paths with a termbase's name have the same handlers."""
    if endpoint in languagetool.ENDPOINTS:
        return endpoint.method == "POST" and "{name}" not in endpoint.path
    return endpoint.request is not NoneType or (endpoint.method == "GET" and endpoint not in SMALL_ANSWERS)


@pytest.mark.parametrize("service", ENDPOINTS)
def test_the_benchmark_has_a_worst_case_for_each_endpoint_with_a_body_or_a_large_answer(service):
    listed = {case.endpoint for case in cases_of(service)}
    assert [endpoint for endpoint in filter(is_costly, ENDPOINTS[service]) if endpoint not in listed] == []
