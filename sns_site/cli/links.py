"""A table's links, for whoever has the machine."""

import json

from django.conf import settings

from sns_site.home.admission import local_key, server_key
from sns_site.tables.access.seating import seat_of
from sns_site.tables.addresses import reachable_hosts
from sns_site.tables.journal.snapshot import current
from sns_site.tables.models import Role, Table

from . import DEFAULT_PORT

_LISTENING = "listening.json"


def note_listening(host: str, port: int) -> None:
    (settings.DATA_DIR / _LISTENING).write_text(json.dumps([host, port]))


def last_listening() -> tuple[str, int]:
    note = settings.DATA_DIR / _LISTENING
    host, port = json.loads(note.read_text()) if note.exists() else ("0.0.0.0", DEFAULT_PORT)
    return host, port


def origin() -> str:
    """Today's address of the server that last ran on this data folder."""
    if settings.PUBLIC_URL:
        return settings.PUBLIC_URL
    host, port = last_listening()
    return f"http://{reachable_hosts(host)[0]}:{port}"


def path_with_key() -> str:
    """The first page with all tables, for a browser on any device."""
    return f"/?key={server_key()}"


def path_with_local_key() -> str:
    """The same, for a browser on this machine only."""
    return f"/?local={local_key()}"


def path_of(table: Table, role: Role, fighter: str = "") -> str:
    return seat_of(table.pk, role, fighter).get_absolute_url()


def player_paths(table: Table) -> dict[str, str]:
    fighters = current(table.pk).state.fighters.values()
    return {f.name: path_of(table, Role.PLAYER, f.id) for f in fighters if not f.hidden}


def print_paths(table: Table) -> None:
    paths = {
        "table": table.pk,
        "gm": path_of(table, Role.GM),
        "screen": path_of(table, Role.SCREEN),
        "players": player_paths(table),
    }
    print(json.dumps(paths))
