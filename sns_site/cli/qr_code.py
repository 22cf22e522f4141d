from io import StringIO

import segno
from django.core.management.color import supports_color

# From the 256 colours, since themes redefine the first 16.
_WHITE_ON_BLACK = "\x1b[38;5;231;48;5;16m"
_RESET = "\x1b[0m"


def print_qr_code(address: str) -> None:
    """Print a QR code in white on black, since a terminal's own colours could invert it."""
    drawing = StringIO()
    segno.make_qr(address).terminal(drawing, compact=True, border=2)
    coloured = supports_color()
    for line in drawing.getvalue().splitlines():
        print(f"{_WHITE_ON_BLACK}{line}{_RESET}" if coloured else line)
