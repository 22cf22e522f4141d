import pytest

from sns_site.rules import commands as c
from sns_site.rules.refusals import Reason
from sns_site.rules.sayings import Saying

from .table import Table, hero


@pytest.fixture
def table():
    return Table("ticks", hero("Anna"), hero("Boris")).start()


def endings(table):
    return sum(event.saying is Saying.EFFECT_ENDS for event in table.events)


def test_a_condition_ends_once_when_the_clock_gets_there_even_on_a_tie(table):
    table.do(c.AddEffect, "Anna", name="Bleeding", duration=4).do(c.Wait, "Anna", cost=4)
    assert (endings(table), table["Anna"].effects[0].until) == (0, 5)
    assert (endings(table.do(c.Wait, "Boris", cost=4)), table["Anna"].effects) == (1, ())
    assert endings(table.do(c.Wait, "Anna", cost=1)) == 0


def test_undo_brings_back_a_condition_that_ran_out(table):
    table.do(c.AddEffect, "Anna", name="Bleeding", duration=1).do(c.Wait, "Anna", cost=4)
    assert table.do(c.Wait, "Boris", cost=4).do(c.Undo())["Anna"].effects[0].name == "Bleeding"


def test_editing_a_tick_counts_no_condition_down(table):
    before = table.do(c.AddEffect, "Anna", name="Bleeding", duration=1)["Anna"].effects
    assert table.do(c.Set, "Boris", next=30)["Anna"].effects == before


def test_a_condition_lasts_its_number_of_rounds():
    table = Table("rounds", hero("Anna")).start().do(c.NextRound())
    table.do(c.AddEffect, "Anna", name="Dazed", duration=2)
    assert [endings(table.do(c.NextRound())) for _ in range(3)] == [0, 1, 0]


def test_a_secret_condition_is_kept_from_its_own_player(table):
    anna = table.player("Anna")
    table.do(c.AddEffect, "Anna", name="Poison", secret=True)
    assert (table.log(anna), table.view(anna).state.fighter(table.id("Anna")).effects) == ((), ())
    removal = {"effect": table["Anna"].effects[0].id, "by": anna}
    assert table.refusal(c.RemoveEffect, "Anna", **removal) is Reason.STALE


def test_only_timed_conditions_end_with_the_fight(table):
    table.do(c.AddEffect, "Anna", name="Dazed", duration=50).do(c.AddEffect, "Anna", name="Cursed")
    assert [effect.name for effect in table.do(c.End())["Anna"].effects] == ["Cursed"]


def test_a_marker_holds_the_clock_until_it_is_dismissed(table):
    table.do(c.AddMarker("Boiler", 4)).do(c.Wait, "Anna", cost=9).do(c.Wait, "Boris", cost=9)
    assert (table.now, table.due, table.events[-1].saying) == (4, [], Saying.MARKER_REACHED)
    assert table.do(c.RemoveMarker(table.state.fight.markers[0].id)).now == 10


def test_a_secret_marker_does_not_give_its_tick_away(table):
    table.do(c.AddMarker("Trap", 4, secret=True)).do(c.Wait, "Anna", cost=9)
    fight = table.do(c.Wait, "Boris", cost=9).view(table.player("Anna")).state.fight
    assert (table.now, fight.now, fight.markers) == (4, 10, ())


def test_a_marker_must_lie_ahead(table):
    assert table.refusal(c.AddMarker("Boiler", 1)) is Reason.IN_THE_PAST
