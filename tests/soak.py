"""`python -m tests.soak [ROUNDS]` kills the server again and again in the middle of play."""

import sqlite3
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPException
from random import Random

from sns_site.rules.actions.free_roll import RollDice
from tests.browser.devices import PHONE, Device, chromium
from tests.support.remote import Remote
from tests.support.server import Server

SENDERS = 3
MOST_STEPS_A_ROUND = 1000


class Sender:
    """Like a page, it keeps its nonce until the command is answered."""

    def __init__(self, server, link):
        self.seat, self.acknowledged = Remote(server.port, link), 0

    def send(self, number):
        assert self.seat.press(RollDice(), nonce=f"n{number}").status == 200

    def send_next(self):
        self.send(self.acknowledged)
        self.acknowledged += 1

    def play_until_cut_off(self):
        with suppress(OSError, HTTPException):
            for _ in range(MOST_STEPS_A_ROUND):
                self.send_next()


def saved_version(server):
    with closing(sqlite3.connect(server.data_dir / "tables.sqlite3")) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return database.execute("SELECT version FROM tables_table").fetchone()[0]


def soak(browser, folder, rounds):
    """Returns the number of steps, and of those that were saved but not acknowledged."""
    chance, unanswered = Random(rounds), 0
    with Server(folder) as server, ThreadPoolExecutor(SENDERS) as pool:
        links = server.demo()
        senders = [Sender(server, links["gm"]) for _ in range(SENDERS)]
        phone = Device(browser, server, PHONE).open(links["players"]["Anna"])
        first = phone.version

        def acknowledged():
            return first + sum(sender.acknowledged for sender in senders)

        for _ in range(rounds):
            playing = [pool.submit(sender.play_until_cut_off) for sender in senders]
            time.sleep(chance.uniform(0.1, 0.5))
            server.stop(kill=True)
            for each in playing:
                each.result()
            shown = phone.version
            server.start()
            assert saved_version(server) >= max(acknowledged(), shown), "a step was lost"
            unanswered += saved_version(server) - acknowledged()
            for sender in senders:
                sender.send_next()
                sender.send(sender.acknowledged - 1)
            assert saved_version(server) == acknowledged(), "a step counted twice"
            phone.wait_for_version(acknowledged())
        phone.context.close()
    assert (server.errors, phone.faults) == ("", [])
    return acknowledged() - first, unanswered


if __name__ == "__main__":
    rounds = int(sys.argv[1]) if sys.argv[1:] else 50
    with chromium() as browser, tempfile.TemporaryDirectory() as folder:
        steps, unanswered = soak(browser, folder, rounds)
    print(f"{rounds} kills, {steps} steps, none lost or doubled; {unanswered} saved unanswered")
