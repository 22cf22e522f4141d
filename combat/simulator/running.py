"""Running a trial beside the server, where it takes neither the event loop nor the GIL."""

import subprocess
import sys
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Condition
from time import monotonic

import msgspec
from django.utils.translation import gettext as _

from sns_site.rules.simulation.tally import Tally

from . import child

MAX_AT_ONCE = 2
MAX_SECONDS = 180
# Long enough for the trial that this one replaces to end.
WAIT_SECONDS = 2

# For each running trial, the browser that asked for it, by its table.
_running: dict[str, str] = {}
_trial_ended = Condition()


class CutShort(Exception):
    """Its message tells the GM why."""


def tallies(order: child.Order, table: str, browser: str) -> Generator[Tally, None, None]:
    """Blocks until each next estimate. Closing it ends the child."""
    try:
        with _place(table, browser), _start() as process:
            try:
                yield from _follow(process, order)
            finally:
                process.kill()
    except OSError as error:
        raise CutShort(_("The trial could not start: {cause}").format(cause=error)) from error


@contextmanager
def _place(table: str, browser: str) -> Iterator[None]:
    """A table or a browser gets one place at most, so that nobody shuts the others out."""

    def obstacle() -> str:
        if table in _running or browser in _running.values():
            return _("Another of your trials is still running. Stop it first.")
        if len(_running) >= MAX_AT_ONCE:
            message = _("This server is already playing {limit} trials. Try again in a moment.")
            return message.format(limit=MAX_AT_ONCE)
        return ""

    with _trial_ended:
        if not _trial_ended.wait_for(lambda: not obstacle(), WAIT_SECONDS):
            raise CutShort(obstacle())
        _running[table] = browser
    try:
        yield
    finally:
        with _trial_ended:
            del _running[table]
            _trial_ended.notify_all()


def _start() -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-m", child.__name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        # `-m` looks here first, and so finds this very copy of the code.
        cwd=Path(__file__).parents[2],
        creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
    )


def _follow(process: subprocess.Popen[bytes], order: child.Order) -> Generator[Tally, None, None]:
    assert process.stdin
    assert process.stdout
    deadline = monotonic() + MAX_SECONDS
    with process.stdin:
        process.stdin.write(msgspec.json.encode(order))
    # A child that is killed may leave half a line.
    while (line := process.stdout.readline()).endswith(b"\n"):
        tally = msgspec.json.decode(line, type=Tally)
        yield tally
        if tally.runs == order.runs:
            return
        if monotonic() > deadline:
            message = _("A trial may take {seconds} seconds at most.")
            raise CutShort(message.format(seconds=MAX_SECONDS))
    raise CutShort(_("The trial broke off unexpectedly."))
