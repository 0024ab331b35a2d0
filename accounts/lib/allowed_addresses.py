"""Where a webhook or a push may go. Anyone can name an address for our server to call."""

import re
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import urlsplit

from django.conf import settings
from django.utils.translation import gettext as _

Address = IPv4Address | IPv6Address

_NAT64 = ip_network("64:ff9b::/96")
_UNICAST = ip_network("2000::/3")
# Tunnels and protocols' own ranges, some of which some versions of Python call global.
_SPECIAL = [
    ip_network(each)
    for each in ("192.0.0.0/24", "192.88.99.0/24", "2001::/23", "2002::/16", "3fff::/20")
]
_HOST = re.compile(r"([\w-]{1,63}\.)*[\w-]{1,63}\.?|[0-9a-f:.]*:[0-9a-f:.]*")


class Forbidden(Exception):
    """Its words are for the hook's owner, and so never tell what a name resolved to."""


def is_public(address: Address) -> bool:
    address = _unwrapped(address)
    if address.version == 6 and address not in _UNICAST:
        return False
    special = address.is_multicast or any(address in network for network in _SPECIAL)
    return address.is_global and not special


def require_address(text: str, secure: bool) -> None:
    """The operator's own networks may be called without TLS."""
    address = ip_address(text)
    if any(_unwrapped(address) in ip_network(network) for network in _named_networks()):
        return
    if not (secure and "public" in settings.WEBHOOK_NETWORKS and is_public(address)):
        raise Forbidden(_("This site does not send there: it takes a public HTTPS address."))


def require_url(url: str) -> None:
    """The checks that need no DNS look-up. A name's addresses are checked at each call."""
    if not re.fullmatch(r"[!-~]+", url):
        raise Forbidden(_("Write the address in ASCII, with no spaces."))
    try:
        parts = urlsplit(url)
        sound = parts.port != 0 and _HOST.fullmatch(parts.hostname or "")
    except ValueError:
        sound = False
    if not sound:
        raise Forbidden(_("Give a whole address, such as https://example.org/plaza."))
    if parts.scheme not in (("https", "http") if _named_networks() else ("https",)):
        raise Forbidden(_("The address must begin with https://."))
    if "@" in parts.netloc:
        raise Forbidden(_("The address may hold no name or password. Check the signature instead."))
    with suppress(ValueError):
        require_address(parts.hostname or "", parts.scheme == "https")


def _named_networks() -> list[str]:
    return [network for network in settings.WEBHOOK_NETWORKS if network != "public"]


def _unwrapped(address: Address) -> Address:
    """The IPv4 address that an IPv6 one only stands for."""
    if isinstance(address, IPv6Address) and (address.ipv4_mapped or address in _NAT64):
        return IPv4Address(address.packed[-4:])
    return address
