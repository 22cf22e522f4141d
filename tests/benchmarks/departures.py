"""What each departure from plain Django saves of a tap: its action, pushes and odds."""

import sys
import tempfile
from contextlib import ExitStack
from random import Random
from unittest.mock import patch

from sns_site.rules.presets import PRESETS
from tests.support.server import Server

from .actions import cpu_in_turns
from .plain import DEPARTURES
from .rig import attach, ms
from .seats import Table

TAPS = 200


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
        costs = cpu_in_turns(*taps, turns=TAPS)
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
