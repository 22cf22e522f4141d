"""The process that plays a trial: an order in, a tally a line out. It never loads Django."""

import os
import signal
import sys
from threading import Thread

import msgspec

from sns_site.rules.simulation.tally import Tally, simulate
from sns_site.rules.simulation.trial import Trial

REPORT_SECONDS = 0.3
NICENESS = 10


class Order(msgspec.Struct, frozen=True):
    trial: Trial
    runs: int


def give_way() -> None:
    """Let this process have only the time that live tables leave."""
    if sys.platform != "win32":
        os.nice(NICENESS)


def main() -> None:
    # Ctrl+C at the server's terminal reaches this process too.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    give_way()
    order = msgspec.json.decode(sys.stdin.buffer.read(), type=Order)
    latest = msgspec.json.encode(Tally())

    def play() -> None:
        nonlocal latest
        for tally in simulate(order.trial, order.runs):
            latest = msgspec.json.encode(tally)

    # Reports go on however long one fight takes, so a reader who has died is soon noticed.
    player = Thread(target=play, daemon=True)
    player.start()
    playing = True
    while playing:
        player.join(REPORT_SECONDS)
        playing = player.is_alive()
        try:
            sys.stdout.buffer.write(latest + b"\n")
            sys.stdout.buffer.flush()
        except OSError:
            os._exit(0)


if __name__ == "__main__":
    main()
