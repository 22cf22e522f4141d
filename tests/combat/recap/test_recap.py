from itertools import count
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from combat.recap import fights
from combat.recap.charts import Axis, axis_of, rows_of
from combat.recap.tally import Activity, Damage, Mark, Recap, Wear
from sns_site.rules import commands as c
from sns_site.rules.presets import PRESETS
from sns_site.rules.visibility.view import Vigour, vigour_of
from sns_site.rules.visibility.viewer import GM
from sns_site.tables.models import Step
from tests.support.strategies import some_command, some_fighter
from tests.support.table import armour, enemy, gun, hero, sword

from .journalled import Journalled

pytestmark = pytest.mark.django_db


def duel(*others, **guard):
    """Anna hits the guard for 5 before armour at tick 1, and is hit for 2 at tick 4."""
    sheet = {"health": 20, "dodge": 1} | guard
    table = Journalled(
        "mixed",
        hero("Anna", gun(), armour(1), ranged=2),
        enemy("Guard", sword(), armour(sheet.pop("protection", 2)), **sheet),
        *others,
    ).start(Lurker=6)
    table.attack("Anna", "Guard", [6], weapon="Gun", distance=10).answer(
        "Guard", "defend", defence=[2]
    )
    return table.attack("Guard", "Anna", [6], weapon="Sword").answer("Anna", "take")


def healths(tally):
    return [(health.at, health.points) for health in tally.health]


def test_a_fight_is_added_up():
    anna, guard = duel().do(c.End()).tallies().values()
    assert (anna.dealt, anna.taken, anna.defence_ip) == (Damage(3), Damage(2), 0)
    assert (guard.dealt, guard.taken, guard.defence_ip) == (Damage(2), Damage(3), 3)
    assert (healths(anna), healths(guard)) == ([(0, 10), (4, 8)], [(0, 20), (1, 17)])
    assert anna.marks == [Mark(Activity.ATTACK, 1, 10), Mark(Activity.HIT, 4)]
    assert (anna.wear, guard.wear) == ({"Vest": Wear(2)}, {"Vest": Wear(3)})


def test_the_picture_is_to_scale():
    table = duel()
    recap = Recap(fights.account_of(table.saved.pk, GM).steps)
    anna, _ = rows_of(recap, axis_of(recap, stretches=False))
    assert [(each.shape, each.x, each.length) for each in anna.symbols] == [
        ("party-attack", 20, 80),
        ("hit", 80, 0),
    ]
    assert anna.curve == "M0.0 100H0.0V0H80.0V20H100.0V100"
    assert anna.activities_in_words == "Attack: 1; Was hit: 4"


def test_an_axis_has_few_round_labels():
    assert [time for _, time in Axis(0, 87, stretches=False).labels] == [0, 20, 40, 60, 80]
    assert Axis(1, 3, stretches=True).labels == [(25, 1), (75, 2)]


def test_a_round_is_laid_out_in_order():
    table = Journalled("rounds", hero("Anna", gun()), enemy("Guard")).start()
    table.attack("Anna", "Guard", [1], wear=[6], weapon="Gun", distance=10).do(c.Reload, "Anna")
    anna, _ = Recap(fights.account_of(table.saved.pk, GM).steps, spread=True).fighters
    attack, reload = anna.marks
    assert (attack.activity, reload.activity) == (Activity.ATTACK, Activity.ACTION)
    assert 1 < attack.at < reload.at < 2
    assert anna.wear == {"Gun": Wear(jams=1)}


def test_undone_steps_do_not_count_until_redone():
    table = duel().do(c.Undo())
    assert table.tallies()["Anna"].taken == Damage()
    assert "takes the blow" not in table.download("markdown")
    assert table.do(c.Redo()).tallies()["Anna"].taken == Damage(2)


def test_an_undone_end_or_start_is_none():
    table = duel().do(c.End()).do(c.Undo())
    assert fights.account_of(table.saved.pk, GM).running
    account = fights.account_of(table.do(c.End()).start().do(c.Undo()).saved.pk, GM)
    assert (account.start, account.running) == (1, False)


def test_earlier_fights_can_be_chosen():
    table = duel().do(c.End()).do(c.Rest()).do(c.Remove, "Guard").start()
    assert table.tallies().keys() == {"Anna"}
    assert healths(table.tallies(start=1)["Anna"])[-1] == (4, 8)
    gm = table.saved.gm
    assert f'href="{gm.url("recap", 1)}"' in gm.read("recap")
    assert gm.url("recap", table.history.version) in gm.read("recap", 1)


def test_the_fallen_stop_acting_and_miss_the_next_fight():
    table = duel().do(c.Set, "Guard", down=True)
    assert table.tallies()["Guard"].marks[-2:] == [
        Mark(Activity.ATTACK, 4, 10),
        Mark(Activity.DOWN, 10),
    ]
    assert table.do(c.End()).start().tallies().keys() == {"Anna"}


def test_a_renamed_fighter_keeps_its_strip():
    table = duel().do(c.Set, "Guard", name="Otto").do(c.Join(enemy("Guard")))
    assert {name: each.taken.points for name, each in table.tallies().items()} == {
        "Anna": 2,
        "Otto": 3,
        "Guard": 0,
    }


def test_the_gms_corrections_and_departures_show():
    guard = duel().do(c.Set, "Guard", health=5).do(c.Remove, "Guard").tallies()["Guard"]
    assert (healths(guard)[-1], guard.left) == ((10, 5), 10)


def test_fights_that_differ_only_in_secrets_look_the_same():
    plain = duel(protection=5)
    other = duel(enemy("Lurker", hidden=True), protection=9, health=33)
    other.do(c.Set, "Lurker", health=1).do(c.AddCondition, "Guard", name="Cursed", secret=True)
    for table in (plain, other):
        table.do(c.Set, "Guard", health=table["Guard"].health - 1)
    other.do(c.Set, "Guard", health=25)
    assert plain.tallies() != other.tallies()
    assert plain.pictures("Anna") == other.pictures("Anna")
    logs = {table.download("bbcode", table.saved.player("Anna")) for table in (plain, other)}
    assert len(logs) == 1


def test_players_get_a_word_and_damage_before_armour():
    table = duel()
    guard = table.tallies(table.player("Anna"))["Guard"]
    assert [(h.vigour, h.full) for h in guard.health] == [(Vigour.UNHURT, 0), (Vigour.HURT, 0)]
    assert (guard.taken, guard.wear) == (Damage(5, rough=True), {})


def test_opening_a_sheet_does_not_open_its_past():
    table = duel().do(c.Set, "Guard", sheet_open=True)
    guard = table.tallies(table.player("Anna"))["Guard"]
    assert [health.points for health in guard.health] == [0, 0, 17]


@pytest.mark.parametrize("rules", PRESETS)
@pytest.mark.parametrize("seed", range(4))
def test_any_game_ends_where_the_table_stands(rules, seed):
    chance = Random(seed)
    table = Journalled(rules, hero("Anna"), *(some_fighter(chance) for _ in range(4))).do(c.Start())
    player, browser = table.player("Anna"), table.saved.player("Anna")
    for _ in range(120):
        command, actor = some_command(chance, table.state)
        table.attempt(command, by=actor)
        if not table.state.fight:
            table.attempt(c.Start())
            continue
        tallies, view = table.tallies(player), table.view(player)
        for fighter in view.state.fighters.values():
            if fighter.down and fighter.name not in tallies:
                continue
            last = tallies[fighter.name].health[-1]
            assert last.vigour == vigour_of(table.state.fighters[fighter.id])
            assert last.points == (fighter.health if fighter.id in view.open_sheets else 0)
    assert 'id="recap"' in browser.read("recap")


def test_standings_are_no_lines_of_the_log():
    page = duel().do(c.Join(enemy("Otto", hidden=True))).do(c.Reveal, "Otto").saved.gm.read("log")
    assert page.count("Otto appears") > 1  # Also on the undo button.
    assert ": unhurt" not in page


def test_the_cost_does_not_grow_with_the_campaign(monkeypatch):
    """SQLite counts its own instructions, so a scan would show even if it returned nothing."""
    table = duel().do(c.End())
    gm, unpack, unpacked = table.saved.gm, fights.unpack_events, []
    monkeypatch.setattr(fights, "unpack_events", lambda *row: unpacked.append(1) or unpack(*row))
    template = list(Step.objects.filter(table=table.saved.pk, version__gt=0).order_by("version"))

    versions = count(len(template) + 1)

    def append(steps):
        columns = ("table_id", "format", "events", "milestone")
        Step.objects.bulk_create(
            Step(version=n, command_id=str(n), **{key: getattr(step, key) for key in columns})
            for step, n in zip(steps, versions, strict=False)
        )

    def cost():
        unpacked.clear()
        instructions = []
        if connection.vendor == "sqlite":
            connection.connection.set_progress_handler(lambda: instructions.append(1), 1)
        with CaptureQueriesContext(connection) as queries:
            fights.openings_around(table.saved.pk, GM, fights.account_of(table.saved.pk, GM).start)
            gm.read("recap", 1)
        if connection.vendor == "sqlite":
            connection.connection.set_progress_handler(None, 1)
        return len(queries), len(unpacked), len(instructions)

    append(template * 19)
    cost()  # Newer SQLite counts the preparing of statements too, which happens once.
    early = cost()
    append(template * 840)
    append([template[1]] * 5040)  # Steps since the last fight ended.
    assert cost() == pytest.approx(early, rel=0.02)


def test_before_any_fight():
    assert "no fight at this table yet" in Journalled("ticks").saved.gm.read("recap")


@pytest.mark.parametrize("path", ["2/", "2/markdown/", "1/pdf/", f"{10**30}/"])
def test_what_is_no_fight_is_not_found(path):
    gm = duel().saved.gm
    assert gm.get(gm.url("recap") + path).status_code == 404


@pytest.mark.parametrize("path", ["", "1/bbcode/"])
def test_outsiders_get_nothing(path):
    outsider = duel().saved.browser()
    assert outsider.get(outsider.url("recap") + path).status_code == 404
