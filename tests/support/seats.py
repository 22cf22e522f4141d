"""A saved table and the browsers around it, without a server."""

import json
import re
from functools import cached_property
from html import unescape

import msgspec
from django.test import Client
from django.urls import reverse

from sns_site.home.new_tables import scenario_table
from sns_site.regions import REGIONS
from sns_site.rules.scenarios.files import Scenario
from sns_site.tables.access.browsers import COOKIE, digest
from sns_site.tables.access.seating import confirm, seat_of
from sns_site.tables.journal.snapshot import current
from sns_site.tables.live.renderer import Renderer
from sns_site.tables.models import Role


class Browser(Client):
    def __init__(self, table=None, **options):
        super().__init__(**options)
        self.table = table

    @property
    def identity(self):
        return digest(self.cookies[COOKIE].value)

    @property
    def number(self):
        """Of its device, as the GM sees it."""
        return current(self.table).device(self.identity).number

    def url(self, name, *arguments):
        return reverse(name, args=[self.table, *arguments])

    def read(self, name, /, *arguments, **query):
        response = self.get(self.url(name, *arguments), query)
        assert response.status_code == 200
        return response.content.decode()

    def send(self, name, /, *arguments, **data):
        return self.post(self.url(name, *arguments), data, headers={"HX-Request": "true"})

    def press(self, command, **data):
        return self.send("press", command=msgspec.json.encode(command).decode(), **data)

    def odds(self, **choices):
        """The texts that come with a draft of an attack, by their slots' ids."""
        draft = self.read("draft", **choices | {"tab": "attack", "shown_tab": "attack"})
        brought = re.search('data-odds="(.*?)"', draft)
        return json.loads(unescape(brought[1])) if brought else {}

    def calculation(self, region):
        """What would follow a push of this region."""
        snapshot = current(self.table)
        scene, listed = Renderer(snapshot).scene(snapshot.viewer(self.identity)), REGIONS[region]
        return (fragment := listed.present(scene)) and listed.figures(scene, fragment)

    def figures(self, region):
        return calculation.run() if (calculation := self.calculation(region)) else {}


def carry_token(browser):
    """What a phone's page puts into its address bar."""
    page = browser.get(browser.url("fight"), headers={"User-Agent": "iPhone Instagram"}).text
    return re.search(r'data-carry="([^"]+)"', page)[1]


class Sitting:
    def __init__(self, laid, name="Docks"):
        self.table = scenario_table(name, Scenario("", laid.state, []))
        self.pk = self.table.pk

    def browser(self, role=None, fighter=""):
        browser = Browser(self.pk)
        if role:
            browser.get(seat_of(self.pk, role, fighter).get_absolute_url(), follow=True)
            confirm(self.pk, browser.identity)  # As its page's socket would.
        return browser

    @cached_property
    def gm(self):
        return self.browser(Role.GM)

    def player(self, name):
        return self.browser(Role.PLAYER, self[name].id)

    @property
    def state(self):
        return current(self.pk).state

    @property
    def version(self):
        return current(self.pk).version

    def __getitem__(self, name):
        (fighter,) = (f for f in self.state.fighters.values() if f.name == name)
        return fighter

    def item(self, holder, name):
        items = self.state.stash if holder == "stash" else self[holder].items
        return next(item for item in items if item.name == name)
