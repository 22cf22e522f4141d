"""Turning a user's file into text."""

from charset_normalizer import from_bytes


class NotText(ValueError):
    def __init__(self) -> None:
        super().__init__("it is not text in UTF-8, UTF-16 or Windows-1252")


def decode(content: bytes) -> str:
    # Names may be any jumble of symbols, so how messy a text looks must not count: with a sample
    # of one character, the first encoding that fits every byte wins.
    match = from_bytes(
        content,
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        steps=1,
        chunk_size=1,
        threshold=float("inf"),
        preemptive_behaviour=False,
    ).best()
    if match is None:
        raise NotText
    return str(match)
