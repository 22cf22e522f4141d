"""What each departure from plain Django saves of a tap: its action, pushes and odds."""

import html
import re
import sys
import tempfile
from contextlib import ExitStack
from functools import cache
from http.client import HTTPConnection
from random import Random
from unittest.mock import patch
from urllib.parse import urlencode

from sns_site.rules.presets import PRESETS
from tests.support.forms import filled
from tests.support.remote import Remote, pushes_until
from tests.support.server import Server

from .actions import cpu_in_turns
from .plain import DEPARTURES
from .rig import attach, ms

TAPS = 200
REGION = re.compile(r'<hx-partial id="([^"]+)"[^>]*>(.*?)</hx-partial>', re.DOTALL)
ODDS = re.compile(r'hx-get="([^"]+)"\s+hx-trigger="odds"')


class KeptConnection(HTTPConnection):
    def close(self):
        pass


class Page(Remote):
    """Keeps its connection and asks for its odds, as a browser does."""

    def __init__(self, port):
        super().__init__(port)
        self.connection = cache(lambda: KeptConnection("127.0.0.1", port, timeout=30))
        self.regions, self.pushed = {}, 0

    def read(self, socket, version):
        content = "".join(push.get("content", "") for push in pushes_until(socket, version))
        self.regions |= REGION.findall(content)
        self.pushed += len(content)

    def ask_for_odds(self):
        for region in self.regions.values():
            if slot := ODDS.search(region):
                address = f"{html.unescape(slot[1])}?{urlencode(filled(region), True)}"
                assert self.request("GET", address, headers={"HX-Request": "true"}).status == 200


class Table:
    def __init__(self, server, campaign, stack):
        self.campaign, self.version = campaign, campaign.version
        self.pages = campaign.remotes(lambda _worker: Page(server.port))
        self.sockets = {page: stack.enter_context(page.socket()) for page in self.pages.values()}

    def tap(self):
        seat, command = self.campaign.next_action()
        assert self.pages[seat].act(command).status == 200
        self.version += 1
        for page, socket in self.sockets.items():
            page.read(socket, self.version)
        for page in self.sockets:
            page.ask_for_odds()


def server_without(departure, folder):
    with patch(
        "tests.support.server.SNS", [sys.executable, "-m", f"{__package__}.plain", departure]
    ):
        return Server(folder).start()


def measure(rules, servers):
    from .tables import SIZES, Campaign

    with ExitStack() as stack:
        tables = [
            Table(s, Campaign(rules, SIZES["usual"], chance=Random(1)), stack) for s in servers
        ]
        taps = [(s.process.pid, table.tap) for s, table in zip(servers, tables, strict=True)]
        costs = cpu_in_turns(*taps, turns=TAPS, calls=1)
    pushed = [sum(page.pushed for page in table.sockets) for table in tables]
    for name, cost, size in zip(DEPARTURES, costs, pushed, strict=True):
        saved = f"{1 - costs[0] / cost:.0%} of that and {1 - pushed[0] / size:.0%} of pushed bytes"
        yield f"A tap, {rules}, taking out {name}", f"{ms(cost)} CPU; keeping it saves {saved}"


def run():
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        servers = []
        for departure in DEPARTURES:
            servers.append(server_without(departure, folder))
            stack.callback(servers[-1].stop)
        attach(folder)
        return [row for rules in PRESETS for row in measure(rules, servers)]
