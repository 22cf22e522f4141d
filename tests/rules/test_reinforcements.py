"""Groups that come with places of their own, or later."""

import msgspec
import pytest

from sns_site.rules import commands as c
from sns_site.rules.presets import PRESETS
from sns_site.rules.wording.refusals import Reason
from tests.support.table import Table, enemy, hero

each_preset = pytest.mark.parametrize("rules", PRESETS)


def move_on(table):
    return table.do(c.NextRound() if table.state.rules == "rounds" else c.StepClock("tick"))


def places(table):
    return {fighter.name: fighter.at for fighter in table.state.fighters.values()}


@each_preset
@pytest.mark.parametrize("when", [{"waits": True}, {"arrives": 50}])
def test_players_cannot_tell_a_fight_with_reinforcements_from_one_without(rules, when):
    def seen(*late):
        table = Table(rules, hero("Anna"), field=True)
        table.do(c.Deploy((*late, c.Join(enemy("Thug"), 2))))
        anna = table.player("Anna")
        yield table.log(anna)
        for _ in range(3):
            yield move_on(table).log(anna), msgspec.json.encode(table.view(anna).state)

    assert list(seen(c.Join(enemy("Late"), 3, places=((15, 0),), **when))) == list(seen())


@each_preset
def test_the_gm_brings_in_one_waiting_group_at_a_time(rules):
    waves = c.Join(enemy("Guard"), 2, waits=True), c.Join(enemy("Guard"), 3, waits=True)
    table = move_on(Table(rules, hero("Anna")).do(c.Deploy(waves)))
    table.do(c.BringIn, "Guard B")
    assert [each.name for each in table.state.standing] == ["Anna", "Guard", "Guard 2"]
    assert {"Guard", "Guard 2"} <= set(table.due)
    assert table.refusal(c.BringIn, "Guard") is Reason.NO_CHANGE
    assert table.refusal(c.BringIn, "Guard C", by=table.player("Anna")) is Reason.GM_ONLY


def test_a_hidden_group_is_brought_in_unseen():
    table = Table("ticks", hero("Anna")).start().do(c.Join(enemy("Spy", hidden=True), waits=True))
    table.do(c.BringIn, "Spy")
    assert (table["Spy"].active, table["Spy"].hidden) == (True, True)
    assert table.log(table.player("Anna")) == ()


def test_unticking_hidden_on_the_sheet_brings_a_reinforcement_in():
    table = Table("ticks", hero("Anna")).start().do(c.Join(enemy("Late"), arrives=50))
    assert table.do(c.Set, "Late", hidden=False)["Late"].active


@pytest.mark.parametrize(("field", "at"), [(True, [(40, 5), (40, 8)]), (None, [None, None])])
def test_places_count_only_on_a_field(field, at):
    table = Table("ticks", hero("Anna"))
    table.do(c.Deploy((c.Join(enemy("Sniper"), 2, places=((40, 5),)),), c.Start(field=field)))
    assert [table["Sniper 1"].at, table["Sniper 2"].at] == at
    assert (table.do(c.Join(enemy("Third"), places=((9, 0),)))["Third"].at is None) == (not field)


def test_in_a_running_fight_places_count_from_the_party_and_arrivals_from_now():
    table = Table("rounds", hero("Anna"), hero("Spy", hidden=True), field=True).start()
    table.do(c.Set, "Anna", at=(100, 7)).do(c.NextRound()).do(c.NextRound()).do(c.NextRound())
    table.do(c.Deploy((c.Join(enemy("Late"), arrives=2, places=((-10, 1),)),)))
    assert (table["Late"].at, table["Late"].arrival.at) == ((90, 8), 4)
