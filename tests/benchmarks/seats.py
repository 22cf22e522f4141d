"""A table's seven pages without a browser: they take its pushes, and ask for what pages ask for."""

import html
import re
from functools import cache
from http.client import HTTPConnection
from urllib.parse import urlencode

from tests.support.forms import filled
from tests.support.remote import Remote, pushes_until

REGION = re.compile(r'<hx-partial id="([^"]+)"[^>]*>(.*?)</hx-partial>', re.DOTALL)


class KeptConnection(HTTPConnection):
    def close(self):
        pass


class OddsAsker:
    """Asks when odds.js would."""

    def __init__(self):
        self._asked = None

    def addresses(self, content):
        for name, region in REGION.findall(content):
            slot, basis = (
                re.search('data-ask="(.*?)"', region),
                re.search('data-basis="(.*?)"', region),
            )
            is_new = True
            if name == "panel":
                before, self._asked = self._asked, slot and basis[1]
                is_new = self._asked and self._asked != before
            if slot and is_new:
                yield f"{html.unescape(slot[1])}?{urlencode(filled(region), True)}"


class Page(Remote):
    def __init__(self, port):
        super().__init__(port)
        self.connection = cache(lambda: KeptConnection("127.0.0.1", port, timeout=30))
        self.odds, self.pushed = OddsAsker(), 0

    def follow(self, socket, version):
        content = "".join(push.get("content", "") for push in pushes_until(socket, version))
        self.pushed += len(content)
        for address in self.odds.addresses(content):
            assert self.request("GET", address).status == 200


class Table:
    def __init__(self, server, campaign, stack):
        self.campaign, self.version = campaign, campaign.version
        self.pages = campaign.remotes(lambda _worker: Page(server.port))
        self.sockets = {page: stack.enter_context(page.socket()) for page in self.pages.values()}

    def tap(self):
        seat, command = self.campaign.next_action()
        response = self.pages[seat].act(command)
        assert response.status == 200, response.text
        self.version += 1
        for page, socket in self.sockets.items():
            page.follow(socket, self.version)
