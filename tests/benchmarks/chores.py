"""Everything else that people wait for."""

import re
import tempfile
from pathlib import Path

from sns_site.rules.actions.fight import End
from tests.browser.devices import LAPTOP, Device, chromium
from tests.support.remote import Remote
from tests.support.server import SCENARIOS, Server, sns

from .rig import median_seconds, ms, running_server, seconds

CATALOGUE_ROWS = 5000
SAVE = re.compile(r"^Import \d")


def pages(server, campaign):
    gm, hero = (Remote(server.port, campaign.link(seat)) for seat in ("gm", campaign.party[0]))

    def join():
        newcomer, path = Remote(server.port), f"/j/{campaign.table.code}/"
        newcomer.request("GET", path)
        assert newcomer.request("POST", path, {"name": "Newcomer"}).status == 302
        assert newcomer.request("GET", gm.home).status == 200

    def page(remote, path):
        assert remote.request("GET", gm.home + path).status == 200
        return median_seconds(lambda: remote.request("GET", gm.home + path))

    gm.press(End())
    timed = {"gear": page(hero, "gear/"), "recap": page(gm, "recap/"), "log": page(gm, "log/all/")}
    timed |= {"export": page(gm, "export/"), "joining": median_seconds(join)}
    return "; ".join(f"{name} {ms(duration)}" for name, duration in timed.items())


def catalogue_import(server, campaign, file):
    with chromium() as browser:
        gm = Device(browser, server, LAPTOP).open(campaign.link("gm"))
        page = gm.open(campaign.table.get_absolute_url() + "catalogue/").page
        gm.open_dialog("Import")

        def preview():
            page.locator("input[type=file]").set_input_files(file)
            page.get_by_role("button", name=SAVE).wait_for()

        def save():
            with page.expect_response(lambda response: response.request.method == "POST"):
                page.get_by_role("button", name=SAVE).click()

        return f"preview {ms(seconds(preview))}; saving {ms(seconds(save))}"


def command_line(server, campaign, folder, catalogue):
    data, export = ("--data-dir", server.data_dir), folder / "table.json"
    export.write_text(sns("export", campaign.table.pk, *data).stdout, encoding="utf-8")
    restarted = Server(folder / "restarted")
    restarted.start().stop()

    def serve():
        duration = seconds(restarted.start)
        restarted.stop()
        return duration

    commands = {
        "replay --json": ("replay", SCENARIOS / "ticks-long-example.json", "--json"),
        "tables": ("tables", *data),
        "demo": ("demo", *data),
        "export, 10,000 steps": ("export", campaign.table.pk, *data),
        "import, 10,000 steps": ("import", export, *data),
        f"catalogue, {CATALOGUE_ROWS:,} rows": ("catalogue", catalogue),
    }
    return [
        ("`sns serve`, until it listens", ms(sorted(serve() for _ in range(3))[1])),
        *(
            (f"`sns` {label}", ms(median_seconds(lambda words=words: sns(*words), 3)))
            for label, words in commands.items()
        ),
    ]


def run():
    with running_server() as server, tempfile.TemporaryDirectory() as name:
        from .tables import SIZES, Campaign

        folder, rows = Path(name), []
        for size, fighters in SIZES.items():
            campaign = Campaign("mixed", fighters)
            campaign.play_to(200)
            rows.append((f"Pages after a fight of 200 steps, {size}", pages(server, campaign)))
        catalogue = folder / "catalogue.csv"
        lines = (f"Blade {n};melee;{n % 5};normal aimed" for n in range(CATALOGUE_ROWS))
        catalogue.write_text("\n".join(("name;kind;bonus;modes", *lines)), encoding="utf-8")
        campaign = Campaign("mixed", SIZES["usual"])
        label = f"Catalogue of {CATALOGUE_ROWS:,} rows, in the browser"
        rows.append((label, catalogue_import(server, campaign, catalogue)))
        campaign.play_to(10_000)
        return rows + command_line(server, campaign, folder, catalogue)
