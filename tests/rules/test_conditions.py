import pytest

from sns_site.rules import commands as c
from sns_site.rules.visibility.viewer import GM
from sns_site.rules.wording.event_kinds import EventKind
from sns_site.rules.wording.refusals import Reason
from tests.support.table import Table, enemy, hero


@pytest.fixture
def table():
    return Table("ticks", hero("Anna"), hero("Boris")).start()


def endings(table):
    return sum(event.kind is EventKind.EFFECT_ENDS for event in table.events)


def test_a_condition_ends_once_when_the_clock_gets_there_even_on_a_tie(table):
    table.do(c.AddCondition, "Anna", name="Bleeding", duration=4).do(c.Wait, "Anna", cost=4)
    assert (endings(table), table["Anna"].conditions[0].until) == (0, 5)
    assert (endings(table.do(c.Wait, "Boris", cost=4)), table["Anna"].conditions) == (1, ())
    assert endings(table.do(c.Wait, "Anna", cost=1)) == 0


def test_undo_brings_back_a_condition_that_ran_out(table):
    table.do(c.AddCondition, "Anna", name="Bleeding", duration=1).do(c.Wait, "Anna", cost=4)
    assert table.do(c.Wait, "Boris", cost=4).do(c.Undo())["Anna"].conditions[0].name == "Bleeding"


def test_editing_a_tick_counts_no_condition_down(table):
    before = table.do(c.AddCondition, "Anna", name="Bleeding", duration=1)["Anna"].conditions
    assert table.do(c.Set, "Boris", next=30)["Anna"].conditions == before


def test_a_condition_lasts_its_number_of_rounds():
    table = Table("rounds", hero("Anna")).start().do(c.NextRound())
    table.do(c.AddCondition, "Anna", name="Dazed", duration=2)
    assert [endings(table.do(c.NextRound())) for _ in range(3)] == [0, 1, 0]


def test_a_secret_condition_is_kept_from_its_own_player(table):
    anna = table.player("Anna")
    table.do(c.End()).do(c.AddCondition, "Anna", name="Poison", secret=True)
    assert (table.log(anna), table.view(anna).state.fighter(table.id("Anna")).conditions) == (
        (),
        (),
    )
    removal = {"condition": table["Anna"].conditions[0].id, "by": anna}
    assert table.refusal(c.RemoveCondition, "Anna", **removal) is Reason.STALE


def test_only_timed_conditions_end_with_the_fight(table):
    table.do(c.AddCondition, "Anna", name="Dazed", duration=50).do(
        c.AddCondition, "Anna", name="Cursed"
    )
    assert [effect.name for effect in table.do(c.End())["Anna"].conditions] == ["Cursed"]


def test_a_marker_holds_the_clock_until_it_is_dismissed(table):
    table.do(c.AddMarker("Boiler", 4)).do(c.Wait, "Anna", cost=9).do(c.Wait, "Boris", cost=9)
    assert (table.now, table.due, table.events[-1].kind) == (4, [], EventKind.MARKER_REACHED)
    assert table.do(c.RemoveMarker(table.state.fight.markers[0].id)).now == 10


def test_a_secret_marker_does_not_give_its_tick_away(table):
    table.do(c.AddMarker("Trap", 4, secret=True)).do(c.Wait, "Anna", cost=9)
    fight = table.do(c.Wait, "Boris", cost=9).view(table.player("Anna")).state.fight
    assert (table.now, fight.now, fight.markers) == (4, 10, ())


def test_a_marker_must_lie_ahead(table):
    assert table.refusal(c.AddMarker("Boiler", 1)) is Reason.IN_THE_PAST


def lurking(**options):
    """A hidden enemy is at tick 4, and Anna's wait takes her to 12."""
    table = Table("ticks", hero("Anna"), enemy("Lurker", hidden=True), **options).start()
    return table.do(c.Set, "Lurker", next=4)


def seen(table):
    return table.view(table.player("Anna")).state


def test_a_condition_is_logged_once_at_its_own_end_for_all():
    table = lurking().do(c.AddCondition, "Anna", name="Burning", duration=7)
    table.do(c.Wait, "Anna", cost=11)
    for viewer in (GM, table.player("Anna")):
        assert [e.at for e in table.log(viewer) if e.kind is EventKind.EFFECT_ENDS] == [8]
    assert (seen(table).fighter(table.id("Anna")).conditions, len(table["Anna"].conditions)) == (
        (),
        1,
    )
    assert (endings(table.do(c.Wait, "Lurker", cost=5)), table["Anna"].conditions) == (0, ())


def test_what_players_see_counts_from_the_time_that_they_see():
    table = (
        lurking().do(c.Wait, "Anna", cost=11).do(c.AddCondition, "Anna", name="Fire", duration=4)
    )
    (logged,) = table.log(table.player("Anna"))
    assert (logged.at, logged.details[0].values) == (12, {"time": 16})
    assert table.refusal(c.AddMarker("Boiler", 9)) is Reason.IN_THE_PAST
    assert table.do(c.Join(hero("Cleo")), rolls={"Cleo": [4]})["Cleo"].turn.next == 14


def test_stepping_over_a_hidden_enemy_tells_nothing():
    table, ticks = lurking(gm_advances=True).do(c.Wait, "Anna", cost=11), []
    for _ in range(5):
        ticks.append(seen(table.do(c.StepClock("tick"))).fight.now)
        if table.due:
            ticks.append(seen(table.do(c.Wait, "Lurker", cost=20)).fight.now)
    assert ticks == [2, 3, 4, 4, 5, 6]


def test_after_a_step_to_a_hidden_enemy_the_players_clock_waits_for_the_real_one():
    table = lurking(gm_advances=True).do(c.Wait, "Anna", cost=11).do(c.StepClock("fighter"))
    table.do(c.Wait, "Lurker", cost=20).do(c.StepClock("tick"))
    assert (table.now, seen(table).fight.now, table.log(table.player("Anna"))) == (5, 12, ())
