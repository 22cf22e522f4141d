"""Getting back to a table from a new address, or from another browser on the same phone."""

import re
from types import SimpleNamespace

import pytest
from django.test import Client
from django.urls import reverse

from sns_site.home.admission import local_key, server_key
from sns_site.rules.visibility.viewer import GM
from sns_site.tables.access import carrying
from sns_site.tables.journal.snapshot import current
from sns_site.tables.live.network_help import network_help
from sns_site.tables.live.renderer import Renderer
from sns_site.tables.live.seats import comeback, requests
from sns_site.tables.models import Role
from sns_site.tables.templating import qr_code
from tests.support.seats import carry_token
from tests.support.table import Table, enemy, hero
from tests.test_admission import LOOPBACK, PHONE

NAMES = "Anna", "Boris", "Clara"


@pytest.fixture
def camp(sit):
    return sit(Table("ticks", *map(hero, NAMES), enemy("Guard")))


@pytest.mark.parametrize(
    ("query", "where", "listed"),
    [
        ({"key": server_key()}, PHONE, True),
        ({"local": local_key()}, LOOPBACK, True),
        ({"local": local_key()}, PHONE, False),
        ({"local": local_key()}, LOOPBACK | {"HTTP_X_FORWARDED_FOR": "192.168.1.9"}, False),
        ({"key": "guess"}, LOOPBACK, False),
        ({}, LOOPBACK, False),
    ],
    ids=["printed", "local", "local elsewhere", "local by proxy", "wrong", "none"],
)
def test_only_the_printed_address_lists_every_table(camp, query, where, listed):
    browser = Client(**where)
    page = browser.get("/", query, follow=True).text
    assert ("Docks" in page, "/s/" in page) == (listed, listed)
    if listed:
        assert "Undo" in browser.get(re.search('href="(/s/.+?)"', page)[1], follow=True).text
        assert browser.get("/").text.count("<b>Docks</b>") == 1


def test_neither_another_tables_gm_nor_a_hosted_server_gets_the_list(camp, sit, settings):
    assert "Docks" not in sit(Table("ticks"), "Mine").gm.get("/").text
    settings.PUBLIC_URL = "http://testserver"
    assert "Docks" not in Client().get("/", {"key": server_key()}, follow=True).text


def scan(camp, name):
    """A phone that the server does not know taps a character."""
    phone = camp.browser()
    phone.post(reverse("join", args=[camp.table.code]), {"fighter": camp[name].id})
    return phone


def plays(camp, phone):
    viewer = current(camp.pk).viewer(phone.identity)
    return [camp.state.fighters[who].name for who in viewer.fighters] if viewer else []


def gms_scene(camp, *connected):
    return Renderer(current(camp.pk), frozenset(each.identity for each in connected)).scene(GM)


def test_one_step_lets_in_those_who_wait_and_those_who_come_later(camp):
    camp.gm.read("invite")
    _anna, _boris, clara = map(camp.player, NAMES)
    guard, screen = camp.player("Guard"), camp.browser(Role.SCREEN)
    assert comeback(gms_scene(camp, clara)).names == "Anna, Boris"
    early, intruder = scan(camp, "Anna"), scan(camp, "Clara")

    scene = gms_scene(camp, clara)
    assert comeback(scene) is None
    camp.gm.send("let-back-in", device=requests(scene).comeback.devices)

    phones = early, scan(camp, "Boris"), clara, intruder, guard
    assert [plays(camp, each) for each in phones] == [["Anna"], ["Boris"], ["Clara"], [], ["Guard"]]
    assert current(camp.pk).shows_screen(screen.identity)
    assert len(current(camp.pk).devices) == len(phones) + 2


def test_the_gm_still_decides_between_two_and_about_a_removed_device(camp):
    anna, boris, banned = camp.player("Anna"), camp.player("Boris"), camp.player("Clara")
    camp.gm.send("remove-device", banned.number)
    banned.post(reverse("join", args=[camp.table.code]), {"fighter": camp["Boris"].id})
    phones = scan(camp, "Anna"), scan(camp, "Anna"), banned
    camp.gm.send("let-back-in", device=[anna.number, boris.number, camp.gm.number, "x"])
    assert [plays(camp, each) for each in phones] == [[], [], []]
    assert len(current(camp.pk).requests) == 3
    camp.gm.read("invite")


@pytest.mark.parametrize(
    ("system", "advice"), [("win32", "Windows:"), ("darwin", "macOS:"), ("linux", "allow 8000/tcp")]
)
def test_the_invite_page_advises_for_this_system(
    camp, plug_in, settings, monkeypatch, system, advice
):
    plug_in(("en0", "192.168.1.5"), ("utun4", "10.8.0.2"))
    settings.LISTEN_HOST = "0.0.0.0"
    monkeypatch.setattr("sns_site.tables.live.network_help.sys", SimpleNamespace(platform=system))
    page = camp.gm.get(camp.gm.url("invite"), **LOOPBACK).text
    assert ("No phone is connected" in page, advice in page) == (True, True)
    for address in ("192.168.1.5", "10.8.0.2"):
        assert qr_code(f"http://{address}:8000/j/{camp.table.code}/") in page
    assert page.count('class="qr"') == 2


def test_the_invite_page_knows_when_no_phone_can_come_and_when_one_has(camp, plug_in, settings):
    plug_in(("lo", "127.0.0.1"))
    assert "without --host" in camp.gm.read("invite")
    settings.LISTEN_HOST = "0.0.0.0"
    assert "on no network" in camp.gm.read("invite")
    anna, screen = camp.player("Anna"), camp.browser(Role.SCREEN)
    assert network_help(gms_scene(camp, camp.gm, screen)).alone
    assert not network_help(gms_scene(camp, camp.gm, anna)).alone


def carry(camp, token, browser=None, **where):
    browser = browser or camp.browser()
    browser.get("/")
    browser.post(f"{browser.url('carry-on')}?carry={token}", **where)
    return browser


def test_a_token_moves_the_device_once_and_only_when_asked(camp):
    in_app, own = camp.player("Anna"), camp.browser()
    number, token = in_app.number, carry_token(in_app)
    assert "Anna" in own.get(own.url("gear"), {"carry": token}, follow=True).text
    assert plays(camp, own) == []
    carry(camp, token, own)
    assert (plays(camp, own), own.number, plays(camp, in_app)) == (["Anna"], number, [])
    assert plays(camp, carry(camp, token)) == []


def test_a_token_is_useless_elsewhere_altered_late_or_after_removal(camp, monkeypatch):
    anna, boris = camp.player("Anna"), camp.player("Boris")
    token = carry_token(anna)
    assert plays(camp, carry(camp, token, REMOTE_ADDR="192.168.1.66")) == []
    assert plays(camp, carry(camp, f"{boris.number}.{token.partition('.')[2]}")) == []
    with monkeypatch.context() as patch:
        patch.setattr(carrying, "LIFETIME", -carrying.LIFETIME)
        assert plays(camp, carry(camp, token)) == []
    camp.gm.send("remove-device", boris.number)
    assert plays(camp, carry(camp, token, boris)) == []
    camp.gm.send("remove-device", anna.number)
    assert plays(camp, carry(camp, token)) == []


def test_a_gms_address_carries_nothing(camp):
    page = camp.gm.get(camp.gm.url("fight"), headers={"User-Agent": "iPhone"}).text
    assert "data-carry" not in page
