"""Pieces of a page as plain values, so that what has not changed is neither rendered nor sent."""

from typing import ClassVar, Self

import msgspec
from django.utils.translation import get_language
from markupsafe import Markup, escape
from msgspec import Struct
from msgspec.structs import asdict, replace

from sns_site.rules.actions.base import Command

from ..caches import memoized
from ..templating import templates


class Fragment(Struct, frozen=True, cache_hash=True):
    """Its fields are its template's whole context."""

    template: ClassVar[str]

    def __html__(self) -> Markup:
        return Markup(templates().get_template(self.template).render(asdict(self)))

    def __str__(self) -> str:
        return self.__html__()


class ListItem(Fragment, frozen=True):
    """An element with this id, usually an `<li>`."""

    element: str


class Unchanged(ListItem, frozen=True):
    """Stands in for a row that the page has already. connection.js keeps that row."""

    tag: str = "li"

    def __html__(self) -> Markup:
        return Markup(f'<{self.tag} id="{escape(self.element)}" data-same></{self.tag}>')


class Listing(Fragment, frozen=True):
    rows: tuple[ListItem, ...]

    def since(self, earlier: "Listing") -> Self:
        known = set(earlier.rows)
        rows = (Unchanged(row.element) if row in known else row for row in self.rows)
        return replace(self, rows=tuple(rows))


def update(fragment: Fragment | None, earlier: Fragment | None) -> str:
    """What turns a page that shows the earlier fragment into one that shows this one."""
    return _update(fragment, earlier, get_language()) if fragment else ""


@memoized(size=64)
def _update(fragment: Fragment, earlier: Fragment | None, _language: str) -> str:
    """A table's sockets ask in turn, and most of them for the same."""
    if isinstance(fragment, Listing) and isinstance(earlier, Listing):
        fragment = fragment.since(earlier)
    return str(fragment)


def encoded(command: Command) -> str:
    return msgspec.json.encode(command).decode()


class Button(Fragment, frozen=True, kw_only=True):
    """Gives a `command`, opens the `dialog` at a URL, or leads to a `link`. Else it is off."""

    template = "tables/button.html"

    label: str
    command: str = ""
    dialog: str = ""
    link: str = ""
    hint: str = ""
    # The id of the room that it keeps for odds.
    odds: str = ""
    style: str = ""
    confirm: str = ""
    key: str = ""
