"""Running a trial beside the server, where it takes neither the event loop nor the GIL."""

import subprocess
import sys
from collections.abc import Generator
from pathlib import Path
from threading import BoundedSemaphore
from time import monotonic

import msgspec
from django.utils.translation import gettext as _

from sns_site.rules.simulation.tally import Tally

from . import child

MAX_AT_ONCE = 2
MAX_SECONDS = 180
# Long enough for the trial that this one replaces to end.
WAIT_SECONDS = 1

_places = BoundedSemaphore(MAX_AT_ONCE)


class CutShort(Exception):
    """Its message tells the GM why."""


def tallies(order: child.Order) -> Generator[Tally, None, None]:
    """Blocks until each next estimate. Closing it ends the child."""
    if not _places.acquire(timeout=WAIT_SECONDS):
        message = _("This server is already playing {limit} trials. Try again in a moment.")
        raise CutShort(message.format(limit=MAX_AT_ONCE))
    try:
        with _start() as process:
            try:
                yield from _follow(process, order)
            finally:
                process.kill()
    except OSError as error:
        raise CutShort(_("The trial could not start: {cause}").format(cause=error)) from error
    finally:
        _places.release()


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
