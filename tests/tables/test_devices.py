"""Every browser with access is listed for the GM, and can be put out for good."""

import re
from random import Random

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from sns_site.rules import commands as c
from sns_site.tables.access import seating
from sns_site.tables.access.seating import seat_of
from sns_site.tables.journal.snapshot import current
from sns_site.tables.models import Device, Role, Seat, SeatRequest
from tests.support.table import Table, enemy, hero
from tests.tables.test_joining import is_seated, join


@pytest.fixture
def camp(sit):
    return sit(Table("ticks", hero("Anna"), hero("Boris"), enemy("Guard")))


def link_of(camp, name):
    return seat_of(camp.pk, Role.PLAYER, camp[name].id).get_absolute_url()


def listed(camp):
    return {int(number) for number in re.findall(r'id="device-(\d+)"', camp.gm.read("invite"))}


def has_access(browser):
    pages = (browser.get(browser.url(name)) for name in ("log", "choose-again"))
    return any(page.status_code == 200 for page in pages)


@pytest.mark.parametrize("undone", [False, True])
def test_a_device_whose_character_is_gone_is_listed_and_can_be_removed(camp, undone):
    guest = camp.browser()
    join(camp, guest, name="Dora")
    camp.gm.press(c.Undo() if undone else c.Remove(camp["Dora"].id))
    assert guest.number in listed(camp)
    camp.gm.send("remove-device", guest.number)
    assert (has_access(guest), listed(camp)) == (False, {camp.gm.number})


@pytest.mark.parametrize(
    "come_back",
    [
        lambda camp, phone: join(camp, phone, fighter=camp["Anna"].id),
        lambda camp, phone: join(camp, phone, name="Dora"),
        lambda camp, phone: phone.get(link_of(camp, "Boris")),
        lambda camp, phone: phone.get(seat_of(camp.pk, Role.SCREEN).get_absolute_url()),
    ],
)
def test_a_removed_device_comes_back_only_by_approval(camp, come_back):
    phone = camp.player("Anna")
    camp.gm.send("remove-device", phone.number)
    for answer in ({}, {"approve": "on"}):
        assert come_back(camp, phone).url == phone.url("waiting")
        assert "was removed" in phone.read("waiting")
        assert (has_access(phone), len(camp.state.fighters)) == (False, 3)
        assert "You removed it earlier." in camp.gm.read("fight")
        camp.gm.send("decide", SeatRequest.objects.get().pk, **answer)
    assert has_access(phone)


def test_a_removed_gm_knows_no_link_that_works_and_the_new_gm_link_lets_it_in(camp):
    other, _link = camp.browser(Role.GM), link_of(camp, "Anna")
    known = set(Seat.objects.values_list("secret"))
    camp.gm.send("remove-device", other.number)
    assert (is_seated(other), known & set(Seat.objects.values_list("secret"))) == (False, set())
    other.get(seat_of(camp.pk, Role.GM).get_absolute_url())
    assert is_seated(other)


def test_the_gm_cannot_remove_the_device_in_their_hand(camp):
    assert camp.gm.send("remove-device", camp.gm.number).status_code == 422
    assert is_seated(camp.gm)


def test_the_link_of_a_character_that_is_gone_seats_nobody(camp):
    link = link_of(camp, "Guard")
    camp.gm.press(c.Remove(camp["Guard"].id))
    assert camp.browser().get(link, follow=True).status_code == 404


def test_a_fetch_without_cookies_stores_nothing_and_shows_nothing(camp):
    links = link_of(camp, "Anna"), seat_of(camp.pk, Role.GM).get_absolute_url()
    before = current(camp.pk).stamp
    for link in links:
        page = camp.browser().get(camp.browser().get(link).url)
        assert (page.status_code, "Anna" in page.text, "Docks" in page.text) == (404, False, False)
    assert (Device.objects.count(), current(camp.pk).stamp) == (0, before)


def test_a_link_shows_the_fight_at_once_but_the_seat_is_free_until_the_page_acts(camp):
    fetcher = camp.browser()
    page = fetcher.get(link_of(camp, "Anna"), follow=True)
    assert (len(page.redirect_chain), 'data-fighter="Anna"' in page.text) == (1, True)
    assert (current(camp.pk).taken, fetcher.number in listed(camp)) == (set(), True)
    fetcher.press(c.RollDice())
    assert current(camp.pk).taken == {camp["Anna"].id}


def test_idle_devices_make_room_and_a_full_table_takes_only_the_gm(camp, monkeypatch):
    monkeypatch.setattr(seating, "MAX_DEVICES", 2)
    anna = camp.player("Anna")
    for _ in range(5):
        camp.browser().get(link_of(camp, "Boris"), follow=True)
    boris = camp.player("Boris")
    assert (Device.objects.count(), is_seated(anna), is_seated(boris)) == (2, True, True)
    assert "too many devices" in camp.browser().get(link_of(camp, "Boris")).text
    assert "too many devices" in join(camp, camp.browser(), name="Dora").text
    assert is_seated(camp.gm)


@pytest.mark.parametrize("seed", range(4))
def test_whatever_happens_those_with_access_are_listed_and_the_removed_stay_out(camp, seed):
    chance, gm, removed = Random(seed), camp.gm, set()
    phones = [camp.browser() for _ in range(3)]
    for phone in phones:
        phone.get("/")
    for _ in range(40):
        phone, table = chance.choice(phones), current(camp.pk)
        who = chance.choice([*table.state.fighters] or ["nobody"])
        device = next((d for d in table.devices if d.browser == phone.identity), None)
        match chance.randrange(9):
            case 0:
                phone.post(f"/j/{table.code}/", {"fighter": who})
            case 1:
                phone.post(f"/j/{table.code}/", {"name": "Dora"})
            case 2:
                phone.get(seat_of(camp.pk, Role.PLAYER, who).get_absolute_url(), follow=True)
            case 3:
                phone.send("give-back", who)
            case 4:
                gm.press(chance.choice([c.Remove(who), c.Undo()]))
            case 5:
                gm.send("renew-link", who)
            case 6:
                gm.send("set-joining", joining=chance.choice(["open", "open", "closed", "renew"]))
            case 7 if device:
                gm.send("remove-device", device.number)
                removed.add(phone)
            case 8 if device and device.request:
                gm.send("decide", device.request.id, approve="on")
                removed.discard(phone)
        inside = {each for each in phones if has_access(each)}
        assert {each.number for each in inside} <= listed(camp)
        assert not inside & removed


@pytest.mark.django_db(transaction=True)
def test_those_seated_before_there_were_devices_stay_seated():
    def migrate(targets):
        return MigrationExecutor(connection).migrate(targets).apps

    graph = MigrationExecutor(connection).loader.graph
    old = migrate([("tables", "0001_initial")])
    try:
        tables = [old.get_model("tables", "Table").objects.create(name=name) for name in "AB"]
        for table, fighter, browser, approved in (
            (0, "", "laptop", True),
            (0, "f1", "phone", True),
            (0, "f2", "phone", True),
            (0, "f1", "asking", False),
            (1, "f1", "phone", True),
        ):
            role = "player" if fighter else "gm"
            seat, _new = tables[table].seats.get_or_create(role=role, fighter=fighter)
            seat.occupants.create(browser=browser, approved=approved)
    finally:
        migrate(graph.leaf_nodes())
    columns = (
        "table__name",
        "number",
        "browser",
        "status",
        "seats__fighter",
        "request__seat__fighter",
    )
    assert set(Device.objects.filter(confirmed=True).values_list(*columns)) == {
        ("A", 1, "laptop", "admitted", "", None),
        ("A", 2, "phone", "admitted", "f1", None),
        ("A", 2, "phone", "admitted", "f2", None),
        ("A", 3, "asking", "stranger", None, "f1"),
        ("B", 1, "phone", "admitted", "f1", None),
    }
