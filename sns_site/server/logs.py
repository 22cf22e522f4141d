"""Keeping seat links, join codes and the server's key out of the log."""

import logging
import re

_LINK = re.compile(r"(?:(?<![\w.])/[sj]/|[?&](?:key|local|carry)=)([\w.-]{6,})")


class DiscreetFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        """Hide each secret wherever it occurs, since a database's error may quote it too."""
        text = super().format(record)
        for secret in _LINK.findall(text):
            text = text.replace(secret, "[secret]")
        return text
