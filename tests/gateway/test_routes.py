from urllib.parse import unquote, urlsplit

import pytest
from hypothesis import given
from hypothesis import strategies as st
from litestar.utils import normalize_path

from cotext.api.envelope import Role
from cotext.api.errors import NotFoundError
from cotext_gateway.routes import canonical, route_of, target

PIECES = ["/", "//", "v1", "terminology", "check", "%2F", "%", "?", "#", ";", "\\", " ", "\n", "\0", "é", ".", "v2"]


@pytest.mark.parametrize(
    ("method", "path", "role", "is_repeatable"),
    [
        ("POST", "/v1/boundary/pairs", Role.USER, True),
        ("POST", "/v1/terminology/metric", Role.USER, True),
        ("GET", "/v1/terminology/termbases/law/export", Role.USER, True),
        ("GET", "/termbases/law/v2/languages", Role.ANYONE, True),
        ("POST", "/v1/corpus/generate", Role.USER, False),
        ("POST", "/v1/boundary/collections/speeches/documents", Role.USER, False),
        ("DELETE", "/v1/boundary/collections/speeches", Role.ADMIN, False),
        ("POST", "/v1/wsi/not-invented-yet", Role.USER, False),
        ("POST", "/v1/terminology/not-invented-yet", Role.ADMIN, False),
        ("PUT", "/v1/boundary/pairs", Role.ADMIN, False),
        ("GET", "/v1/not-invented-yet/either", Role.USER, True),
        ("POST", "/v1/boundary/collections/speeches/next", Role.USER, True),
        ("POST", "/v1/terminology/termbases/law/restore", Role.ADMIN, False),
        ("PUT", "/v1/terminology/termbases/check", Role.ADMIN, False),
        ("POST", "/termbases/law/v2/check", Role.USER, True),
        ("GET", "/v2/words", Role.USER, True),
        ("POST", "/termbases/law/v2/words/delete", Role.ADMIN, False),
    ],
)
def test_each_route_has_its_key_and_only_known_computations_are_repeated(method, path, role, is_repeatable):
    route = route_of(method, path)
    assert (route.role, route.is_repeatable) == (role, is_repeatable)


def test_of_a_termbases_routes_only_the_upload_is_streamed():
    path = "/v1/terminology/termbases/law"
    assert route_of("PUT", path).is_streamed
    assert not any(route_of(*each).is_streamed for each in [("POST", path), ("PUT", f"{path}/restore")])


@pytest.mark.parametrize(
    ("method", "path", "template"),
    [
        ("GET", "/v1/boundary/collections/secret/passages/7", "/v1/boundary/collections/{name}/passages/{passage}"),
        ("GET", "/v1/boundary/secret", "/v1/boundary/*"),
        ("OPTIONS", "/termbases/secret/v2/check", "/v1/terminology/*"),
    ],
)
def test_a_template_holds_none_of_a_users_words(method, path, template):
    assert route_of(method, path).template == template


@given(st.lists(st.sampled_from(PIECES)).map("".join), st.binary())
def test_a_service_reads_the_path_that_the_gateway_judged(path, query):
    try:
        judged = canonical(path)
    except NotFoundError:
        assert {".", ".."} & set(path.split("/"))
        return
    sent = urlsplit(target(judged, query))
    assert (normalize_path(unquote(sent.path)), sent.fragment) == (judged, "")
