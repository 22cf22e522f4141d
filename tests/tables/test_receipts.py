"""Every POST may arrive twice: it has one effect, and both copies are told that it counted."""

import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import msgspec
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.http import HttpResponse
from django.test import override_settings
from django.urls import path, reverse
from django.utils import timezone
from django.utils.encoding import force_bytes

from combat.models import Encounter, Group
from sns_site.rules import commands as c
from sns_site.rules.model.items import Item
from sns_site.tables import receipts
from sns_site.tables.access.seating import seat_of, set_real_dice
from sns_site.tables.models import Attempt, Receipt, Role, SeatRequest, Table
from tests.combat.post.receivers import Phone
from tests.support import table as rules
from tests.support.forms import filled
from tests.support.guards import Guarded, routes
from tests.support.pictures import plain, upload
from tests.support.seats import Browser, carry_token

FINGERPRINT = r'previewed(?:" value)?="(\w+)"'
HTMX = {"HX-Request": "true"}


def stored():
    with connection.cursor() as cursor:
        tables = set(connection.introspection.table_names())
        tables -= {Attempt._meta.db_table, Receipt._meta.db_table}
        return {name: cursor.execute(f'SELECT * FROM "{name}"').fetchall() for name in tables}


class Taps:
    """For each URL that takes POST, a request that changes something."""

    # These store nothing.
    HARMLESS = frozenset({"set-language", "preferences", "trial"})
    PLAIN_FORMS = frozenset(
        {"new-table", "demo", "import", "delete-table", "join", "choose-again", "waiting"}
    ) | {"carry-on", "rename-table"}

    def __init__(self, guarded):
        self.guarded, self.sitting = guarded, guarded.sitting
        self.browser = self.sitting.gm
        self.url = None

    def changes(self):
        """What is typed into the form. A function may set the scene, the browser and the URL."""
        sitting = self.sitting
        group = Group.objects.filter(encounter__table=sitting.pk).first()
        named, nothing, preset = {"name": "Something new"}, {}, {"rules": "ticks"}
        enemy = {"enemy": group.enemy_id, "count": 1}
        picture = {"file": ("a.png", plain())}
        return {
            **dict.fromkeys(("new-table", "demo"), preset),
            **dict.fromkeys(("add-character", "add-enemy", "fighter", "add-condition"), named),
            **dict.fromkeys(("new-enemy", "save-enemy", "new-encounter", "edit-encounter"), named),
            **dict.fromkeys(("new-entry", "edit-entry", "own-item", "edit-item"), named),
            **dict.fromkeys(("delete-encounter", "delete-group", "delete-entry"), nothing),
            **dict.fromkeys(("roll", "answer", "renew-link"), nothing),
            **dict.fromkeys(("add", "add-group", "edit-group"), enemy),
            "save-board": named,
            "correct-carriers": {
                "carriers": f"enemy-{group.enemy_id}",
                "corrections": '[{"was": "Sabre", "item": {"name": "Saw"}, "fields": ["name"]}]',
            },
            "press": {"command": msgspec.json.encode(c.RollDice()).decode()},
            "add-marker": named | {"at": 90},
            **{name: {"text": "Owes Jo"} for name in ("edit-note", "edit-gm-note")},
            **{name: {"name_0": "Luck"} for name in ("own-skills", "counters")},
            **{name: {"skill": "dodge"} for name in ("check", "ask-check")},
            "new-ready": named,
            "delete-ready": nothing,
            "usual-ready": lambda: sitting.table.ready_characters.first().delete() and {},
            "first-fight": {"encounter": group.encounter_id},
            "rename-table": named,
            **dict.fromkeys(("token", "upload-backdrop"), picture),
            "backdrop": self.place_backdrop,
            "correct": {"health": 3},
            "correct-wear": {"wear": 1},
            "options": {"odds": ""},
            "encounters": {"encounter": group.encounter_id},
            "add-item": {"entry": sitting.table.catalogue.first().pk, "count": 1},
            "set-joining": {"joining": "renew"},
            "set-dice": {"real": "on"},
            "decide": {"approve": "on"},
            "delete-table": {"confirm": sitting.pk},
            "join": lambda: self.use(self.guarded.browser("outsider")) | named,
            "choose-again": lambda: self.use(self.guarded.browser("player")) | named,
            "by-post": {"by_post": "on"},
            "write-post": self.write_post,
            "edit-post": {"remove": "on"},
            "report-progress": {"looked": 1},
            "push": lambda: Phone().subscription("https://fcm.googleapis.com/fcm/send/x"),
            "webhook": {"address": "https://discord.com/api/webhooks/1/x"},
            "mention": {"user": "1" * 18},
            "remove-device": nothing,
            "let-back-in": lambda: {"device": sitting.player("Boris").number},
            "carry-on": self.carry_on,
            "give-back": lambda: self.use(self.guarded.browser("player")),
            "delete-enemy": lambda: Group.objects.all().delete() and {},
            "rest": self.end_fight,
            "move-item": lambda: self.end_fight() | {"to": sitting["Boris"].id, "count": 1},
            "act": self.act,
            "appraise": self.appraise,
            "salvage": self.salvage,
            "start": self.end_fight,
            "wrap-up": nothing,
            "afflict": {"targets": sitting["Boris"].id, "amount": "-1"},
            **dict.fromkeys(("new-condition", "edit-condition"), named),
            "house-rule": {"name_0": "Climb"},
            "load-rules": {
                "file": (
                    "rules.json",
                    '{"kind": "sns-combat house rules", "format": 2, "options": {"tasks": []}}',
                )
            },
            "supply": self.supply,
            "waiting": self.withdraw,
            "copy-from": self.copy,
            "import": lambda: {"file": ("table.json", sitting.gm.read("export"))},
            "import-catalogue": self.import_catalogue,
            "stash-money": {"money": "+5"},
            "edit-trader": lambda: self.end_fight() | named,
            "purse": lambda: self.trade() | {"to": "stash", "amount": 10},
            "stash-purse": lambda: self.trade() | {"amount": 10},
            "ware": lambda: self.trade("ware") | {"price": 3},
            "buy": lambda: self.trade("buy", self.guarded.anna.id) | {"count": 2},
            "sell": self.sell,
        }

    def use(self, browser):
        self.browser = browser
        return {}

    def place_backdrop(self):
        self.sitting.gm.send("upload-backdrop", file=upload(plain()))
        return {"width": 77, "right": 1, "down": 2}

    def write_post(self):
        self.browser.send("by-post", **filled(self.browser.read("by-post"), by_post="on"))
        return {"prose": "Fog rolls in."}

    def end_fight(self):
        self.sitting.gm.press(c.Set(who=self.guarded.anna.id, health=1))
        self.sitting.gm.press(c.End())
        return {}

    def trade(self, *route):
        """With a route, the request is for the trader's only ware, which it uses up."""
        self.end_fight()
        for command in (
            c.Set(who=self.guarded.anna.id, money=10),
            c.SetStashMoney(10),
            c.Stock((Item(name="Oil", price=5, count=2),)),
            c.SetTrader(open=True),
        ):
            self.sitting.gm.press(command)
        if route:
            self.url = self.browser.url(*route, self.sitting.state.trader.wares[0].id)
        return {}

    def sell(self):
        anna = self.guarded.anna
        self.sitting.gm.press(c.SetItem(who=anna.id, item=anna.items[0].id, changes={"price": 9}))
        return self.trade() | {"count": 1}

    def act(self):
        self.end_fight()
        self.sitting.gm.press(c.Start())
        return filled(self.browser.read("fight"), do="wait", cost=3)

    def appraise(self):
        anna = self.guarded.anna
        self.end_fight()
        self.sitting.gm.press(
            c.AddItem(who=anna.id, item=Item(name="Find", kind="melee", wear_known=False))
        )
        found = self.sitting.item("Anna", "Find")
        self.url = self.browser.url("appraise", anna.id, found.id, anna.id)
        return {}

    def salvage(self):
        anna = self.guarded.anna.id
        self.end_fight()
        self.sitting.gm.press(c.Set(who=anna, skills={"craft": 2}))
        self.sitting.gm.press(c.AddItem(who=anna, item=Item(name="Tools", kind="tool", level=2)))
        rope = self.sitting.item("stash", "Rope")
        self.url = self.browser.url("salvage", "stash", rope.id, anna)
        return {}

    def supply(self):
        set_real_dice(seat_of(self.sitting.pk, Role.GM), real=True)
        self.end_fight()
        self.sitting.gm.press(c.Start())
        self.sitting.gm.press(c.Join(rules.enemy("Latecomer")))
        self.url = self.browser.url("supply", self.sitting.state.pending_rolls[0].cue)
        return {"value": 3}

    def withdraw(self):
        self.guarded.browser("player")
        self.use(self.sitting.browser())
        joining = reverse("join", args=[self.sitting.table.code])
        self.browser.post(joining, {"fighter": self.guarded.anna.id})
        assert SeatRequest.objects.exists()
        return {}

    def carry_on(self):
        self.url += f"?carry={carry_token(self.sitting.player('Boris'))}"
        return self.use(self.sitting.browser())

    def copy(self):
        Encounter.objects.create(table=self.guarded.other.table, name="Ambush")
        return {"previewed": re.search(FINGERPRINT, self.browser.get(self.url).text)[1]}

    def import_catalogue(self):
        file = {"file": ("items.csv", "name,kind\nHalberd,melee\n")}
        preview = self.browser.post(self.url, uploads(file)).text
        return file | {"previewed": re.search(FINGERPRINT, preview)[1]}

    def prepare(self, name, parameters):
        """A function that sends the same request whenever it is called."""
        self.url = self.guarded.url(name, parameters)
        changes = self.changes()[name]
        changes = changes() if callable(changes) else changes
        page = self.browser.get(self.url)
        data = (filled(page.text) if page.status_code == 200 else {}) | changes
        if name in self.PLAIN_FORMS:
            data = filled(self.browser.get("/").text, **data) | changes
            return lambda: self.browser.post(self.url, uploads(data))

        @override_settings(PUBLIC_URL="https://sns.example.org" if name == "push" else "")
        def send():
            return self.browser.post(self.url, uploads(data | {"nonce": "n"}), headers=HTMX)

        return send


def uploads(data):
    """A pair of a name and a text stands for a file."""
    return {
        field: SimpleUploadedFile(value[0], force_bytes(value[1]))
        if type(value) is tuple
        else value
        for field, value in data.items()
    }


def takes_post(guarded, name, parameters):
    if (name, parameters) == ("join", ()):
        return False  # Only with a code.
    return Browser().post(guarded.url(name, parameters)).status_code != 405


def test_every_post_counts_once_and_says_so_twice(sit, transactional_db, subtests):
    guarded = Guarded(sit)
    for name, parameters in [route for route in routes() if takes_post(guarded, *route)]:
        if name in Taps.HARMLESS:
            continue
        Table.objects.all().delete()
        with subtests.test(name):
            send, before = Taps(Guarded(sit)).prepare(name, parameters), stored()
            first, once = send(), stored()
            assert first.status_code in (200, 302), first.text
            assert once != before
            second = send()
            assert stored() == once
            assert second.status_code == first.status_code
            assert second.get("Location") == first.get("Location")


@pytest.fixture
def camp(sit, transactional_db):
    return sit(rules.Table("ticks", rules.hero("Anna")))


def add_group(camp, browser, nonce):
    group = Group.objects.first()
    return browser.send("add-group", group.encounter_id, enemy=group.enemy_id, count=7, nonce=nonce)


def at_once(camp, send, copies=6):
    start, cookies = Barrier(copies), camp.gm.cookies

    def one(_number):
        browser = Browser(camp.pk)
        browser.cookies.update(cookies)
        start.wait()
        try:
            return send(browser)
        finally:
            connection.close()

    with ThreadPoolExecutor(copies) as pool:
        return list(pool.map(one, range(copies)))


def test_copies_that_arrive_together_save_one_group(camp):
    answers = at_once(camp, lambda browser: add_group(camp, browser, "n"))
    assert [each["HX-Refresh"] for each in answers] == ["true"] * 6
    assert Group.objects.filter(count=7).count() == 1


def test_copies_that_arrive_together_lead_to_one_table(camp, monkeypatch):
    monkeypatch.setattr(receipts, "WAIT_SECONDS", 30)
    form = filled(camp.gm.get("/").text, rules="ticks")
    answers = at_once(camp, lambda browser: browser.post(reverse("demo"), form))
    assert len({each["Location"] for each in answers}) == 1
    assert Table.objects.count() == 2


def test_the_same_form_from_a_new_tap_or_a_new_page_counts_again(camp):
    for nonce in ("first", "second"):
        add_group(camp, camp.gm, nonce)
        camp.gm.post(reverse("demo"), filled(camp.gm.get("/").text, rules="ticks"))
    assert (Group.objects.filter(count=7).count(), Table.objects.count()) == (2, 3)


def test_another_browser_learns_nothing_from_a_receipt(camp):
    add_group(camp, camp.gm, "n")
    assert add_group(camp, camp.browser(), "n").status_code == 404


def test_a_command_needs_no_receipt(camp):
    camp.gm.press(c.RollDice(), nonce="n")
    assert not Receipt.objects.exists()


def test_a_refused_tap_leaves_no_receipt_and_may_count_later(camp, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("combat.preparation.library.MAX_ENCOUNTERS", 1)
        assert camp.gm.send("new-encounter", name="Ambush", nonce="n").status_code == 422
    assert not Receipt.objects.exists()
    assert camp.gm.send("new-encounter", name="Ambush", nonce="n").status_code == 200
    assert Encounter.objects.filter(name="Ambush").count() == 1


def test_an_unanswered_receipt_is_waited_for_until_its_worker_must_have_died(camp, monkeypatch):
    monkeypatch.setattr(receipts, "WAIT_SECONDS", 0)
    add_group(camp, camp.gm, "n")
    Receipt.objects.update(answer="", created=timezone.now() + timedelta(minutes=1))
    assert add_group(camp, camp.gm, "n")["Sns-Answer"] == "pending"
    Receipt.objects.update(created=timezone.now() - timedelta(minutes=1))
    answer = add_group(camp, camp.gm, "n")
    assert (answer["HX-Refresh"], answer["Sns-Answer"]) == ("true", "unknown")
    assert Group.objects.filter(count=7).count() == 1


def test_receipts_expire_and_are_limited(camp, monkeypatch):
    monkeypatch.setattr(receipts, "MAX_RECEIPTS", 3)
    for nonce in "abcde":
        add_group(camp, camp.gm, nonce)
    assert Receipt.objects.count() == 3
    Receipt.objects.update(created=timezone.now() - receipts.KEPT_FOR)
    add_group(camp, camp.gm, "f")
    assert Receipt.objects.count() == 1


def rehearse_write_and_fail(request):
    with transaction.atomic():
        Table.objects.create(name="Rehearsal")
        transaction.set_rollback(True)
    Table.objects.create(name="Written")
    return HttpResponse(status=int(request.GET["status"]))


urlpatterns = [path("later/", rehearse_write_and_fail)]


@pytest.mark.urls(__name__)
def test_a_new_view_is_covered_even_if_it_rolls_back_first_and_fails_later(
    transactional_db, monkeypatch
):
    monkeypatch.setattr(receipts, "LONGEST_WRITE", timedelta(0))
    browser = Browser()
    browser.cookies["sns_browser"] = "somebody"
    answers = [
        browser.post(f"/later/?status={n}", {"nonce": "n"}, headers=HTMX) for n in (500, 200)
    ]
    assert [each.status_code for each in answers] == [500, 200]
    assert [table.name for table in Table.objects.all()] == ["Written"]
