"""A saved table that plays by post. Its clerk and its senders run when the test says so."""

import html
import re
from datetime import timedelta
from functools import cache
from secrets import token_hex

from django.utils import timezone
from django.utils.html import strip_tags

from combat.post import clerk
from combat.post.calls import Awaited, stored_calls
from combat.post.models import PostalTable
from combat.post.notices import queue
from sns_site.rules import commands as c
from sns_site.tables.access.browsers import COOKIE
from sns_site.tables.access.seating import confirm, seat_of, sit_down
from tests.support.seats import Browser, Sitting
from tests.support.table import Table, enemy, gun, hero, sword

USUAL = {"markup": "bbcode", "round_mark": "⟳", "end_mark": "■"}


def fighters():
    tough = {"health": 500}
    return (
        hero("Anna", gun(), ranged=20, **tough),
        hero("Boris", sword(), **tough),
        enemy("Guard", sword(), melee=20, **tough),
    )


class Game(Sitting):
    """A fight at its first round or tick, where all are due. Anna and Boris have players."""

    ahead = timedelta()

    def __init__(self, rules, *more, by_post=True, options=None, name="Docks", **settings):
        super().__init__(Table(rules, *fighters(), *more, **options or {}), name)
        self.gm.press(c.Start(modifiers=dict.fromkeys(self.state.fighters, -99)))
        if rules == "rounds":
            self.gm.press(c.NextRound())
        self.player = cache(self.player)
        self.anna, self.boris = self.player("Anna"), self.player("Boris")
        if by_post:
            self.configure(**settings)

    def browser(self, role, fighter=""):
        """Seated without its link and first page, which would take most of a test's time."""
        browser = Browser(self.pk)
        browser.cookies[COOKIE] = token_hex()
        sit_down(seat_of(self.pk, role, fighter), browser.identity)
        confirm(self.pk, browser.identity)
        return browser

    def configure(self, **settings):
        answer = self.gm.send("by-post", **USUAL | {"by_post": "on"} | settings)
        assert (answer.status_code, answer.text) == (200, "")
        self.wait()

    def wait(self, **time):
        """Let time pass, and then do what a worker's thread would."""
        Game.ahead += timedelta(**time)
        for table in clerk.needing_attention(timezone.now()):
            clerk.attend(table)
        for destination in queue.destinations_due(timezone.now()):
            queue.deliver(destination)

    def do(self, browser, kind, who=None, prose="", **fields):
        """Press a command whose fighters are given by name."""
        if who:
            fields["who"] = self[who].id
        if "targets" in fields:
            fields["targets"] = tuple(self[name].id for name in fields["targets"])
            fields["weapon"] = self[who].weapons[0].id
        answer = browser.press(kind(**fields), prose=prose)
        assert answer.status_code == 200, answer.text
        self.wait()

    def tap(self, browser, label):
        """Press the fight page's button with this label."""
        command = button(browser.read("fight"), label)["value"]
        assert browser.send("press", command=command).status_code == 200
        self.wait()

    def say(self, browser, prose, **more):
        answer = browser.send("write-post", prose=prose, **more)
        assert answer.status_code == 200, answer.text

    @property
    def now(self):
        return self.state.running.now

    @property
    def awaited(self):
        calls, known = stored_calls(PostalTable.objects.get(pk=self.pk)), self.state.fighters
        return [
            f"{known[call.who].name if call.who else 'GM'} {call.kind}"
            for call in calls
            if call.kind is not Awaited.ROUND
        ]

    def copy(self, browser, **query):
        found = re.search(
            r'id="forum-text"[^>]*>(.*)</textarea', browser.read("forum-copy", **query), re.S
        )
        return html.unescape(found[1]) if found else ""


def button(page, label):
    """The attributes of the button whose text begins with this label."""
    for attributes, content in re.findall(r"<button([^>]*)>(.*?)</button>", page, re.S):
        if text_of(content).startswith(label):
            return {k: html.unescape(v) for k, v in re.findall(r'([\w-]+)="([^"]*)"', attributes)}
    raise LookupError(label)


def text_of(page):
    return " ".join(html.unescape(strip_tags(page)).split())
