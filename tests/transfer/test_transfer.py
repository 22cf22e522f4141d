import json
from random import Random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from combat.models import MAX_ENCOUNTERS, MAX_ENEMIES, MAX_GROUPS, Encounter, Enemy, Group
from inventory import catalogue
from inventory.models import MAX_ENTRIES
from sns_site.rules.actions.free_roll import RollDice
from sns_site.rules.actions.note import SetNote
from sns_site.rules.actions.undo import Undo
from sns_site.rules.model import limits
from sns_site.rules.presets import PRESETS
from sns_site.rules.visibility.viewer import GM
from sns_site.rules.wording.refusals import Refused
from sns_site.tables.journal import storage
from sns_site.tables.journal.snapshot import current
from sns_site.tables.journal.writing import new_command_id, submit
from sns_site.tables.models import Seat, Step, Table
from sns_site.transfer.format import BadExport
from sns_site.transfer.reading import import_table
from sns_site.transfer.writing import export_table
from tests.frozen.freeze import HERE, eventful_table
from tests.support import table as laying
from tests.support.strategies import SUPPLIES, some_command, some_fighter

pytestmark = pytest.mark.django_db


def exported(table):
    return "".join(export_table(table.pk)).encode()


@pytest.fixture
def content():
    return exported(eventful_table(PRESETS["mixed"]))


def logged(table):
    """Every column that a step has, or will have, except those that must differ."""
    own = {"id", "table", "command_id", "state", "events"}
    columns = [field.name for field in Step._meta.fields if field.name not in own]
    return list(table.steps.filter(events__isnull=False).order_by("version").values(*columns))


def assert_survives(table):
    content = exported(table)
    copy = import_table(content)
    assert current(copy.pk).state == current(table.pk).state
    assert exported(copy) == content
    assert list(current(copy.pk).state.fighters) == list(current(table.pk).state.fighters)
    assert logged(copy) == logged(table)
    return copy


@pytest.mark.parametrize("rules", PRESETS)
def test_a_table_survives_in_the_middle_of_a_fight_without_history_or_secrets(rules):
    table = eventful_table(PRESETS[rules])
    copy = assert_survives(table)
    assert current(copy.pk).state.pending_rolls
    assert copy.history.undoable is None
    assert copy.encounters.get().deploy() == table.encounters.get().deploy()
    assert [(e.item, e.sample) for e in copy.catalogue.all()] == [
        (e.item, e.sample) for e in table.catalogue.all()
    ]
    secrets = [table.code, *Seat.objects.values_list("secret", flat=True)]
    assert not [secret for secret in secrets if secret.encode() in exported(table)]


@pytest.mark.parametrize("seed", range(9))
def test_whatever_play_leads_to_is_accepted(sit, seed):
    chance = Random(seed)
    fighters = [some_fighter(chance) for _ in range(4)]
    sitting = sit(laying.Table(list(PRESETS)[seed % 3], *fighters, stash=SUPPLIES))
    for step in range(60):
        command, actor = some_command(chance, sitting.state)
        try:
            submit(sitting.pk, actor, command, new_command_id())
        except Refused:
            continue
        if step % 6 == 0:
            assert_survives(sitting.table)


def test_no_button_saves_a_null_character_which_import_would_refuse(sit):
    camp = sit(laying.Table("mixed", laying.hero("Anna")))
    anna, who = camp.player("Anna"), camp["Anna"].id
    for key in ("\0", "\\\0"):
        assert anna.press(SetNote(who=who, key=key)).status_code == 422
    assert anna.press(RollDice(who=who, name=r"\u0000")).status_code == 200
    assert_survives(camp.table)


def test_a_full_table_is_accepted_with_its_whole_log(sit):
    def items(count):
        names = (f"{n:ü<{limits.MAX_NAME}}" for n in range(count))
        return [laying.gun(name=name, note="x" * limits.MAX_NOTE, equipped=False) for name in names]

    crowd = [laying.hero(f"H{n}", *items(13)) for n in range(limits.MAX_FIGHTERS)]
    table = sit(laying.Table("mixed", *crowd, stash=items(50))).table
    for rows in (table.catalogue, table.encounters, table.enemies):
        rows.all().delete()
    catalogue.store(table.pk, items(MAX_ENTRIES))
    sheet = laying.enemy("E", *items(3))
    foes = Enemy.objects.bulk_create(Enemy.of(table.pk, sheet) for _ in range(MAX_ENEMIES))
    plans = [Encounter.objects.create(table=table, name="P") for _ in range(MAX_ENCOUNTERS)]
    Group.objects.bulk_create(Group(encounter=p, enemy=e) for p in plans for e in foes[:MAX_GROUPS])
    events = storage.pack(laying.Table("mixed", laying.hero("A")).start().events)
    Step.objects.bulk_create(
        Step(table=table, version=n, command_id=n, format=storage.FORMAT, events=events)
        for n in range(1, 20_001)
    )
    table.checkpoints.update(version=20_000)
    Table.objects.filter(pk=table.pk).update(version=20_000)
    content = exported(table)
    copy = import_table(content)
    assert copy.steps.count() == 20_000
    assert exported(copy) == content


def test_a_file_whose_log_was_cut_short_by_format_1_is_accepted():
    cut = json.loads((HERE / "format-1-ticks.json").read_text())
    cut |= {"log": cut["log"][2:], "steps_left_out": 2}
    assert import_table(json.dumps(cut).encode()).steps.count() == len(cut["log"])


def test_an_export_shows_one_moment_though_play_goes_on():
    table = eventful_table(PRESETS["ticks"])
    before, pieces = exported(table), export_table(table.pk)
    start = next(pieces)
    for command in (Undo(), Undo(), Undo(), RollDice()):
        submit(table.pk, GM, command, new_command_id())
    assert (start + "".join(pieces)).encode() == before != exported(table)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8-sig"])
def test_a_file_saved_by_windows_is_the_same_table(content, encoding):
    assert content.isascii()
    copy = import_table((content.decode() + "\r\n").encode(encoding))
    assert current(copy.pk).state == current(import_table(content).pk).state


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b"sns-combat table", b"other", "not a table exported"),
        (b'"format":', b'"format":9', "newer version"),
        (b'"log":[', b'"log":[[', "damaged: JSON"),
        (b'"rules":"mixed"', b'"rules":"chess"', "unknown rules"),
        (b'"target":"', b'"target":"9', "target"),
        (b'"key":"', b'"key":"X', "unknown term"),
        (b'"who":"Anna"', b'"what":"Anna"', "lacks `who`"),
        (b'"enemy":', b'"enemy":77777777777777777777777777', "damaged"),
        (b'"state":', b'"state":' + b"[" * 2_000_000, "nested too deeply"),
    ],
    ids=range(9),
)
def test_a_refusal_names_its_cause(content, old, new, cause):
    with pytest.raises(BadExport, match=cause):
        import_table(content.replace(old, new))
    assert Table.of_any_status.count() == 1


def test_an_older_format_is_upgraded_in_all_its_parts(content, monkeypatch):
    def rename(value):
        return value | {"name": value["name"] + "!"}

    upgrades = {storage.Item: rename, storage.Fighter: rename, storage.Events: lambda e: e[:1]}
    upgrades[storage.State] = lambda state: state | {"serial": 777}
    monkeypatch.setattr(storage, "UPGRADES", [*storage.UPGRADES, upgrades])
    monkeypatch.setattr(storage, "FORMAT", storage.FORMAT + 1)
    copy = import_table(content)
    assert current(copy.pk).state.serial == 777
    assert {str(row)[-1] for row in (*copy.catalogue.all(), *copy.enemies.all())} == {"!"}
    assert len(storage.unpack_events(copy.steps.get(version=1).events, storage.FORMAT)) == 1


def test_only_the_gm_exports_and_deletes_and_anyone_imports(sit):
    sitting = sit(laying.Table("ticks", laying.hero("Anna")))
    anna, gm = sitting.player("Anna"), sitting.gm
    assert anna.get(anna.url("export")).status_code == 403
    assert anna.send("delete-table", confirm=sitting.pk).status_code == 403
    file = SimpleUploadedFile("docks.json", gm.read("export").encode())
    assert gm.url("export") in gm.send("delete-table").content.decode()
    assert gm.send("delete-table", confirm=sitting.pk).url == "/"
    assert not Step.objects.exists()
    assert b"Anna" in anna.post("/import/", {"file": file}, follow=True).content
    assert anna.post("/import/").status_code == 422
