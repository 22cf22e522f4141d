from contextlib import closing

import pytest
from asgiref.sync import async_to_sync

from combat.models import Encounter
from combat.simulator import running
from combat.simulator.charts import MAX_COLUMNS, histogram
from combat.simulator.child import Order
from sns_site.rules.simulation.tally import Tally
from sns_site.rules.simulation.trial import Tactics, line_up
from sns_site.tables.access.seating import seat_of
from sns_site.tables.models import Role
from tests.support.table import Table, enemy, gun, hero

FORM = {"distance": 10, "runs": 500}


@pytest.fixture
def sitting(sit):
    return sit(Table("mixed", hero("<i>Anna</i>", gun(bonus=30), ranged=9), enemy("Thug", die=1)))


@async_to_sync
async def last_event(response):
    return [part async for part in response][-1].decode()


def test_the_prepare_page_leads_to_each_trial(sitting):
    encounter = Encounter.objects.get(table=sitting.pk)
    page = sitting.gm.read("prepare")
    assert f'"{sitting.gm.url("trial")}"' in page
    assert f'"{sitting.gm.url("trial", encounter.pk)}"' in page
    prepared, present = sitting.gm.read("trial", encounter.pk), sitting.gm.read("trial")
    assert ("Sniper" in prepared, "Thug" in prepared) == (True, False)
    assert ("Sniper" in present, "Thug" in present) == (False, True)


def test_only_its_own_gm_tries_an_encounter(sitting, sit):
    player = sitting.player("<i>Anna</i>")
    assert player.get(player.url("trial")).status_code == 403
    assert player.send("trial", **FORM).status_code == 403
    assert sitting.browser().send("trial", **FORM).status_code == 404
    foreign = Encounter.objects.get(table=sit(Table("ticks")).pk)
    assert sitting.gm.send("trial", foreign.pk, **FORM).status_code == 404


def test_a_trial_streams_unbuffered_to_its_end_and_leaves_the_table_alone(sitting):
    before = sitting.version
    response = sitting.gm.post(sitting.gm.url("trial"), FORM, headers={"Accept-Encoding": "gzip"})
    assert (response["Content-Encoding"], response["X-Accel-Buffering"]) == ("identity", "no")
    event = last_event(response)
    assert "500 of 500 fights" in event
    assert "&lt;i&gt;Anna&lt;/i&gt; · Gun" in event
    assert sitting.version == before


def test_a_table_or_a_browser_gets_one_place(sitting, sit, monkeypatch):
    monkeypatch.setattr(running, "WAIT_SECONDS", 0)
    second, strangers = (sit(Table("mixed", hero("Jo"), enemy("Thug"))) for _ in range(2))
    sitting.gm.get(seat_of(second.pk, Role.GM).get_absolute_url())
    browser = sitting.gm.identity
    order = Order(line_up(sitting.state, Tactics(), None), 10_000)
    with closing(running.tallies(order, sitting.pk, browser)) as first:
        next(first)
        same_table = sitting.browser(Role.GM).send("trial", **FORM)
        same_browser = sitting.gm.post(second.gm.url("trial"), FORM)
        for response in (same_table, same_browser):
            assert "Another of your trials is still running." in last_event(response)
        assert "500 of 500 fights" in last_event(strangers.gm.send("trial", **FORM))
    assert "500 of 500 fights" in last_event(sitting.gm.send("trial", **FORM))


def test_a_trial_has_a_time_limit(sitting, monkeypatch):
    monkeypatch.setattr(running, "MAX_SECONDS", 0)
    response = sitting.gm.send("trial", distance=9999, runs=10_000)
    assert "A trial may take 0 seconds at most." in last_event(response)


def test_a_child_that_cannot_start_is_reported(sitting, monkeypatch, tmp_path):
    monkeypatch.setattr("sys.executable", str(tmp_path / "gone"))
    assert "The trial could not start" in last_event(sitting.gm.send("trial", **FORM))


@pytest.mark.parametrize(
    ("bad", "label"),
    [({"runs": 10**9}, "Fights"), ({"distance": -1}, "Distance"), ({"focusing": "x"}, "Focus")],
)
def test_bad_tactics_are_named(sitting, bad, label):
    response = sitting.gm.send("trial", **FORM | bad)
    assert (response.status_code, response.content.decode()[: len(label)]) == (422, label)


def test_a_missing_side_is_named(sit):
    gm = sit(Table("ticks", hero("Anna"))).gm
    assert "There is no enemy who can fight." in gm.read("trial")
    assert gm.send("trial", **FORM).content == b"There is no enemy who can fight."


def test_an_encounter_too_large_for_a_table_is_refused(sitting):
    encounter = Encounter.objects.get(table=sitting.pk)
    encounter.groups.update(count=60)
    assert "at most 150 fighters" in sitting.gm.read("trial", encounter.pk)


@pytest.mark.parametrize(("rules", "offered"), [("ticks", True), ("rounds", False)])
def test_defending_is_offered_where_it_is_a_choice(sit, rules, offered):
    page = sit(Table(rules, hero("Anna"), enemy("Thug"))).gm.read("trial")
    assert ('name="defending"' in page) == offered


def test_the_histogram_keeps_every_fight_and_every_gap():
    columns = histogram(Tally(runs=7, lengths={3: 1, 7: 2, 8: 1, 100: 3}))
    assert len(columns) <= MAX_COLUMNS
    filled = [(column.first, column.last, column.fights) for column in columns if column.fights]
    assert (filled, len(columns)) == ([(3, 7, 3), (8, 12, 1), (98, 102, 3)], 20)
