import json
import zlib

import pytest
from django.db.models import Value

from sns_site.rules import commands as c
from sns_site.rules.presets import PRESETS
from sns_site.tables.access.seating import seat_of
from sns_site.tables.caches import forget_table
from sns_site.tables.journal.snapshot import current
from sns_site.tables.journal.storage import FORMAT, Loss
from sns_site.tables.models import Checkpoint, Step, Table
from sns_site.transfer.reading import import_table
from tests.frozen.freeze import eventful_table
from tests.support import table as laying
from tests.support.seats import Browser

pytestmark = pytest.mark.django_db

DAMAGE = [b"", b"\0garbage", zlib.compress(b"[1, 2"), zlib.compress(b"7")]


@pytest.fixture
def docks(sit):
    sitting = sit(laying.Table("ticks", laying.hero("Anna")))
    sitting.gm.raise_request_exception = False
    return sitting


def damage(rows, **columns):
    assert rows.update(**columns)
    forget_table(rows.first().table_id)


def set_health(sitting, *values):
    for health in values:
        assert sitting.gm.press(c.Set(who=sitting["Anna"].id, health=health)).status_code == 200


@pytest.mark.parametrize("rules", PRESETS)
def test_a_table_works_whichever_step_is_damaged(rules):
    table = eventful_table(PRESETS[rules])
    gm = Browser(table.pk)
    gm.get(seat_of(table.pk, "gm").get_absolute_url())
    assert "recap lacks steps" not in gm.read("recap")
    for step in table.steps.filter(events__isnull=False):
        row = Step.objects.filter(pk=step.pk)
        damage(row, events=DAMAGE[step.version % len(DAMAGE)])
        assert Loss.STEP.label in gm.read("whole-log")
        gm.read("fight")
        gm.read("recap")
        row.update(events=step.events)
    damage(table.steps.filter(events__isnull=False), events=DAMAGE[1])
    assert "recap lacks steps" in gm.read("recap")
    copy = import_table(gm.read("export").encode())
    assert current(copy.pk).state == current(table.pk).state
    assert copy.steps.count() == table.steps.filter(events__isnull=False).count()
    assert {gm.press(c.Undo()).status_code for _ in range(3)} == {200}
    assert gm.send("delete-table", confirm=table.pk).url == "/"


@pytest.mark.parametrize("content", [*DAMAGE, Value("text")])
def test_a_table_opens_from_its_newest_sound_state(docks, content):
    set_health(docks, 7, 6, 5, 4)
    damage(Checkpoint.objects.filter(version__gte=3), state=content)
    assert docks.browser().get(docks.gm.url("fight")).status_code == 404
    assert Loss.LATEST_STEPS.label in docks.gm.read("log")
    assert docks["Anna"].health == 6
    log = json.loads(docks.gm.read("export"))["log"]
    assert [row["version"] for row in log if row.get("undone")] == [3, 4]
    docks.gm.press(c.Undo())
    assert docks["Anna"].health == 7


def test_damage_to_the_state_after_an_undo_loses_nothing(docks):
    set_health(docks, 7, 6)
    docks.gm.press(c.Undo())
    Checkpoint.objects.filter(version=3).delete()
    forget_table(docks.pk)
    assert Loss.AWAITED_DICE.label in docks.gm.read("log")
    assert docks["Anna"].health == 7
    docks.gm.press(c.Redo())
    assert docks["Anna"].health == 6


@pytest.mark.parametrize(("since", "loss"), [(1, Loss.LATEST_STEPS), (0, Loss.EVERY_STATE)])
def test_nobody_inherits_the_seat_of_a_lost_fighter(docks, since, loss):
    docks.gm.press(c.Join(laying.hero("Boris")))
    lost = docks["Boris"].id
    docks.player("Boris")
    damage(Checkpoint.objects.filter(version__gte=since), state=b"")
    assert loss.label in docks.gm.read("log")
    for name in ("Spy", "Mole", "Rat"):
        docks.gm.press(c.Join(laying.enemy(name)))
        assert docks[name].id != lost
    assert import_table(docks.gm.read("export").encode()).catalogue.exists()


def test_undo_stops_at_a_damaged_state_and_says_so(docks):
    set_health(docks, 7, 6)
    damage(Checkpoint.objects.filter(version=1), state=b"")
    refusal = docks.gm.press(c.Undo())
    assert (refusal.status_code, b"damaged" in refusal.content) == (422, True)
    assert docks["Anna"].health == 6


def test_a_table_from_a_newer_version_is_left_alone_but_its_gm_can_delete_it(docks):
    gm, anna, outsider = docks.gm, docks.player("Anna"), docks.browser()
    anna.raise_request_exception = outsider.raise_request_exception = False
    damage(Checkpoint.objects.all(), format=FORMAT + 1, state=b"in another wrapping")
    pages = [browser.get(gm.url("fight")) for browser in (gm, anna, outsider)]
    assert [page.status_code for page in pages] == [503, 503, 404]
    assert [gm.url("delete-table") in page.text for page in pages] == [True, False, False]
    assert not Step.objects.exists()
    gm.read("delete-table")
    answers = [each.send("delete-table", confirm=docks.pk) for each in (outsider, anna, gm)]
    assert [answer.status_code for answer in answers] == [404, 403, 302]
    assert not Table.of_any_status.exists()
