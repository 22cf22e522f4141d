"""Draws an SVG as a token's mask: `python -m tests.browser.token_icon FILE.svg`."""

import sys
from io import BytesIO
from pathlib import Path

from PIL import Image

from .devices import chromium

TOKENS = Path(__file__).parents[2] / "static" / "tokens"
PIXELS = 128
# Six shades are enough for smooth edges, and keep a mask under a kilobyte.
SHADE = 51


def draw(source):
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 4 * PIXELS, "height": 4 * PIXELS})
        page.goto(source.resolve().as_uri())
        drawn = Image.open(BytesIO(page.screenshot(omit_background=True))).convert("RGBA")
    cover = drawn.getchannel("A").reduce(4).point(lambda alpha: round(alpha / SHADE) * SHADE)
    mask = Image.new("RGBA", cover.size)
    mask.putalpha(cover)
    mask.save(TOKENS / f"{source.stem}.webp", lossless=True, quality=100, method=6)


if __name__ == "__main__":
    draw(Path(sys.argv[1]))
