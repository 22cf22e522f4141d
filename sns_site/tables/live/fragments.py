"""Pieces of a page as plain values. Equal ones are rendered once a language, and sent once."""

import re
from functools import lru_cache
from typing import ClassVar

import msgspec
from django.template import Context, Engine
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from msgspec import Struct
from msgspec.structs import asdict

from sns_site.rules.commands import Command

_INDENTATION = re.compile(r"\n\s*")


class Fragment(Struct, frozen=True):
    """Its fields are its template's whole context."""

    template: ClassVar[str]

    def __str__(self) -> SafeString:
        return _rendered(self, get_language())


class Listing(Fragment, frozen=True):
    """A fragment that may grow large, and is therefore kept only briefly."""

    def __str__(self) -> SafeString:
        return _rendered_briefly(self, get_language())


def _render(fragment: Fragment, _language: str) -> SafeString:
    values = Context(asdict(fragment), use_l10n=False, use_tz=False)
    html = Engine.get_default().get_template(fragment.template).render(values)
    return SafeString(_INDENTATION.sub(" ", html).strip())


_rendered = lru_cache(maxsize=8192)(_render)
_rendered_briefly = lru_cache(maxsize=64)(_render)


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
    style: str = ""
    confirm: str = ""
    key: str = ""
