"""Serves the styles and scripts that always go together as one file each.

Over plain http a browser fetches six files at a time, so a new phone would otherwise wait for
four more round trips.
"""

import re
from collections.abc import Iterator
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.storage import staticfiles_storage
from django.core.files.base import ContentFile
from django.templatetags.static import static
from servestatic.storage import CompressedManifestStaticFilesStorage

BUNDLES = {
    "css/every-page.css": ("css/base.css", "css/controls.css", "css/tokens.css"),
    "css/live-page.css": ("css/table.css", "css/log.css"),
    "css/fight-page.css": ("css/board.css", "css/stage.css", "css/fight.css"),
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


def bundle(name: str) -> list[str]:
    """Its address or, where static files are not collected, those of its parts."""
    is_collected = isinstance(staticfiles_storage, BundlingStorage) and not settings.DEBUG
    return [static(each) for each in ((name,) if is_collected else BUNDLES[name])]
