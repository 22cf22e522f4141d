"""Long regions are pushed without the rows that the page has already. connection.js keeps those."""

import re

LONG = 30_000
_ROW = re.compile(r'<li id="([^"]+)".*?</li>')
_STAND_IN = '<li id="{}" data-same></li>'


def abridge(html: str, earlier: str) -> str:
    if len(html) < LONG:
        return html
    known = {row[0] for row in _ROW.finditer(earlier)}
    return _ROW.sub(lambda row: _STAND_IN.format(row[1]) if row[0] in known else row[0], html)
