"""Draw static/icons/ from static/icon.svg: `python -m tests.browser.home_screen_icons`."""

from pathlib import Path

from .devices import chromium

STATIC = Path(__file__).parents[2] / "static"
# A phone cuts an icon to its own shape, and spares only a circle of 80% in the middle.
PAGE = '<body style="margin: 0; padding: 12vw; background: #15130f; line-height: 0">{}'

if __name__ == "__main__":
    with chromium() as browser:
        for size in (180, 192, 512):
            page = browser.new_page(viewport={"width": size, "height": size})
            page.set_content(PAGE.format((STATIC / "icon.svg").read_text()))
            page.screenshot(path=STATIC / "icons" / f"{size}.png")
