import gc
import json

import pytest
from django.apps import apps
from django.utils import timezone

from combat.models import Encounter
from sns_site.rules.actions.free_roll import RollDice
from sns_site.tables import caches
from sns_site.tables.journal.snapshot import Snapshot, current
from sns_site.tables.live.log.entries import LogEntry
from sns_site.tables.models import Status, Step, Table
from sns_site.tables.views import table as table_views
from sns_site.transfer import batches, views
from sns_site.transfer.deleting import ABANDONED_AFTER, close_table, purge, purge_leftovers
from sns_site.transfer.format import BadExport
from sns_site.transfer.reading import import_table
from sns_site.transfer.writing import export_table
from tests.frozen.freeze import HERE
from tests.support import table as laying
from tests.support.seats import Sitting

pytestmark = pytest.mark.django_db(transaction=True)

EXPORT = (HERE / "format-1-ticks.json").read_bytes()


@pytest.fixture
def docks():
    return Sitting(laying.Table("ticks", laying.hero("Anna")))


@pytest.fixture
def between_batches(monkeypatch):
    """Has a function called in each pause between two of an import's transactions."""
    monkeypatch.setattr(batches, "BATCH_ROWS", 4)
    return lambda function: monkeypatch.setattr(batches, "sleep", lambda _seconds: function())


def models_with_rows():
    return {model for model in apps.get_models() if model._base_manager.exists()}


def test_nobody_finds_a_table_while_it_is_imported_and_others_play_on(docks, between_batches):
    saved = set()

    def look():
        arriving = Table.of_any_status.get(status=Status.IMPORTING)
        saved.add(arriving.steps.count())
        assert list(Table.objects.all()) == [docks.table]
        with pytest.raises(Table.DoesNotExist):
            current(arriving.pk)
        assert docks.gm.press(RollDice()).status_code == 200
        purge_leftovers()

    between_batches(look)
    table = import_table(EXPORT)
    assert len(saved) > 2
    assert Table.objects.get(pk=table.pk).steps.count() == len(json.loads(EXPORT)["log"])


def test_a_fault_in_the_last_step_leaves_nothing_behind(between_batches):
    export = json.loads(EXPORT)
    export["log"][-1]["events"] = 7
    with pytest.raises(BadExport, match="damaged: log"):
        import_table(json.dumps(export).encode())
    assert not models_with_rows()


def test_an_import_that_stands_still_is_cleared_away_and_never_opens(between_batches):
    def stall():
        between_batches(lambda: None)
        Table.of_any_status.update(played=timezone.now() - ABANDONED_AFTER)
        purge_leftovers()
        assert not models_with_rows()

    between_batches(stall)
    with pytest.raises(BadExport, match="stood still"):
        import_table(EXPORT)
    assert not models_with_rows()


def test_a_deletion_that_was_cut_short_is_finished_later(docks):
    gm = docks.gm
    gm.press(RollDice())
    close_table(docks.pk)
    assert gm.get(gm.url("fight")).status_code == 404
    assert Step.objects.exists()
    purge_leftovers()
    assert not models_with_rows()


def test_an_export_is_not_finished_if_its_table_goes_meanwhile(docks):
    pieces = export_table(docks.pk)
    next(pieces)
    close_table(docks.pk)
    with pytest.raises(Table.DoesNotExist):
        list(pieces)


def test_a_save_that_races_a_deletion_is_told_that_the_table_is_gone(docks, monkeypatch):
    def save_too_late(caller, _form):
        close_table(caller.table)
        purge(caller.table)
        Encounter.objects.create(table_id=caller.table, name="Ambush")

    monkeypatch.setattr(table_views, "run", save_too_late)
    docks.gm.raise_request_exception = False
    answer = docks.gm.press(RollDice())
    assert (answer.status_code, "It is gone" in answer.text) == (404, True)


def test_a_gm_who_is_revoked_after_the_first_check_deletes_nothing(docks, monkeypatch):
    gm, check = docks.gm, views._own_table

    def check_and_then_revoke(*arguments):
        monkeypatch.undo()
        found = check(*arguments)
        docks.table.seats.all().delete()
        return found

    monkeypatch.setattr(views, "_own_table", check_and_then_revoke)
    assert gm.send("delete-table", confirm=docks.pk).status_code == 404
    assert Table.objects.exists()


def test_deleting_frees_what_the_worker_kept(docks):
    def kept():
        gc.collect()
        alive = gc.get_objects()
        snapshots = [s for s in alive if type(s) is Snapshot and s.table == docks.pk]
        return len(snapshots), sum(type(e) is LogEntry and "Omen" in repr(e) for e in alive)

    docks.gm.press(RollDice(name="Omen"))
    docks.gm.read("log")
    assert all(kept())
    docks.gm.send("delete-table", confirm=docks.pk)
    assert kept() == (0, 0)


def test_a_cache_drops_its_oldest_and_its_expired_values(monkeypatch):
    cache = caches.TableCache(size=2, seconds=10)
    monkeypatch.setattr(caches, "monotonic", lambda: 0)
    for table in "abac":
        cache.put(table, table)
    assert [cache.get(table) for table in "abc"] == ["a", None, "c"]
    monkeypatch.setattr(caches, "monotonic", lambda: 11)
    cache.put("c", "new")
    assert [cache.get(table) for table in "ac"] == [None, "new"]
