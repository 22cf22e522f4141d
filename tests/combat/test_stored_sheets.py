"""A library enemy is edited with the dialogs and commands of any fighter."""

import html
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import HealthCheck, given, settings
from msgspec.structs import replace

from combat.models import Enemy
from inventory import catalogue
from sns_site.rules import commands as c
from sns_site.rules.model.fighters import Side
from sns_site.rules.model.items import Item, Kind, Speed
from sns_site.rules.presets import PRESETS
from sns_site.tables.models import Role
from sns_site.tables.sheets import stored_sheets
from sns_site.tables.sheets.notes import text_of
from sns_site.transfer.reading import import_table
from tests.support.forms import filled
from tests.support.strategies import chances, examples, some_command
from tests.support.table import Table, enemy, gun, hero, sword

pytestmark = pytest.mark.django_db


@pytest.fixture
def camp(sit):
    return sit(Table("mixed", hero("Anna"), field=True).start())


class Stored:
    def __init__(self, camp, name="Guard"):
        self.camp, self.row = camp, camp.table.enemies.get(data__name=name)
        self.who = stored_sheets.id_of(self.row)

    @property
    def sheet(self):
        self.row.refresh_from_db()
        return self.row.sheet

    @property
    def state(self):
        self.row.refresh_from_db()
        return stored_sheets.state_for(self.row, self.camp.state)

    def item(self, name):
        return next(item.id for item in self.state.all_items if item.name == name)

    def fill(self, route, *arguments, **changes):
        form = filled(self.camp.gm.read(route, self.who, *arguments), **changes)
        return self.camp.gm.send(route, self.who, *arguments, **form)

    def get(self, key, **fields):
        entry = self.camp.table.catalogue.get(key=key).pk
        return self.camp.gm.send("add-item", self.who, entry=entry, **fields)


@pytest.fixture
def guard(camp):
    return Stored(camp)


def kit(sheet):
    return {item.name: (item.count, item.equipped) for item in sheet.items}


def test_a_full_kit_is_put_together_in_mid_fight_and_comes_to_the_table(camp, guard):
    grenade = camp.table.catalogue.filter(kind=Kind.GRENADE).first()
    for response in (
        guard.get("revolver"),
        guard.get(grenade.key, count=2),
        guard.fill("own-item", name="Brass key"),
        guard.fill("edit-item", guard.item("Sabre"), bonus=4),
        guard.fill("fighter", name="Sergeant", max_health=14, money=35),
        guard.fill("correct", "ranged", ranged="5"),
        guard.fill("edit-gm-note", text="Takes bribes."),
    ):
        assert response.status_code == 200
    assert camp.version == 0
    camp.gm.send("add", enemy=guard.row.pk, count=1)
    sergeant = camp["Sergeant"]
    assert (
        kit(sergeant).items()
        >= {
            "Sabre": (1, True),
            "Revolver": (1, True),
            "Cartridges": (12, False),
            str(grenade): (2, False),
            "Brass key": (1, False),
        }.items()
    )
    assert (sergeant.health, sergeant.money, sergeant.skills.ranged) == (14, 35, 5)
    assert (sergeant.weapons[0].bonus, text_of(camp.pk, sergeant.gm_note)) == (4, "Takes bribes.")
    copy = import_table(camp.gm.read("export").encode()).enemies.get(data__name="Sergeant")
    assert (copy.sheet, text_of(copy.table_id, copy.sheet.gm_note)) == (
        guard.sheet,
        "Takes bribes.",
    )


@pytest.mark.parametrize("rules", PRESETS)
def test_every_button_of_the_page_and_its_dialogs_works(sit, rules):
    camp = sit(Table(rules, hero("Anna")))
    stored = Stored(camp, str(camp.table.enemies.first()))
    usable = (
        replace(each, wear=1) for each in catalogue.items_of(camp.pk) if each.heal or each.ammo
    )
    stored.row.sheet = before = replace(stored.sheet, items=(sword(), *usable), health=3)
    stored.row.save()
    page = camp.gm.read("stored-sheet", stored.who)
    page = page[page.index("<main") : page.index("</main>")]
    dialogs = [camp.gm.get(html.unescape(url)) for url in re.findall('data-dialog="(.+?)"', page)]
    assert {response.status_code for response in dialogs} == {200}
    shown = page + "".join(response.text for response in dialogs)
    assert not any(each in shown for each in ("stash", "Stash", "Anna", "Park", "Salvage"))
    commands = re.findall(r'name="command"\s+value="(.+?)"', shown)
    assert len(commands) > 3
    for command in commands:
        assert camp.gm.send("press", command=html.unescape(command)).status_code == 200
        assert stored.sheet != before
        stored.row.sheet = before
        stored.row.save()
    assert camp.version == 0


def test_a_tap_that_is_sent_twice_counts_once(guard):
    for _ in range(2):
        assert guard.get("revolver", nonce="n").status_code == 200
    assert kit(guard.sheet)["Cartridges"] == (12, False)


def test_an_outdated_page_changes_no_other_item(camp, guard):
    discard = c.RemoveItem(who=guard.who, item=guard.item("Sabre"))
    assert [camp.gm.press(discard).status_code for _ in range(2)] == [200, 422]
    assert len(guard.sheet.items) == 1


def test_no_health_is_refused(guard):
    assert "would be down from the start" in guard.fill("fighter", health=0).text
    assert guard.sheet.health == 10


def test_it_is_the_gms_alone_and_only_at_its_own_table(camp, guard, sit):
    before, other = guard.sheet, sit(Table("mixed"))
    for browser in (camp.player("Anna"), camp.browser(Role.SCREEN), other.gm):
        for route in ("stored-sheet", "fighter", "printable", "add-item", "gm-note"):
            assert browser.get(browser.url(route, guard.who)).status_code == 404
        assert browser.press(c.Set(who=guard.who, health=1)).status_code == 422
    assert guard.sheet == before


@settings(examples(15), suppress_health_check=list(HealthCheck))
@given(chances())
def test_no_command_leaves_a_sheet_that_cannot_join_or_touches_the_table(camp, guard, chance):
    for _ in range(8):
        command, _actor = some_command(chance, guard.state)
        if getattr(command, "who", None) == guard.who:
            assert camp.gm.press(command).status_code in (200, 422)
    assert Table("mixed", guard.sheet).state.standing
    assert camp.version == 0


@pytest.fixture
def veteran(camp):
    sheet = enemy("Guard", gun(loaded=2), sword(), health=3, max_health=12, money=7, hidden=True)
    camp.gm.press(c.Join(sheet, 2))
    camp.gm.press(c.AddCondition(who=camp["Guard B"].id, name="Dazed"))
    return camp["Guard B"].id


def test_a_fighter_is_saved_from_the_board_healed_and_with_its_gear(camp, veteran):
    assert "Keep in the library" in camp.gm.read("fighter", veteran)
    camp.gm.send("save-enemy", veteran, **filled(camp.gm.read("save-enemy", veteran)))
    first, saved = (each.sheet for each in camp.table.enemies.filter(data__name="Guard"))
    assert (first.health, saved.health, saved.money, saved.items[0].loaded) == (10, 12, 7, 2)
    assert (saved.hidden, saved.at, saved.conditions, saved.side) == (False, None, (), Side.ENEMIES)


def test_it_can_replace_its_namesake_in_all_encounters(camp, guard, veteran):
    camp.gm.send("save-enemy", veteran, name="Guard", replaces=guard.row.pk)
    assert (camp.table.enemies.count(), guard.sheet.health) == (5, 12)


def test_a_copy_is_the_same_under_a_new_name(camp, guard):
    guard.fill("save-enemy", name="Guard 2")
    assert Stored(camp, "Guard 2").sheet == replace(guard.sheet, name="Guard 2")


def correct(camp, key, **changes):
    entry = camp.table.catalogue.get(key=key).pk
    return camp.gm.send("edit-entry", entry, **filled(camp.gm.read("edit-entry", entry), **changes))


def test_a_correction_reaches_the_chosen_carriers_and_keeps_what_is_their_own(camp, guard):
    Enemy.of(camp.pk, replace(guard.sheet, name="Twin")).save()
    guard.fill("edit-item", guard.item("Sabre"), bonus=9, wear=3)
    twin = Stored(camp, "Twin")
    before, offer = twin.sheet, correct(camp, "sabre", name="Cutlass", damage=6).text
    assert "Sabre · Name: Sabre → Cutlass" in offer
    assert ({guard.who, twin.who} <= {*filled(offer)["carriers"]}, twin.sheet) == (True, before)
    camp.gm.send("correct-carriers", **filled(offer, carriers=[guard.who]))
    (blade,) = guard.sheet.weapons
    assert (blade.name, blade.damage, blade.bonus, blade.wear) == ("Cutlass", 6, 9, 3)
    assert twin.sheet == before


def test_a_corrected_weapon_is_full_and_what_no_hand_is_left_for_is_packed(camp, guard):
    guard.get("revolver")
    offer = correct(camp, "revolver", magazine=9, speed=Speed.RIFLE.value).text
    camp.gm.send("correct-carriers", **filled(offer))
    revolver = next(item for item in guard.sheet.items if item.name == "Revolver")
    assert (revolver.loaded, revolver.equipped) == (9, False)


def test_nothing_is_offered_for_what_nobody_carries(camp):
    catalogue.store(camp.pk, [Item(name="Cheese")])
    assert correct(camp, "cheese", note="Ripe")["HX-Refresh"]


def test_an_import_offers_its_corrections_too(camp, guard):
    def send(**data):
        file = SimpleUploadedFile("weapons.csv", b"Name,Damage\nSabre,7\n")
        return camp.gm.send("import-catalogue", file=file, **data).text

    previewed = re.search(r'name="previewed" value="(\w+)"', send())[1]
    camp.gm.send("correct-carriers", **filled(send(previewed=previewed)))
    assert guard.sheet.weapons[0].damage == 7


def test_a_ready_character_has_the_same_page(camp):
    row = camp.table.ready_characters.first()
    who = stored_sheets.id_of(row)
    assert camp.gm.url("stored-sheet", who) in camp.gm.read("ready")
    assert row.sheet.weapons[0].name in camp.gm.read("stored-sheet", who)
    camp.gm.press(c.Set(who=who, max_health=33))
    assert camp.table.ready_characters.first().sheet.health == 33
