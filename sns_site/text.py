"""Turning a user's file into text."""

from charset_normalizer import from_bytes


class NotText(ValueError):
    def __init__(self) -> None:
        super().__init__("it is not text in UTF-8, UTF-16 or Windows-1252")


def decode(content: bytes) -> str:
    # Names may be any jumble of symbols, so no text is too messy to be text.
    encodings = ["utf_8", "utf_16", "cp1252"]
    match = from_bytes(content, cp_isolation=encodings, threshold=float("inf")).best()
    if match is None:
        raise NotText
    return str(match)
