"""A table's seven pages without a browser: they tap, and take its pushes."""

from functools import cache
from http.client import HTTPConnection

from tests.support.remote import Remote, pushes_until


class KeptConnection(HTTPConnection):
    def close(self):
        pass


class Page(Remote):
    def __init__(self, port):
        super().__init__(port)
        self.connection = cache(lambda: KeptConnection("127.0.0.1", port, timeout=30))
        self.pushed = self.odds = 0

    def follow(self, socket, version):
        for push in pushes_until(socket, version):
            self.pushed += len(push.get("content", ""))
            self.odds += "figures" in push


class Table:
    def __init__(self, server, campaign, stack):
        self.campaign, self.version = campaign, campaign.version
        self.pages = campaign.remotes(lambda: Page(server.port))
        self.sockets = {page: stack.enter_context(page.socket()) for page in self.pages.values()}

    def tap(self):
        seat, command = self.campaign.next_action()
        response = self.pages[seat].act(command)
        assert response.status == 200, response.text
        self.version += 1
        for page, socket in self.sockets.items():
            page.follow(socket, self.version)
