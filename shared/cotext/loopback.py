"""Whether a host is this machine."""

import socket
from ipaddress import ip_address


def is_loopback(host: str) -> bool:
    """Judge the host of a URL or a Host header by its spelling: whoever owns a name can point it at 127.0.0.1."""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def resolves_to_loopback(host: str) -> bool:
    """Judge an address to listen on, by all that it resolves to, since those are what the server binds."""
    try:
        return all(is_loopback(str(address[0])) for *_, address in socket.getaddrinfo(host, None))
    except (OSError, ValueError):
        return False
