"""Watching a server's child processes."""

import subprocess
import time

# Nobody can be hurt, so ten thousand fights outlast any test.
ENDLESS = {
    "rules": "ticks",
    "fighters": [{"name": "Anna"}, {"name": "Boris"}, {"name": "Thug", "side": "enemies"}],
}


def living():
    """The parent and niceness of each process, by its id."""
    listing = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid=,nice=,stat="], text=True)
    rows = map(str.split, listing.splitlines())
    return {int(pid): (int(parent), nice) for pid, parent, nice, stat in rows if "Z" not in stat}


def children(server):
    return [pid for pid, (parent, _) in living().items() if parent == server.process.pid]


def ends(pid):
    deadline = time.monotonic() + 10
    while pid in living() and time.monotonic() < deadline:
        time.sleep(0.05)
    return pid not in living()
