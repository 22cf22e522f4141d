"""Printing users' text without letting it steer the terminal."""

import re

# Control characters, and those that turn the direction of writing around.
_STEERING = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    return _STEERING.sub(lambda found: ascii(found[0])[1:-1], text)
