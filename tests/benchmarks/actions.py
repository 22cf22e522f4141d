"""What one action costs the server, beside a bare Django POST in the same run."""

import statistics
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager

import psutil

from sns_site.rules.presets import PRESETS
from tests.remote import Remote, pushes_until

from .rig import ms, running_server

ACTIONS = 300


def cpu_seconds(pid):
    times = psutil.Process(pid).cpu_times()
    return times.user + times.system


@contextmanager
def playing(server, campaign):
    """Yields a function that takes one action, and returns how long all screens took to get it."""
    remotes = campaign.remotes(lambda _worker: Remote(server.port))
    with ExitStack() as stack:
        sockets = [stack.enter_context(remote.socket()) for remote in remotes.values()]
        version = max(pushes_until(socket, 0)[-1]["version"] for socket in sockets)

        def act(command=None):
            nonlocal version
            seat, command = ("gm", command) if command else campaign.next_action()
            version += 1
            start = time.perf_counter()
            response = remotes[seat].press(command)
            assert response.status == 200, response.text
            for socket in sockets:
                pushes_until(socket, version)
            return time.perf_counter() - start

        act.remotes = remotes
        yield act


def measure(pid, act, count=ACTIONS):
    """Server CPU per action, and the median time until every screen has it."""
    for _ in range(20):
        act()
    before = cpu_seconds(pid)
    durations = [act() for _ in range(count)]
    return (cpu_seconds(pid) - before) / count, statistics.median(durations)


def bare_post():
    command = [sys.executable, "-m", "tests.benchmarks.bare"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process, ExitStack() as stack:
        stack.callback(process.terminate)
        remote = Remote(int(process.stdout.readline()))
        sockets = [stack.enter_context(remote.socket("/")) for _ in range(7)]

        def act():
            start = time.perf_counter()
            assert remote.request("POST", "/", {"command": "x" * 100}).status == 200
            for socket in sockets:
                socket.recv(10)
            return time.perf_counter() - start

        return measure(process.pid, act)[0]


def run():
    with running_server() as server:
        from .tables import SIZES, Campaign

        bare = bare_post()
        rows = [("Bare POST with 7 sockets, CPU", ms(bare))]
        for rules in PRESETS:
            for size, fighters in SIZES.items():
                with playing(server, Campaign(rules, fighters)) as act:
                    cpu, wall = measure(server.process.pid, act, ACTIONS // (1 + fighters // 50))
                figure = f"{ms(cpu)} CPU ({cpu / bare:.1f} × bare), on all screens in {ms(wall)}"
                rows.append((f"Action, {rules}, {size}", figure))
    return rows
