"""Speed as a player feels it, in a real browser."""

import statistics

from sns_site.rules.actions.free_roll import RollDice
from sns_site.rules.presets import PRESETS
from tests.browser.devices import PHONE, Device, chromium
from tests.support.remote import Remote

from .actions import cpu_seconds
from .rig import ms, running_server

SLOW_NETWORK = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 1_600_000 / 8,
    "uploadThroughput": 750_000 / 8,
}
CLOCK = "performance.timeOrigin + performance.now()"
WATCH = f"""() => {{ window.changed = new Promise((resolve, reject) => {{
    document.addEventListener("table:changed", () => resolve({CLOCK}), {{once: true}});
    setTimeout(() => reject(new Error("no push arrived")), 8000) }}) }}"""
TAPS = 15


def slow_phone(browser, server):
    phone = Device(browser, server, PHONE)
    tools = phone.context.new_cdp_session(phone.page)
    tools.send("Network.enable")
    tools.send("Network.emulateNetworkConditions", SLOW_NETWORK)
    tools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    phone.sizes = []
    tools.on("Network.loadingFinished", lambda done: phone.sizes.append(done["encodedDataLength"]))
    return phone


def first_load(browser, server, path):
    """From the link until the page has loaded, its scripts have run and the markers are placed."""
    phone = slow_phone(browser, server).open(path)
    loaded = phone.page.evaluate("performance.getEntriesByType('navigation')[0].loadEventStart")
    size = sum(phone.sizes)
    phone.context.close()
    return loaded / 1000, size


def tap_to_other_phone(browser, server, campaign):
    """The GM's phone taps the big button for whoever is due; a player's phone watches."""
    gm, other = (
        Device(browser, server, PHONE).open(campaign.link(seat))
        for seat in ("gm", campaign.party[0])
    )
    remote, durations = Remote(server.port, campaign.link("gm")), []
    for _ in range(TAPS):
        command = campaign.next_action()[1]
        if not hasattr(command, "who"):
            remote.press(command)
        gm.page.wait_for_timeout(400)
        other.page.evaluate(WATCH)
        tapped = gm.page.evaluate(f"() => {{ const at = {CLOCK}; act.click(); return at }}")
        durations.append((other.page.evaluate("changed") - tapped) / 1000)

    woken = wake(other, remote)
    gm.context.close()
    other.context.close()
    return statistics.median(durations), woken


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


def whole_table(browser, server, campaign):
    """Server CPU for a tap with all seven pages open, which then ask for their odds."""
    seats = ("gm", "screen", *campaign.party)
    devices = {seat: Device(browser, server, PHONE).open(campaign.link(seat)) for seat in seats}
    remote = Remote(server.port, campaign.link("gm"))

    def tap():
        seat, command = campaign.next_action()
        if hasattr(command, "who"):
            devices[seat].page.evaluate("act.click()")
        else:
            remote.press(command)
        devices[seat].page.wait_for_timeout(400)

    for _ in range(TAPS):
        tap()
    before, version = cpu_seconds(server.process.pid), campaign.version
    for _ in range(3 * TAPS):
        tap()
    spent = cpu_seconds(server.process.pid) - before
    for device in devices.values():
        device.context.close()
    return ms(spent / (campaign.version - version))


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
            for size, fighters in SIZES.items():
                campaign = Campaign(rules, fighters)
                campaign.play_to(20)
                link = campaign.link(campaign.party[0])
                load, sent = sorted(first_load(browser, server, link) for _ in range(3))[1]
                tap, woken = tap_to_other_phone(browser, server, campaign)
                figure = (
                    f"new phone {ms(load)}, {sent / 1000:.0f} kB; "
                    f"tap to other phone {ms(tap)}; woken {ms(woken)}"
                )
                rows.append((f"{rules}, {size}", figure))
            cpu = whole_table(browser, server, Campaign(rules, SIZES["usual"]))
            rows.append((f"{rules}, usual, server CPU a tap with seven pages", cpu))
        pack = long_pack(browser, server, Campaign("mixed", 3, pack=300))
        return [*rows, ("A pack of 300 items on the slow phone", pack)]
