"""Where the page is served, and the tokens that its addresses carry."""

import errno
import os
import secrets
import socket
from collections.abc import Iterable
from dataclasses import dataclass, field
from ipaddress import IPv4Address, IPv4Network

import ifaddr

from ghost_voice.problem import Problem

LOOPBACK = "127.0.0.1"
_CHOSEN = "GHOST_VOICE_ADDRESS"
# 79 bits, in signs that are not mistaken for each other when typed on a television.
_TOKEN_SIGNS, _TOKEN_LENGTH = "abcdefghjkmnpqrstuvwxyz23456789", 16
_LIKELIEST_FIRST = [IPv4Network(each) for each in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
# Containers, virtual machines and VPNs have addresses that no phone in the room can reach.
_VIRTUAL = (
    "docker",
    "br-",
    "bridge",
    "veth",
    "vir",
    "vbox",
    "vm",
    "hyper-v",
    "tun",
    "utun",
    "tap",
    "wg",
    "tailscale",
)


def _token() -> str:
    return "".join(secrets.choice(_TOKEN_SIGNS) for _ in range(_TOKEN_LENGTH))


@dataclass
class Addresses:
    port: int
    network: list[str] = field(default_factory=list)  # this laptop's addresses that phones are served on
    laptop_token: str = field(default_factory=_token)
    phones_token: str = field(default_factory=_token)

    @property
    def for_laptop(self) -> str:
        return f"http://{LOOPBACK}:{self.port}/{self.laptop_token}/"

    def for_phones(self, address: str) -> str:
        return f"http://{address}:{self.port}/{self.phones_token}/"

    def is_loopback(self, host: str) -> bool:
        return self._names(host, (LOOPBACK, "localhost"))

    def is_ours(self, host: str) -> bool:
        return self.is_loopback(host) or self._names(host, self.network)

    def _names(self, host: str, addresses: Iterable[str]) -> bool:
        name, _, port = host.lower().partition(":")
        return name in addresses and (port or "80") == str(self.port)


def on_the_network() -> str:
    """The address that a phone is likeliest to reach, from the laptop's own interfaces."""
    if chosen := os.environ.get(_CHOSEN):
        try:
            return str(IPv4Address(chosen.strip()))
        except ValueError:
            raise Problem(f"{_CHOSEN} must be an address like 192.168.1.20, not {chosen!r}.") from None
    found = [
        (adapter.nice_name.lower(), IPv4Address(each.ip))
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
    ]
    usable = [
        (name, address) for name, address in found if not (address.is_loopback or address.is_link_local)
    ]
    if not usable:
        raise Problem("The laptop is on no network. Join the phones' Wi-Fi, then say: show it on our phones.")
    return str(min(usable, key=lambda each: _unlikeliness(*each))[1])


def _unlikeliness(interface: str, address: IPv4Address) -> tuple[bool, list[bool]]:
    return interface.startswith(_VIRTUAL), [address not in network for network in _LIKELIEST_FIRST]


def listening_on(address: str, port: int) -> socket.socket:
    try:
        return socket.create_server((address, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Problem(
                f"Port {port} is in use. Choose another with --port, or leave that out for any free one."
            ) from None
        if error.errno == errno.EADDRNOTAVAIL:
            raise Problem(f"{address} is not an address of this laptop. Check {_CHOSEN}.") from None
        reason = os.strerror(error.errno or 0).lower()
        raise Problem(f"Cannot serve on port {port}: {reason}. Choose one above 1023 with --port.") from None
