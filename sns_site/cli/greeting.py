"""Telling the GM where the server is, and taking them there."""

import os
import sys
import webbrowser

from django.conf import settings

from sns_site.tables.addresses import reachable_hosts

from .links import path_with_key, path_with_local_key
from .qr_code import print_qr_code


def print_addresses(host: str, port: int, state: str) -> None:
    first, *others = (f"http://{each}:{port}" for each in reachable_hosts(host))
    # A service's log is no place for a key that works from anywhere.
    on_terminal = sys.stdout.isatty()
    first_page = path_with_key() if on_terminal else path_with_local_key()
    print(f"sns-combat is {state} at {first}{first_page}")
    for other in others:
        print(f"  or, on another network, {other}{first_page}")
    if on_terminal:
        print_qr_code(first + first_page)
        print("This address and code are the GM's: they open every table.")
        print("Players scan the code that a table shows under Invite.")
    else:
        print_qr_code(f"{first}/")
        print("To open and create tables from another device, see `sns tables`.")
    print(f"Data: {settings.DATA_DIR}")


def open_first_page(host: str, port: int) -> None:
    """By the loopback address where that works, since it stays when the network changes."""
    # Without a desktop, Python would start a text browser in the server's own terminal.
    has_desktop = any(map(os.environ.get, ("BROWSER", "DISPLAY", "WAYLAND_DISPLAY")))
    if has_desktop or sys.platform in ("darwin", "win32"):
        own = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}.get(host) or reachable_hosts(host)[0]
        webbrowser.open(f"http://{own}:{port}{path_with_local_key()}")
