"""Where pages are, and where phones can reach this server."""

from contextlib import suppress
from functools import lru_cache
from ipaddress import ip_address

import ifaddr
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.urls import reverse

_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "utun", "tun", "wg")


@lru_cache(maxsize=16384)
def url(name: str, *arguments: object) -> str:
    """Remembered, since every push asks for a dozen."""
    return reverse(name, args=arguments)


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest home network first."""
    found = [
        (adapter.nice_name.lower().startswith(_VIRTUAL_ADAPTERS), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    found.sort(key=lambda each: (each[0], not each[1].startswith("192.168.")))
    addresses = (ip_address(ip) for _virtual, ip in found)
    return [str(ip) for ip in addresses if not (ip.is_loopback or ip.is_link_local)]


def reachable_hosts(listen_host: str) -> list[str]:
    """The hosts to put in a link, for a server that listens on this one."""
    if listen_host in ("0.0.0.0", "::"):
        return lan_addresses() or ["localhost"]
    return [f"[{listen_host}]" if ":" in listen_host else listen_host]


def share_url(request: HttpRequest, path: str) -> str:
    """A link for another device, which `localhost` would not lead here."""
    if settings.PUBLIC_URL:
        return settings.PUBLIC_URL + path
    host, port = split_domain_port(request.get_host())
    if _is_loopback(host):
        host = reachable_hosts(settings.LISTEN_HOST)[0]
    return f"{request.scheme}://{host}{':' if port else ''}{port}{path}"


def _is_loopback(host: str) -> bool:
    with suppress(ValueError):
        address = ip_address(host.strip("[]"))
        return address.is_loopback or address.is_unspecified
    return host == "localhost"
