import pytest

from cotext.api.errors import SetupError
from cotext.settings import Settings
from cotext_gateway.service import GatewaySettings


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("API_KEYS", "two s3crets", "COTEXT_API_KEYS: a key has"),
        ("ADMIN_KEYS", " , ", "COTEXT_ADMIN_KEYS: a key has"),
        ("SERVICE_KEYS", "s3creté", "COTEXT_SERVICE_KEYS: a key has"),
        ("UPSTREAMS__WSI", "http://me:s3cret@wsi:8080", "COTEXT_UPSTREAMS: give only the scheme"),
        ("UPSTREAMS__WSI", "http://wsi:8080/v1", "give only the scheme"),
        ("UPSTREAMS__WSI", "wsi:8080", "COTEXT_UPSTREAMS=wsi:8080"),
        ("CORS_ORIGINS", "app.example.org", "as in https://app.example.org"),
        ("ALLOWED_HOSTS", "https://cotext.example.org", "COTEXT_ALLOWED_HOSTS=https://cotext.example.org: give a"),
        ("OTLP_ENDPOINT", "collector", "COTEXT_OTLP_ENDPOINT=collector"),
    ],
)
def test_a_wrong_setting_is_named_and_a_secret_is_not_shown(monkeypatch, name, value, message):
    monkeypatch.setenv(f"COTEXT_{name}", value)
    with pytest.raises(SetupError, match=message) as caught:
        GatewaySettings.load()
    assert "s3cret" not in caught.value.detail


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "", "192.0.2.1"])
def test_listening_beyond_loopback_takes_a_key(host):
    with pytest.raises(SetupError, match="COTEXT_API_KEYS"):
        GatewaySettings(service_keys="k").check_address(host)
    with pytest.raises(SetupError, match="COTEXT_SERVICE_KEYS"):
        Settings().check_address(host)
    GatewaySettings(admin_keys="k").check_address(host)
    Settings(service_keys="k").check_address(host)


def test_only_a_process_that_a_balancer_can_reach_waits_before_it_stops():
    assert [Settings().drain_seconds_on(host) for host in ("localhost", "::1", "0.0.0.0")] == [0, 0, 5]


def test_traces_are_not_exported_until_either_variable_names_a_collector(monkeypatch):
    assert Settings.load().otlp_endpoint is None
    monkeypatch.setenv("OTEL_EXPORTER_OTLP_ENDPOINT", "http://collector:4318")
    assert Settings.load().otlp_endpoint.port == 4318


def test_a_head_may_take_longer_than_a_balancer_stays_idle_unless_read_seconds_is_set(monkeypatch):
    assert GatewaySettings.load().head_seconds > 60
    monkeypatch.setenv("COTEXT_READ_SECONDS", "30")
    assert GatewaySettings.load().head_seconds == 30
