"""Money, the trader and handing out (S, W8)."""

from collections import Counter

import msgspec
import pytest
from hypothesis import given
from msgspec.structs import replace

from sns_site.rules import commands as c
from sns_site.rules.model.house_rules import HouseRules
from sns_site.rules.model.items import Item, Kind, Speed
from sns_site.rules.model.limits import MAX_MONEY, MAX_WARES
from sns_site.rules.model.state import PlayerEdits
from sns_site.rules.model.trader import TRADER
from sns_site.rules.wording.event_kinds import Field
from sns_site.rules.wording.refusals import Reason
from sns_site.rules.wording.trade import NoDeal
from sns_site.tables.wording import say
from tests.support.strategies import (
    GEAR_COMMANDS,
    PACKED,
    TRADE_COMMANDS,
    chances,
    examples,
    some_command,
    tables,
)
from tests.support.table import Table, armour, by_hand, enemy, gun, hero, sword

PISTOL = gun(name="Pistol", price=80, ammo="Rounds", equipped=False)
ROUNDS = Item(name="Rounds", kind=Kind.AMMO, price=1, count=30)


def market(*wares, rules="rounds", faces=(4,), **more):
    anna = hero("Anna", sword(price=45, wear=3), money=100)
    table = Table(rules, anna, hero("Boris", money=100), enemy("Guard", money=77), **more)
    table.do(c.Stock(wares or (PISTOL, ROUNDS)), rolls={"wear": faces})
    return table.do(c.SetTrader(name="Mags", open=True))


def ware(table, name):
    return next(item for item in table.state.trader.wares if item.name == name)


def buy(table, who, name, **fields):
    return c.Buy(who=table.id(who), item=ware(table, name).id, **fields)


def test_a_trader_asks_the_full_price_and_the_wear_stays_unknown():
    table = market()
    table.do(buy(table, "Anna", "Pistol"), by=table.player("Anna"))
    pistol = table.item("Anna", "Pistol")
    assert (table["Anna"].money, pistol.wear, pistol.wear_known) == (20, 3, False)
    assert table.refusal(c.Sell, "Anna", item="Pistol") is Reason.WEAR_UNKNOWN


@pytest.mark.parametrize(("rates", "paid"), [({}, 15), ({"pay_percent": 100}, 31)])
def test_a_trader_pays_by_what_is_left_of_an_item(rates, paid):
    table = market(house=HouseRules(**rates)).do(c.Sell, "Anna", item="Sword")
    assert (table["Anna"].money, ware(table, "Sword").wear) == (100 + paid, 3)


def test_of_two_buyers_of_the_last_item_the_second_loses_nothing():
    table = market()
    first, second = (buy(table, who, "Pistol") for who in ("Anna", "Boris"))
    assert table.do(first).refusal(second) is NoDeal.SOLD_OUT
    assert (table["Boris"].money, table["Boris"].items) == (100, ())


def test_nobody_deals_at_a_price_that_they_did_not_see():
    table = market()
    shown = buy(table, "Anna", "Pistol", price=80)
    table.do(c.SetPrice(shown.item, 95))
    assert str(table.attempt(shown)) == "The price of Pistol is now 95."


def test_nobody_goes_below_nothing_or_past_a_full_purse():
    table = market(replace(PISTOL, price=101))
    assert table.refusal(buy(table, "Anna", "Pistol")) is NoDeal.TOO_POOR
    assert table.refusal(c.Pay, "Anna", to="Boris", amount=101) is NoDeal.TOO_POOR
    table.do(c.Set, "Boris", money=MAX_MONEY)
    assert table.refusal(c.Pay, "Anna", to="Boris", amount=1) is NoDeal.PURSE_FULL


def test_cheap_things_sell_as_a_lot_and_never_for_nothing():
    table = market()
    table.do(buy(table, "Anna", "Rounds", count=5))
    assert table.refusal(c.Sell, "Anna", item="Rounds") is NoDeal.WORTHLESS
    assert table.do(c.Sell, "Anna", item="Rounds", count=5)["Anna"].money == 97


def test_loot_is_sold_for_the_stash_and_leaves_its_rounds_there():
    table = market(ROUNDS, stash=[PISTOL]).do(c.Sell, "Anna", owner="stash", item="Pistol")
    assert (table.state.stash_money, table.item("stash", "Rounds").count) == (40, 6)
    assert ware(table, "Pistol").loaded == 0


def test_a_player_sells_nothing_of_a_companion_and_pays_no_closed_sheet():
    table = market()
    boris = {"by": table.player("Boris")}
    assert table.refusal(c.Sell, "Boris", owner="Anna", item="Sword", **boris) is Reason.NOT_YOURS
    assert table.refusal(c.Pay, "Anna", to="Boris", amount=1, **boris) is Reason.NOT_YOURS
    assert table.refusal(c.Pay, "Boris", to="Guard", amount=1, **boris) is Reason.GM_ONLY


def test_no_other_command_gets_a_player_the_wares():
    table = market()
    anna, item = table.id("Anna"), ware(table, "Rounds").id
    for command in (
        c.Take(who=anna, owner=TRADER, item=item),
        c.Salvage(who=anna, owner=TRADER, item=item),
        c.Sell(who=anna, owner=TRADER, item=item, count=10),
        c.RemoveItem(who=TRADER, item=item),
        c.SetItem(who=TRADER, item=item, changes={Field.PRICE: 0}),
        c.HandOut(who=TRADER, items=(ROUNDS,)),
    ):
        assert table.refusal(command, by=table.player("Anna"))


def test_a_fallen_enemys_money_is_secret_until_it_is_looted_and_shared():
    table = market().do(c.Set, "Guard", health=0)
    assert table.view(table.player("Anna")).state.fighters[table.id("Guard")].money == 0
    table.do(c.WrapUp()).do(c.ShareMoney, "Anna")
    assert [table["Anna"].money, table["Boris"].money, table.state.stash_money] == [138, 138, 1]


def test_players_see_neither_unknown_wear_nor_a_closed_trader():
    one, other = market(faces=(1,)), market(faces=(9,))
    anna = one.player("Anna")
    assert one.view(anna).state.trader.wares
    assert one.view(anna) == other.view(anna)
    purchase = buy(one, "Anna", "Rounds")
    one.do(c.SetTrader(open=False)).do(c.Stock((ROUNDS,)))
    assert (one.view(anna).state.trader, one.log(anna)) == (None, ())
    assert one.refusal(purchase, by=anna) is NoDeal.NO_TRADER


def test_appraising_all_rolls_once_for_each_and_cannot_be_taken_back():
    table = market(replace(PISTOL, count=3), faces=(2, 5, 9))
    everything, anna = c.AppraiseAll(who=table.id("Anna"), owner=TRADER), table.player("Anna")
    table.do(everything, by=anna, rolls={"appraisal": [6, 1, 4]})
    seen = table.view(anna).state.trader.wares
    assert [item.wear if item.wear_known else None for item in seen] == [1, None, 8]
    assert [say(each) for each in table.events] == [
        "Anna appraises everything, and can tell 2 of 3"
    ]
    assert table.refusal(everything, by=anna) is NoDeal.NOTHING_TO_APPRAISE
    assert table.refusal(c.Undo(), by=anna) is Reason.GM_ONLY


def test_with_real_dice_stocking_asks_for_none_and_appraising_for_each():
    table = Table("rounds", hero("Anna"))
    table.real_dice = by_hand(table, "Anna", gm=True)
    table.do(c.Stock((replace(PISTOL, count=2),))).do(c.SetTrader(open=True))
    table.do(c.AppraiseAll(who=table.id("Anna"), owner=TRADER))
    for face in (6, 1):
        table.do(c.Supply(cue=table.state.pending_rolls[0].cue, value=face))
    assert [item.wear_known for item in table.state.trader.wares] == [True, False]


def test_a_fight_packs_the_wares_away_and_its_end_brings_them_back():
    table = market(*(replace(PISTOL, name=f"Pistol {n}") for n in range(500)))
    before, purchase = table.state, buy(table, "Anna", "Pistol 7")
    table.start()
    assert len(msgspec.json.encode(table.state)) < len(msgspec.json.encode(before)) / 10
    assert table.refusal(purchase) is Reason.IN_FIGHT
    assert table.refusal(c.Pay, "Anna", to="Boris", amount=1) is Reason.IN_FIGHT
    assert table.do(c.End()).state.trader == before.trader


def test_a_trader_has_a_limit():
    too_many = c.Stock((replace(PISTOL, count=MAX_WARES),))
    assert market().refusal(too_many) is NoDeal.TOO_MANY_WARES


def test_rounds_without_a_price_join_those_that_have_one():
    table = Table("rounds", hero("Anna", replace(ROUNDS, price=0))).do(
        c.AddItem, "Anna", item=ROUNDS
    )
    assert [(item.count, item.price) for item in table["Anna"].items] == [(60, 1)]


def test_what_is_handed_out_takes_only_free_hands():
    rifle, grenade = (
        replace(PISTOL, name="Rifle", speed=Speed.RIFLE),
        Item(name="Bomb", kind=Kind.GRENADE),
    )
    coats = (armour(1, equipped=False), armour(2, name="Mail", equipped=False))
    table = Table("rounds", hero("Anna"))
    table.do(c.HandOut, "Anna", items=(grenade, PISTOL, rifle, *coats))
    assert [item.name for item in table["Anna"].items if item.equipped] == ["Pistol", "Vest"]


def test_handing_out_neither_shows_a_rolled_wear_nor_saves_a_player_an_action():
    table = Table("rounds", hero("Anna"), player_edits=PlayerEdits.ALWAYS)
    table.do(c.HandOut, "Anna", items=(PISTOL,), roll_wear=True).start()
    table.do(c.HandOut, "Anna", items=(PISTOL,), by=table.player("Anna"))
    assert table["Anna"].weapons == []


def wealth(state):
    """All the money, and how many there are of each thing, loaded rounds included."""
    trader = state.trader.unpacked()
    money = state.stash_money + trader.balance + sum(f.money for f in state.fighters.values())
    goods = Counter()
    for item in replace(state, trader=trader).all_items:
        goods[item.name] += item.count
        goods[item.ammo] += item.count * item.loaded if item.ammo else 0
    return money, +goods


@examples(40)
@given(tables(), chances())
def test_trade_conserves_money_and_goods(table, chance):
    table.attempt(c.End())
    table.do(c.Stock(PACKED)).do(c.SetTrader(open=True))
    kinds = (
        *TRADE_COMMANDS,
        *(c.Buy, c.Sell) * 3,
        *GEAR_COMMANDS,
        c.SetPrice,
        c.Start,
        c.End,
        c.End,
    )
    at_first = wealth(table.state)
    for _ in range(50):
        command, actor = some_command(chance, table.state, kinds)
        table.attempt(command, by=actor)
        assert wealth(table.state) == at_first
        assert min(table.state.stash_money, *(f.money for f in table.state.fighters.values())) >= 0
