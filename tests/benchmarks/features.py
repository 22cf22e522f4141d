"""The field, trade, posts, pictures and the library, small and large, in processor time."""

import statistics
import time
from collections import defaultdict
from contextlib import ExitStack
from functools import partial
from random import Random

from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from django.utils import timezone
from msgspec.structs import replace
from PIL import Image

from sns_site.rules import commands as c
from sns_site.rules.model.items import Item, Kind
from tests.browser.devices import LAPTOP, PHONE, Device, chromium
from tests.support.pictures import plain, saved, upload

from .actions import cpu_seconds
from .rig import ms, running_server
from .seats import Table

# The system counts processor time in hundredths of a second, so a job is repeated until it shows.
ENOUGH_SECONDS = 0.3
LEAST_CALLS, MOST_CALLS = 3, 30
# Long enough for the clerk to follow a step.
PACE = 0.12
PROSE = "She counts the lanterns along the quay, and waits for the tide to turn. " * 10


class Sitting(Table):
    """A table with its pages open, which all follow whatever is done."""

    def __init__(self, server, stack, rules, fighters):
        from .tables import Campaign

        super().__init__(server, Campaign(rules, fighters, chance=Random(1)), stack)
        self.gm, self.hero = self.pages["gm"], self.campaign.party[0]
        self.player = self.pages[self.hero]

    def follow(self, response):
        assert response.status == 200, response.status
        self.version = self.campaign.version
        for page, socket in self.sockets.items():
            page.follow(socket, self.version)

    def press(self, command, page=None):
        self.follow((page or self.gm).press(command))

    def post(self, page, path, **data):
        self.follow(page.request("POST", self.gm.home + path, data))

    def upload(self, path, content):
        body = encode_multipart(BOUNDARY, {"file": upload(content)})
        headers = {"Content-Type": MULTIPART_CONTENT, "X-CSRFToken": self.gm.cookies["csrftoken"]}
        self.follow(self._send("POST", path, body, headers))

    def fetch(self, path):
        assert self._send("GET", path, None, {}).status == 200

    def _send(self, method, path, body, headers):
        connection = self.gm.connection()
        connection.request(method, self.gm.home + path, body, self.gm.headers | headers)
        (response := connection.getresponse()).read()
        return response

    def opening(self, page, path, method="GET", **data):
        """A job that pushes nothing."""

        def job():
            assert page.request(method, self.gm.home + path, data).status == 200

        return job


def cost(server, job, between=lambda: None):
    """The server's processor time for one call, after one that warms it up."""
    spent = []
    for call in range(1 + MOST_CALLS):
        if call > LEAST_CALLS and sum(spent[1:]) >= ENOUGH_SECONDS:
            break
        before = cpu_seconds(server.process.pid)
        job()
        spent.append(cpu_seconds(server.process.pid) - before)
        between()
    return statistics.mean(spent[1:])


def field(sit, fighters):
    table = sit("mixed", fighters)
    undo = partial(table.press, c.Undo())
    yield "A tap", table.tap
    yield "The GM's fight page", table.opening(table.gm, "")
    everyone = tuple(table.campaign.state.fighters)
    yield "Hurting them all", partial(table.post, table.gm, "afflict/", targets=everyone, amount=-1)

    while not hasattr(command := table.campaign.next_action()[1], "who"):
        table.press(command)
    table.press(c.AddItem(who=command.who, item=Item(name="Bomb", kind=Kind.GRENADE, blast=99)))
    table.press(c.Set(who=command.who, at=(-100, 0)))
    thrower = table.campaign.state.fighters[command.who]
    bomb = next(item.id for item in thrower.items if item.name == "Bomb")
    throw = c.Attack(who=thrower.id, weapon=bomb, spot=(0, 0), distance=5)
    yield "A grenade that reaches all", partial(table.press, throw), undo


def trade(sit, count):
    from inventory.samples import sample_items

    table = sit("mixed", 12)
    samples = list(sample_items(table.campaign.preset).values())
    wares = (replace(samples[n % len(samples)], name=f"Ware {n}", count=1) for n in range(count))
    for command in (c.End(), c.Stock(tuple(wares)), c.SetTrader(open=True)):
        table.press(command)
    table.press(c.Set(who=table.hero, money=9999))
    yield "The trader's page", table.opening(table.player, "trader/")
    yield "Searching the wares", table.opening(table.player, "trader/?q=ware+1")
    buy = c.Buy(who=table.hero, item=table.campaign.state.trader.wares[0].id)
    yield "Buying", partial(table.press, buy, table.player), partial(table.press, c.Undo())


def posts(sit, count):
    """One fight, with a post for every step."""
    from combat.post.models import Post

    def paced_tap():
        table.tap()
        time.sleep(PACE)

    table = sit("rounds", 12)
    table.campaign.play_to(count)
    table.press(c.RollDice())
    yield "A tap before the table plays by post", paced_tap
    said = {"table": table.campaign.table, "fighter": table.hero, "author": "Hero", "text": PROSE}
    Post.objects.bulk_create(
        Post(version=version, to_step=True, time=timezone.now(), **said) for version in range(count)
    )
    markup = {"markup": "bbcode", "round_mark": "*", "end_mark": "*"}
    table.post(table.gm, "post/settings/", by_post="on", hours=48, **markup)
    yield "A tap by post", paced_tap
    yield "Writing a post", partial(table.post, table.player, "post/write/", prose=PROSE)
    marks = {"looked": table.version, "read": timezone.now().isoformat()}
    yield (
        "A page saying what it has seen",
        table.opening(table.player, "post/report/", "POST", **marks),
    )
    yield "The thread", table.opening(table.player, "post/")
    yield "A forum copy of what is new", table.opening(table.player, "post/copy/")
    yield "A forum copy of one step", table.opening(table.player, "post/copy/?what=step&number=5")


def portraits(sit, count):
    table = sit("mixed", count)
    for number, who in enumerate(table.campaign.state.fighters):
        table.upload(f"fighters/{who}/token/", plain((5 * number, 0, 0), (300, 300)))
    keys = [fighter.portrait for fighter in table.campaign.state.fighters.values()]
    yield "Fetching them all", lambda: [table.fetch(f"p/{key}") for key in keys]
    yield "A tap among them", table.tap


def camera(sit, megapixels):
    table = sit("mixed", 12)
    height = round((megapixels * 750_000) ** 0.5)
    grain = Image.effect_noise((height * 4 // 3, height), 12).convert("RGB")
    send = partial(table.upload, f"fighters/{table.hero}/token/", saved(grain, "JPEG", quality=85))
    yield "Uploading a portrait", send, partial(table.press, c.Undo())


def library(sit, count):
    """With two encounters of three groups for every five enemies."""
    from combat.models import Encounter, Enemy, Group

    table = sit("mixed", 12)
    row, sheet = table.campaign.table, list(table.campaign.state.fighters.values())[-1]
    row.encounters.all().delete()
    row.enemies.all().delete()
    enemies = Enemy.objects.bulk_create(
        Enemy.of(row.pk, replace(sheet, name=f"Foe {n}")) for n in range(count)
    )
    encounters = Encounter.objects.bulk_create(
        Encounter(table=row, name=f"Ambush {n}") for n in range(count * 2 // 5)
    )
    Group.objects.bulk_create(
        Group(encounter=encounter, enemy=enemy)
        for n, encounter in enumerate(encounters)
        for enemy in enemies[2 * n : 2 * n + 3]
    )
    yield "The Prepare page", table.opening(table.gm, "prepare/")
    yield "The dialog that adds enemies", table.opening(table.gm, "add/")
    yield "The dialog that starts an encounter", table.opening(table.gm, "encounters/")
    yield "The Sheet page", table.opening(table.gm, "sheet/")
    yield "A library enemy's sheet", table.opening(table.gm, f"sheet/enemy-{enemies[0].pk}/")


FEATURES = (
    (field, "fighters on a field", (12, 150)),
    (trade, "wares", (20, 500)),
    (posts, "posts", (20, 1000)),
    (portraits, "portraits", (5, 50)),
    (camera, "megapixels", (2, 12)),
    (library, "enemies in the library", (10, 500)),
)


def server_rows(server, feature, unit, sizes):
    costs = defaultdict(list)
    for size in sizes:
        with ExitStack() as stack:
            for label, *job in feature(partial(Sitting, server, stack), size):
                costs[label].append(ms(cost(server, *job)))
    small, large = sizes
    return [(f"{label}, {small} → {large:,} {unit}", " → ".join(x)) for label, x in costs.items()]


def drawing(browser, server, kind, fighters, taps=6):
    """Processor time of the main thread of a player's page for a step, until all is at rest."""
    with ExitStack() as stack:
        table = Sitting(server, stack, "mixed", fighters)
        device = Device(browser, server, kind)
        cookies = table.player.cookies.items()
        device.context.add_cookies(
            [{"name": k, "value": v, "url": device.origin} for k, v in cookies]
        )
        device.open(table.player.home)
        stack.callback(device.context.close)
        device.page.locator(".ground .piece").nth(fighters - 1).wait_for()
        tools = device.context.new_cdp_session(device.page)
        tools.send("Performance.enable", {"timeDomain": "threadTicks"})

        def busy():
            metrics = tools.send("Performance.getMetrics")["metrics"]
            return next(each["value"] for each in metrics if each["name"] == "TaskDuration")

        spent = []
        for _ in range(taps):
            before = busy()
            table.tap()
            device.wait_for_version(table.version)
            device.page.wait_for_timeout(500)
            spent.append(busy() - before)
        return ms(statistics.median(spent))


def run():
    with running_server() as server:
        rows = [row for feature in FEATURES for row in server_rows(server, *feature)]
        with chromium() as browser:
            for name, kind in (("phone", PHONE), ("laptop", LAPTOP)):
                figure = " → ".join(drawing(browser, server, kind, count) for count in (12, 150))
                rows.append((f"Chromium draws a step on a {name}, 12 → 150 fighters", figure))
        return rows
