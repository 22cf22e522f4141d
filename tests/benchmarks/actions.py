"""What a whole tap costs the server, beside a bare Django POST at the same pace."""

import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from itertools import product
from random import Random, getrandbits

import psutil

from sns_site.rules.presets import DEFAULT_PRESET, PRESETS
from tests.support.remote import Remote, pushes_until
from tests.support.server import Server

from .rig import ms, running_server
from .seats import Table

WARM_UP = 20
TAPS = 150
# Time for the odds, which follow a push. The next call would overtake them, and save their cost.
PAUSE_SECONDS = 0.03


def cpu_seconds(pid):
    times = psutil.Process(pid).cpu_times()
    return times.user + times.system


@contextmanager
def playing(server, campaign):
    """Yields a function that takes one action, and returns how long all screens took to get it."""
    remotes = campaign.remotes(lambda: Remote(server.port))
    with ExitStack() as stack:
        sockets = [stack.enter_context(remote.socket()) for remote in remotes.values()]
        version = max(pushes_until(socket, 0)[-1]["version"] for socket in sockets)

        def act(command=None):
            nonlocal version
            seat, command = ("gm", command) if command else campaign.next_action()
            version += 1
            start = time.perf_counter()
            response = remotes[seat].act(command)
            assert response.status == 200, response.text
            for socket in sockets:
                pushes_until(socket, version)
            return time.perf_counter() - start

        act.remotes = remotes
        yield act


@contextmanager
def bare_post():
    """Yields the yardstick's process id, and a function that posts to it once."""
    command = [sys.executable, "-m", "tests.benchmarks.bare"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process, ExitStack() as stack:
        stack.callback(process.terminate)
        remote = Remote(int(process.stdout.readline()))
        sockets = [stack.enter_context(remote.socket("/")) for _ in range(7)]

        def post():
            assert remote.request("POST", "/", {"command": "x" * 100}).status == 200
            for socket in sockets:
                socket.recv(10)

        yield process.pid, post


def cpu_in_turns(*contestants, turns=TAPS):
    """CPU a call for each process and function. They take turns, so noise falls on all alike."""
    for _pid, call in contestants * WARM_UP:
        call()
    before = [cpu_seconds(pid) for pid, _call in contestants]
    for _pid, call in contestants * turns:
        call()
        time.sleep(PAUSE_SECONDS)
    spent = [cpu_seconds(pid) - start for (pid, _), start in zip(contestants, before, strict=True)]
    return [seconds / turns for seconds in spent]


def run():
    """Two servers on one database, so that a table with a field and one without are told apart."""
    with running_server() as server, Server(server.data_dir) as other, bare_post() as yardstick:
        from .tables import SIZES, Campaign

        rows = []
        cases = {*product(PRESETS, ["usual"]), *product([DEFAULT_PRESET], SIZES)}
        for rules, size in sorted(cases):
            with ExitStack() as stack:
                seed, taps = getrandbits(32), []
                for each, field in ((server, True), (other, False)):
                    campaign = Campaign(rules, SIZES[size], chance=Random(seed), field=field)
                    taps.append((each.process.pid, Table(each, campaign, stack).tap))
                cpu, plain, bare = cpu_in_turns(*taps, yardstick)
            beside = f"{cpu / bare:.1f} × the bare POST's {ms(bare)}"
            figure = f"{ms(cpu)} CPU: {beside}, {cpu / plain:.2f} × a tap without a field"
            rows.append((f"A tap, {rules}, {size}", figure))
    return rows
