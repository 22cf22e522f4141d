"""The four themes, large text, a phone's notch and its home screen."""

import json
from urllib.parse import urljoin

from tests.support.pictures import opened

from .tables import blade, enemy, fight, hero, join_path

SMALL_PHONE = {"width": 360, "height": 640}
BACKGROUNDS = ("page", "card", "raised")
INKS = ("text", "muted", "accent", "party", "enemies")
PAIRS = [
    *((ink, background) for ink in INKS for background in BACKGROUNDS),
    *(("on-side", "party"), ("on-side", "enemies"), ("on-bright", "bright")),
]
COLOUR = """name => {
    const probe = document.body.appendChild(document.createElement("i"));
    probe.style.color = `var(--${name})`;
    return getComputedStyle(probe).color.match(/\\d+/g).map(Number);
}"""
BROKEN_WORDS = """() => [...document.querySelectorAll("h1, h2, h3, legend, .tabbar > *")]
    .filter(each => each.checkVisibility() && each.offsetWidth > 1)
    .flatMap(each => [...each.childNodes].filter(node => node.nodeType === Node.TEXT_NODE))
    .flatMap(node => [...node.data.matchAll(/\\p{L}+/gu)].filter(word => {
        const range = new Range();
        range.setStart(node, word.index);
        range.setEnd(node, word.index + word[0].length);
        return new Set([...range.getClientRects()].map(part => part.top)).size > 1;
    })).map(word => word[0])"""
TOO_WIDE = """() => [...document.querySelectorAll("html, main")]
    .filter(each => each.scrollWidth > each.clientWidth + 1).map(each => each.tagName)"""
CRAMPED_TABS = """() => [...document.querySelectorAll(".tabbar > *")].filter(tab => {
    const range = new Range();
    range.selectNodeContents(tab);
    const [label, box] = [range, tab].map(each => each.getBoundingClientRect());
    return label.left < box.left || label.right > Math.min(box.right, innerWidth);
}).map(tab => tab.textContent)"""


def skirmish(rules):
    return fight(rules, hero("Anna", blade()), enemy("Guard", blade()))


def contrast(*colours):
    """As WCAG defines it."""

    def luminance(colour):
        levels = (level / 255 for level in colour)
        red, green, blue = (
            x / 12.92 if x <= 0.04045 else ((x + 0.055) / 1.055) ** 2.4 for x in levels
        )
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue

    darker, lighter = sorted(map(luminance, colours))
    return (lighter + 0.05) / (darker + 0.05)


def test_each_setting_has_its_own_readable_colours_in_dark_and_light(server, phone):
    pages = []
    for rules in ("ticks", "rounds"):
        page = phone(server.demo(skirmish(rules))["players"]["Anna"]).page
        for scheme in ("dark", "light"):
            page.emulate_media(color_scheme=scheme)
            colours = {name: page.evaluate(COLOUR, name) for name in set().union(*PAIRS)}
            assert [pair for pair in PAIRS if contrast(*map(colours.get, pair)) < 4.5] == []
            assert (max(colours["page"]) < 64) == (scheme == "dark")
            pages.append(tuple(colours["page"]))
    assert len(set(pages)) == 4


def test_german_at_twice_the_text_size_breaks_no_heading_and_no_tab(server, laptop, phone):
    links = server.demo(skirmish("mixed"))
    joining, found = join_path(laptop(links["gm"])), []
    own = "gear/", "rules/", "recap/"
    for link, pages in (
        (links["gm"], ("invite/", "prepare/", "catalogue/", "delete/")),
        (links["players"]["Anna"], ("", *own, "/", joining)),
    ):
        page = phone(link, locale="de-DE", viewport=SMALL_PHONE).page
        page.context.new_cdp_session(page).send(
            "Page.setFontSizes", {"fontSizes": {"standard": 32}}
        )
        for address in [urljoin(page.url, each) for each in pages]:
            page.goto(address)
            assert page.evaluate("getComputedStyle(document.body).fontSize") == "32px"
            for check in (BROKEN_WORDS, CRAMPED_TABS, TOO_WIDE):
                found += [(address, each) for each in page.evaluate(check)]
    assert not found, "\n".join(map(str, found))


def test_controls_keep_clear_of_the_notch_and_the_home_bar(server, phone):
    gm = phone(server.demo(skirmish("mixed"))["gm"], viewport=SMALL_PHONE)
    insets = {"top": 47, "bottom": 34, "left": 20, "right": 20}
    session = gm.context.new_cdp_session(gm.page)
    session.send("Emulation.setSafeAreaInsetsOverride", {"insets": insets})

    def check(selector):
        box = gm.page.locator(selector).bounding_box()
        assert 47 <= box["y"] <= 640 - 34 - box["height"] + 1
        assert 20 <= box["x"] <= 360 - 20 - box["width"] + 1

    for part in ("body > header", "body > main", ".tabbar"):
        check(part)
    gm.open_dialog("More").page.locator("dialog").evaluate("dialog => dialog.scrollTo(0, 9999)")
    check("dialog a[href='/']")


def test_a_home_screen_finds_icons_of_the_stated_sizes(server, phone):
    page = phone("/").page

    def fetch(address):
        return page.request.get(urljoin(f"http://127.0.0.1:{server.port}", address)).body()

    manifest = page.locator("[rel=manifest]").get_attribute("href")
    icons = [icon for icon in json.loads(fetch(manifest))["icons"] if icon["type"] == "image/png"]
    stated = {urljoin(manifest, icon["src"]): icon["sizes"] for icon in icons}
    stated[page.locator("[rel=apple-touch-icon]").get_attribute("href")] = "180x180"
    actual = ["{}x{}".format(*opened(fetch(address)).size) for address in stated]
    assert actual == list(stated.values()) == ["192x192", "512x512", "180x180"]
