"""The GM's help with phones that do not get in."""

import sys

from django.conf import settings
from django.http.request import split_domain_port

from ..addresses import EVERYWHERE, is_local, reachable_hosts, shared_origins, url
from ..models import Role
from .fragments import Fragment
from .scene import Scene
from .seats import InvitePage

MAX_OTHER_ADDRESSES = 6


class NetworkHelp(Fragment, frozen=True, kw_only=True):
    """`alone` says that no phone is here, and `reachable` that one could be."""

    template = "tables/network_help.html"
    alone: bool
    reachable: bool
    listens_everywhere: bool
    system: str
    port: str
    other_origins: tuple[str, ...]
    join_path: str


def network_help(scene: Scene) -> NetworkHelp | None:
    if scene.gm is None or not scene.code or settings.PUBLIC_URL:
        return None
    not_phones = {seat.browser for seat in scene.gm.held_seats if seat.role != Role.PLAYER}
    first, *others = shared_origins(InvitePage.of(scene).origin)
    return NetworkHelp(
        alone=not (scene.gm.browsers - not_phones or scene.gm.requests),
        reachable=not all(map(is_local, reachable_hosts(settings.LISTEN_HOST))),
        listens_everywhere=settings.LISTEN_HOST in EVERYWHERE,
        system=sys.platform,
        port=split_domain_port(first.partition("://")[2])[1] or "80",
        other_origins=tuple(others[:MAX_OTHER_ADDRESSES]),
        join_path=url("join", scene.code),
    )
