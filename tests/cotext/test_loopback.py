import socket

import pytest

from cotext.loopback import is_loopback, resolves_to_loopback


def resolve_to(monkeypatch, *addresses):
    entries = [(socket.AF_INET, socket.SOCK_STREAM, 6, "", (address, 0)) for address in addresses]
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_: entries)


@pytest.mark.parametrize("host", ["localhost", "LocalHost", "127.0.0.1", "127.8.9.10", "::1"])
def test_localhost_and_loopback_addresses_are_this_machine(host):
    assert is_loopback(host)


@pytest.mark.parametrize("host", ["", "0.0.0.0", "::", "192.0.2.1", "localhost.example", "127.0.0.1.example"])
def test_other_hosts_are_not(host):
    assert not is_loopback(host)


def test_a_name_that_points_at_loopback_counts_only_as_an_address_to_listen_on(monkeypatch):
    resolve_to(monkeypatch, "127.0.0.1")
    assert not is_loopback("rebound.example")
    assert resolves_to_loopback("rebound.example")


def test_a_name_with_one_public_address_is_not_a_loopback_address_to_listen_on(monkeypatch):
    resolve_to(monkeypatch, "127.0.0.1", "192.0.2.1")
    assert not resolves_to_loopback("both.example")
