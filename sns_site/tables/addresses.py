"""Where pages are, and where phones can reach this server."""

import re
from functools import lru_cache
from ipaddress import IPv4Address, IPv4Network, IPv6Address, ip_address

import ifaddr
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.urls import reverse

_VIRTUAL_ADAPTER = re.compile(
    # Linux and macOS give an adapter's name,
    "^(br-|bridge|cni|docker|feth|ipsec|lx[cd]|podman|ppp|tap|u?tun|vbox|veth|virbr|vm|vnic|wg|zt)"
    # and Windows its description.
    "|hamachi|hyper-v|tailscale|tunnel|virtual|vpn|wintun|zerotier",
    re.IGNORECASE,
)
EVERYWHERE = ("0.0.0.0", "::")
_HOME_NETWORKS = IPv4Network("192.168.0.0/16")


@lru_cache(maxsize=16384)
def url(name: str, *arguments: object) -> str:
    """Django's `reverse`, cached, since every push needs a dozen addresses."""
    return reverse(name, args=arguments)


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest home network first."""
    found = {
        IPv4Address(ip.ip): bool(_VIRTUAL_ADAPTER.search(adapter.nice_name))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    }

    def rank(address: IPv4Address) -> tuple[bool, ...]:
        # In a real network the router is number 1. In a virtual one, this machine is.
        is_router = address.packed[-1] == 1
        return found[address], is_router, not address.is_private, address not in _HOME_NETWORKS

    usable = (address for address in found if not (address.is_loopback or address.is_link_local))
    return [str(address) for address in sorted(usable, key=rank)]


def reachable_hosts(listen_host: str) -> list[str]:
    """The hosts to put in a link, for a server that listens on this one."""
    if listen_host in EVERYWHERE:
        return lan_addresses() or ["localhost"]
    return [f"[{listen_host}]" if ":" in listen_host else listen_host]


def own_origin(request: HttpRequest) -> str:
    return f"{request.scheme}://{request.get_host()}"


def shared_origins(own: str) -> list[str]:
    """Where other devices may find this server, the likeliest first, for a page at this origin."""
    if settings.PUBLIC_URL:
        return [settings.PUBLIC_URL]
    scheme, _slashes, netloc = own.partition("://")
    host, port = split_domain_port(netloc)
    hosts = [*([] if is_local(host) else [host]), *reachable_hosts(settings.LISTEN_HOST)]
    return [f"{scheme}://{host}{':' if port else ''}{port}" for host in dict.fromkeys(hosts)]


def share_url(request: HttpRequest, path: str) -> str:
    """A link for another device."""
    return shared_origins(own_origin(request))[0] + path


def is_local(host: str) -> bool:
    """Whether this name would lead another device to itself."""
    address = parse_ip(host)
    return host == "localhost" or bool(address and (address.is_loopback or address.is_unspecified))


def parse_ip(host: str) -> IPv4Address | IPv6Address | None:
    """None for a name. An IPv4 address in IPv6's notation comes back as IPv4."""
    try:
        address = ip_address(host.strip("[]"))
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address
