"""Speed as a player feels it, in a real browser."""

import statistics
import time

from sns_site.rules.actions.free_roll import RollDice
from sns_site.rules.presets import DEFAULT_PRESET, PRESETS
from tests.browser.devices import PHONE, Device, chromium
from tests.support.remote import Remote

from .rig import ms, running_server

SLOW_NETWORK = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 1_600_000 / 8,
    "uploadThroughput": 750_000 / 8,
}
CLOCK = "performance.timeOrigin + performance.now()"
# A timer that a frame's callback sets fires once that frame is painted.
PAINTED = f"requestAnimationFrame(() => setTimeout(() => resolve({CLOCK})))"
WATCH = f"""() => {{ window.changed = new Promise((resolve, reject) => {{
    document.addEventListener("table:changed", () => {PAINTED}, {{once: true}});
    setTimeout(() => reject(new Error("no push arrived")), 8000) }}) }}"""
LOADED = f"""window.loaded = new Promise(resolve =>
    addEventListener("DOMContentLoaded", () => {PAINTED}))"""
CHOICES = {
    "target": ".targets input:not(:checked)",
    "mode": "#chips-mode input:not(:checked)",
    "point": ".ground",
}
CHOOSE = f"""async (selector) => {{
    const control = document.querySelector(selector);
    const form = document.querySelector(".panel"), start = {CLOCK};
    if (control.form) control.click();
    else control.dispatchEvent(new KeyboardEvent("keydown", {{key: "ArrowDown"}}));
    const shown = await new Promise(resolve => {PAINTED});
    const whole = await new Promise(resolve => new MutationObserver((_, observer) => {{
        if (!form.dataset.odds || form.querySelector("#act small").textContent === "…") return;
        observer.disconnect();
        {PAINTED};
    }}).observe(form, {{subtree: true, childList: true, attributeFilter: ["data-sketch"]}}));
    return [shown - start, whole - start];
}}"""
TAPS = 15


def slow_phone(browser, server, *, slow_network=True):
    phone = Device(browser, server, PHONE)
    tools = phone.context.new_cdp_session(phone.page)
    tools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    if slow_network:
        tools.send("Network.enable")
        tools.send("Network.emulateNetworkConditions", SLOW_NETWORK)
        phone.sizes = []
        tools.on(
            "Network.loadingFinished", lambda done: phone.sizes.append(done["encodedDataLength"])
        )
    return phone


def first_load(browser, server, path):
    """From the link until all scripts have run and the timeline is painted, and its icons in."""
    phone = slow_phone(browser, server)
    phone.page.add_init_script(LOADED)
    phone.page.wait_for_timeout(700)  # For its browser to finish starting.
    phone.open(path).page.wait_for_timeout(500)
    script = """async () => [await loaded - performance.timeOrigin,
        Math.max(...performance.getEntriesByType("resource")
            .filter(each => each.name.includes("/tokens/")).map(each => each.responseEnd))]"""
    ready, whole = phone.page.evaluate(script)
    size = sum(phone.sizes)
    phone.context.close()
    return ready / 1000, whole / 1000, size


def tap_to_other_phone(browser, server, campaign):
    """From sending an action, to the next painted frame on a slow phone."""
    other = slow_phone(browser, server, slow_network=False).open(campaign.link(campaign.party[0]))
    remote, durations = Remote(server.port, campaign.link("gm")), []
    for _ in range(TAPS):
        command = campaign.next_action()[1]
        other.page.wait_for_timeout(700)
        other.page.evaluate(WATCH)
        tapped = time.time()
        remote.act(command)
        other.page.wait_for_timeout(150)
        durations.append(other.page.evaluate("changed") / 1000 - tapped)
    woken = wake(other, remote)
    other.context.close()
    return statistics.median(durations), woken


def choosing(browser, server, campaign, selector):
    """From a choice until it is painted as chosen, and until cost and odds are too."""
    gm = slow_phone(browser, server).open(campaign.link("gm"))
    times = []
    for _ in range(7):
        gm.page.wait_for_timeout(500)
        times.append(gm.page.evaluate(CHOOSE, selector))
    gm.context.close()
    shown, whole = (statistics.median(each) / 1000 for each in zip(*times, strict=True))
    return f"shown in {ms(shown)}, with cost and odds in {ms(whole)}"


def wake(phone, gm):
    """A step happens while the page is hidden, and so without its socket."""
    show = """hidden => { Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
        document.dispatchEvent(new Event("visibilitychange")); return %s }"""  # noqa: E501
    phone.page.evaluate(show % CLOCK, True)
    phone.page.wait_for_timeout(200)
    gm.press(RollDice())
    phone.page.evaluate(WATCH)
    woken = phone.page.evaluate(show % CLOCK, False)
    return (phone.page.evaluate("changed") - woken) / 1000


def long_pack(browser, server, campaign):
    phone = slow_phone(browser, server).open(campaign.link(campaign.party[0]))
    phone.open(campaign.table.get_absolute_url() + "gear/").page.wait_for_timeout(2000)
    loaded = phone.page.evaluate("performance.getEntriesByType('navigation')[0].loadEventStart")
    phone.open_dialog("Thing", "#pack").page.evaluate(WATCH)
    tapped = phone.find("Drop into").evaluate(f"drop => {{ drop.click(); return {CLOCK} }}")
    changed = phone.page.evaluate("changed") - tapped
    return f"loads in {ms(loaded / 1000)}, shows a change {ms(changed / 1000)} after the tap"


def run():
    with running_server() as server, chromium() as browser:
        from .tables import SIZES, Campaign

        rows = []
        for rules in PRESETS:
            for size in SIZES if rules == DEFAULT_PRESET else ["usual"]:
                campaign = Campaign(rules, SIZES[size])
                campaign.play_to(20)
                link = campaign.link(campaign.party[0])
                load, icons, sent = sorted(first_load(browser, server, link) for _ in range(5))[2]
                tap, woken = tap_to_other_phone(browser, server, campaign)
                figure = (
                    f"new phone {ms(load)} (icons {ms(icons)}), {sent / 1000:.0f} kB; "
                    f"tap to other phone {ms(tap)}; woken {ms(woken)}"
                )
                rows.append((f"{rules}, {size}", figure))
            for choice, selector in CHOICES.items():
                chosen = choosing(browser, server, Campaign(rules, SIZES["usual"]), selector)
                rows.append((f"{rules}, usual, choosing a {choice}", chosen))
        pack = long_pack(browser, server, Campaign("mixed", 3, pack=300))
        return [*rows, ("A pack of 300 items on the slow phone", pack)]
