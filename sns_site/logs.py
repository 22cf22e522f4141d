"""Keeping seat links and join codes out of the server's log."""

import logging
import re

_LINK = re.compile(r"(?<![\w.])/[sj]/([\w-]{6,})")


class DiscreetFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        """A database's error may quote the secret too, so it goes wherever it stands."""
        text = super().format(record)
        for secret in _LINK.findall(text):
            text = text.replace(secret, "[secret]")
        return text
