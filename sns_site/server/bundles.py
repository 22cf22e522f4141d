"""Serves the styles and scripts that always go together as one file each.

Over plain http a browser fetches six files at a time, so a new phone would otherwise wait for
four more round trips. A browser that has none of them yet can get them inside its first page.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any, cast

from django.conf import settings
from django.contrib.staticfiles.storage import staticfiles_storage
from django.core.files.base import ContentFile
from django.templatetags.static import static
from markupsafe import Markup
from servestatic.storage import CompressedManifestStaticFilesStorage

BUNDLES = {
    "css/every-page.css": ("css/base.css", "css/controls.css", "css/tokens.css"),
    "css/live-page.css": ("css/table.css", "css/log.css"),
    "css/fight-page.css": ("css/board.css", "css/stage.css", "css/fight.css"),
    "js/every-page.js": ("js/taps.js",),
    "js/live-page.js": (
        *("vendor/htmx.min.js", "vendor/hx-ws.min.js", "js/connection.js", "js/commands.js"),
        *("js/attention.js", "js/results.js", "js/awake.js"),
    ),
    "js/fight-page.js": (
        *("js/timeline.js", "js/field.js", "js/panel.js", "js/pointing.js", "js/odds.js"),
    ),
}

# Indentation, and comments that are whole lines. None of these files has a string of several lines.
_FOR_READERS = re.compile(rb"^[ ]*(//.*\n|/\*[^*\n]*\*/\n)?", re.MULTILINE)


_SCRIPT = Markup('<script defer fetchpriority="high" src="{}"></script>')
_STYLES = Markup('<link rel="stylesheet" href="{}">')


class BundlingStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    def post_process(self, paths: dict[str, Any], **options: Any) -> Iterator[Any]:
        for name, parts in BUNDLES.items():
            # A script need not end its last statement.
            joint = b"\n;" if name.endswith(".js") else b"\n"
            content = joint.join(
                (settings.ASSET_DIR / "static" / each).read_bytes() for each in parts
            )
            self.delete(name)
            paths[self.save(name, ContentFile(_FOR_READERS.sub(b"", content)))] = self, name
        yield from super().post_process(paths, **options)


def addresses(name: str) -> list[str]:
    """Its address or, where static files are not collected, those of its parts."""
    return [static(each) for each in ((name,) if _are_collected() else BUNDLES[name])]


def bundle(name: str, nonce: str = "") -> Markup:
    """The tags that load it. With the nonce of a page's security policy, they hold it inline."""
    is_script = name.endswith(".js")
    if nonce and _are_collected():
        tag = "script" if is_script else "style"
        return Markup('<{0} nonce="{1}">{2}</{0}>').format(tag, nonce, _content(name))
    return Markup().join((_SCRIPT if is_script else _STYLES).format(url) for url in addresses(name))


def _are_collected() -> bool:
    return isinstance(staticfiles_storage, BundlingStorage) and not settings.DEBUG


@cache
def _content(name: str) -> Markup:
    storage = cast(BundlingStorage, staticfiles_storage)
    with storage.open(storage.stored_name(name)) as file:
        return Markup(file.read().decode())
