"""The trader's page, purses, and handing out from the catalogue."""

import re

import pytest
from msgspec.structs import replace

from inventory import catalogue
from inventory.trade.stall import PAGE_SIZE
from sns_site.rules import commands as c
from sns_site.rules.model.items import Item, Kind
from tests.support.forms import filled
from tests.support.table import Table, enemy, gun, hero, sword

SHOT = Item(name="Shot", kind=Kind.AMMO, count=25, price=2)


@pytest.fixture
def market(sit):
    anna = hero("Anna", sword(price=40), SHOT, money=100)
    laid = Table("mixed", anna, hero("Boris"), enemy("Guard", money=4711), currency="caps")
    laid.do(c.Stock((gun(price=80), SHOT)), rolls={"wear": [8]})
    return sit(laid.do(c.SetTrader(name="Mags", open=True)))


def wares(page):
    return re.findall(r"<b>([^<]*)</b> <span", page.split('id="goods"')[0].split('id="wares"')[1])


def entry(table, name):
    return catalogue.search(table.pk, "").get(key=name.casefold()).pk


def test_the_page_keeps_wear_and_an_enemys_purse_from_players(market):
    page = market.player("Anna").read("trader")
    assert ("80 caps" in page, "7/10" in page, "4711" in page) == (True, False, False)
    assert "7/10" in market.gm.read("trader")


def test_a_closed_trader_is_the_gms_secret(market):
    market.gm.press(c.SetTrader(open=False))
    anna, shot = market.player("Anna"), market.state.trader.wares[1].id
    assert "No trader is open." in anna.read("trader")
    assert "No trader is open." in anna.get(anna.url("buy", market["Anna"].id, shot)).text
    assert "Shot" in market.gm.read("trader")


def test_five_hundred_wares_are_paged_and_searched(market):
    market.gm.press(c.Stock(tuple(sword(name=f"Blade {n:03}", price=n) for n in range(500))))
    anna = market.player("Anna")
    assert len(wares(anna.read("trader"))) == PAGE_SIZE
    assert wares(anna.read("trader", q="BLADE 49", page=2, listed=""))[-1] == "Blade 499"
    assert wares(anna.read("trader", q="melee", page=17))[-1] == "Blade 499"


def test_any_number_is_bought_but_not_at_a_changed_price(market):
    anna, shot = market.player("Anna"), market.state.trader.wares[1].id
    where = "buy", market["Anna"].id, shot
    typed = filled(anna.read(*where), count=7)
    market.gm.send("ware", shot, price=3)
    again = anna.send(*where, **typed)
    assert ("The price has changed" in again.text, market["Anna"].money) == (True, 100)
    anna.send(*where, **filled(again.text))
    assert market["Anna"].money == 79


def test_money_goes_through_the_stash_to_a_companion(market):
    market.player("Anna").send("purse", market["Anna"].id, to="stash", amount=30)
    market.player("Boris").send("stash-purse", market["Boris"].id, amount=12)
    market.gm.send("stash-money", **filled(market.gm.read("stash-money"), money="+5"))
    assert [market["Anna"].money, market["Boris"].money, market.state.stash_money] == [70, 12, 23]


def test_a_gun_brings_the_catalogues_ammunition_unless_told_not_to(market):
    boris, revolver = market["Boris"].id, entry(market, "Revolver")
    market.gm.send("add-item", "stash", entry=revolver, to=boris)
    market.gm.send("add-item", "stash", entry=revolver, bare="on")
    assert [(i.name, i.count, i.price, i.equipped) for i in market["Boris"].items] == [
        ("Revolver", 1, 80, True),
        ("Cartridges", 12, 1, False),
    ]
    assert [item.name for item in market.state.stash] == ["Revolver"]


def test_the_trader_is_stocked_with_all_that_a_search_finds(market):
    market.gm.press(c.DismissTrader())
    market.gm.send("add-item", "trader", entry="all", q="tool", count=2)
    assert [(item.name, item.count) for item in market.state.trader.wares] == [
        ("Pocket tools", 2),
        ("Precision tools", 2),
        ("Toolbox", 2),
    ]


def test_many_guns_find_their_ammunition_without_a_query_each(
    market, django_assert_max_num_queries
):
    guns = [
        Item(name=f"Zip {n}", kind=Kind.RANGED, magazine=1, ammo=f"Slug {n}") for n in range(40)
    ]
    catalogue.store(market.pk, [*guns, Item(name="SLUG 7", kind=Kind.AMMO, price=9)])
    market.gm.press(c.DismissTrader())
    with django_assert_max_num_queries(20):
        market.gm.send("add-item", "trader", entry="all", q="zip")
    rounds = [item for item in market.state.trader.wares if item.kind is Kind.AMMO]
    assert (len(rounds), [item.name for item in rounds if item.price]) == (40, ["SLUG 7"])


def test_players_pick_from_the_catalogue_only_where_allowed_and_for_themselves(market):
    boris, who, sabre = market.player("Boris"), market["Boris"].id, entry(market, "Sabre")
    assert "Sabre" not in boris.read("add-item", who, q="sab")
    assert boris.send("add-item", who, entry=sabre).status_code == 422
    market.gm.press(c.SetRules(replace(market.state.options, players_pick=True)))
    assert "Sabre" in boris.read("add-item", who, q="sab")
    assert boris.send("add-item", who, entry=sabre, to=market["Anna"].id).status_code == 422
    assert boris.send("add-item", "trader", entry=sabre).status_code in (403, 404)
    boris.send("add-item", who, entry=sabre)
    assert [weapon.name for weapon in market["Boris"].weapons] == ["Sabre"]


def test_what_has_no_price_sells_at_that_of_the_traders_like_ware(market):
    boris = market["Boris"].id
    for name in ("Shot", "Pebbles"):
        market.gm.press(c.AddItem(who=boris, item=Item(name=name, kind=Kind.AMMO, count=10)))
    goods = market.player("Boris").read("trader").split('id="goods"')[1]
    assert ("10 caps" in goods, "Pebbles" in goods) == (True, False)
    sell = c.Sell(who=boris, item=market.item("Boris", "Shot").id, count=10, price=10)
    market.player("Boris").press(sell)
    assert market["Boris"].money == 10
