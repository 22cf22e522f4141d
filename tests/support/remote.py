"""A seat at a running server, over real HTTP and a real socket, without a browser."""

import html
import json
import re
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from secrets import token_hex
from urllib.parse import urlencode

import msgspec
from websockets.sync.client import connect

from sns_site.rules.actions.attack import Attack
from sns_site.rules.actions.reload import Reload


class Remote:
    def __init__(self, port, link=None):
        self.port, self.cookies, self.home, self.page = port, {}, None, ""
        if link:
            self.home = self.request("GET", link).getheader("Location")
            self.page = self.request("GET", self.home).text

    @property
    def headers(self):
        return {
            "Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items()),
            "Origin": f"http://127.0.0.1:{self.port}",
        }

    def connection(self):
        return HTTPConnection("127.0.0.1", self.port, timeout=30)

    def request(self, method, path, data=None, headers=None):
        sent = self.headers
        if method == "POST":
            sent["Content-Type"] = "application/x-www-form-urlencoded"
            sent["X-CSRFToken"] = self.cookies.get("csrftoken", "")
            sent["HX-Request"] = "true"
        connection = self.connection()
        try:
            connection.request(method, path, urlencode(data or {}, True), sent | (headers or {}))
            response = connection.getresponse()
            response.text = response.read().decode()
        finally:
            connection.close()
        for header in response.headers.get_all("Set-Cookie") or ():
            self.cookies |= {name: each.value for name, each in SimpleCookie(header).items()}
        return response

    def press(self, command, **data):
        data["command"] = msgspec.json.encode(command).decode()
        return self.request("POST", f"/t/{self.table}/do/", data)

    def act(self, command):
        """Send an attack or a reload as the action form does, and anything else as a button."""
        if not isinstance(command, Attack | Reload):
            return self.press(command, nonce=token_hex(8))
        tab, chosen = command.__struct_config__.tag, msgspec.to_builtins(command)
        empty = dict.fromkeys(("turn", "aim", "modifier", "walk", "mode_of"), "")
        data = empty | {"tab": tab, "shown_tab": tab, "nonce": token_hex(8)} | chosen
        return self.request("POST", f"/t/{self.table}/act/", data)

    @property
    def table(self):
        return self.home.split("/")[2]

    def id_of(self, name):
        return re.search(rf'id="lane-([^"]+)"[^>]*data-fighter="{re.escape(name)}"', self.page)[1]

    @property
    def socket_path(self):
        return html.unescape(re.search(r'hx-ws:connect="([^"]+)"', self.page)[1])

    def socket(self, path=None, **headers):
        url = f"ws://127.0.0.1:{self.port}{path or self.socket_path}"
        return connect(url, additional_headers=self.headers | headers, proxy=None, max_size=None)


def pushes_until(socket, version, timeout=10):
    """All messages up to the first one that is at this version or later."""
    messages = [json.loads(socket.recv(timeout))]
    while messages[-1]["version"] < version:
        messages.append(json.loads(socket.recv(timeout)))
    return messages


def regions_in(messages):
    """What the pushes add up to."""
    regions = {}
    content = "".join(message.get("content", "") for message in messages)
    for name, pushed in re.findall(r'<hx-partial id="([^"]+)"[^>]*>(.*?)</hx-partial>', content):
        regions[name] = _with_kept_rows(pushed, regions.get(name, ""))
    return regions


def _with_kept_rows(pushed, earlier):
    def kept(same):
        return re.search(rf'<{same[1]} id="{same[2]}".*?</{same[1]}>', earlier)[0]

    return re.sub(r'<(\w+) id="([^"]+)" data-same></\1>', kept, pushed)
