"""Tokens and the picture under the field: who sets them, who gets them, and how long they last."""

import json
import re
from pathlib import Path

import pytest
from django.conf import settings

from combat.models import Enemy
from combat.pictures import forms, keeping
from combat.pictures.backdrop import backdrop_of
from combat.pictures.models import Picture, PictureUse
from combat.preparation.copying import Copy
from sns_site.rules import commands as c
from sns_site.rules.model.icons import Icon
from sns_site.rules.visibility.viewer import GM
from sns_site.tables.access.rate_limits import AddressLimit
from sns_site.tables.journal.snapshot import current
from sns_site.tables.journal.writing import locked
from sns_site.tables.live.renderer import Renderer
from sns_site.tables.live.tokens import token_of
from sns_site.tables.models import ReadyCharacter, Role
from sns_site.tables.sheets.stored_sheets import id_of
from sns_site.transfer.deleting import close_table, purge
from sns_site.transfer.format import Damaged
from sns_site.transfer.reading import import_table
from tests.support.pictures import BLUE, HEIC, RED, looks, opened, plain, upload
from tests.support.table import Table, enemy, hero


@pytest.fixture
def sitting(sit):
    enemies = enemy("Guard 1"), enemy("Guard 2"), enemy("Sniper", hidden=True)
    return sit(Table("ticks", hero("Anna"), hero("Boris"), *enemies, field=True))


def portray(sitting, name, colour=RED, by=None):
    response = (by or sitting.gm).send("token", sitting[name].id, file=upload(plain(colour)))
    assert response.status_code == 200
    return sitting[name].portrait


def lay(sitting, colour=BLUE):
    assert sitting.gm.send("upload-backdrop", file=upload(plain(colour))).status_code == 200
    return sitting.state.backdrop.picture


def fetch(browser, key):
    return browser.get(browser.url("picture", key))


def test_each_icon_has_its_file_its_style_and_its_credit():
    static = Path(settings.STATICFILES_DIRS[0])
    styles = re.findall(r'icon="(.+?)".*tokens/\1\.webp', (static / "css/tokens.css").read_text())
    credited = re.findall(r"(\S+)\.webp", (static / "tokens/LICENSE").read_text())
    files = [file.stem for file in static.glob("tokens/*.webp")]
    assert {*Icon} == {*styles} == {*credited} == {*files}


def test_a_player_chooses_for_her_own_character_even_in_a_fight(sitting):
    anna = sitting.player("Anna")
    sitting.gm.press(c.Start())
    key = portray(sitting, "Anna", by=anna)
    assert anna.url("picture", key) in str(token_of(sitting.pk, sitting["Anna"]))
    assert anna.send("token", sitting["Anna"].id, icon="fox").status_code == 200
    assert (sitting["Anna"].icon, sitting["Anna"].portrait) == (Icon.FOX, "")
    for_both = c.SetToken(who=sitting["Anna"].id, icon=Icon.RAT, too=(sitting["Boris"].id,))
    assert anna.press(for_both).status_code == 422


def test_the_gm_chooses_for_one_enemy_or_all_of_its_name(sitting):
    guard = sitting["Guard 1"].id
    assert "For all 2 of this name" in sitting.gm.read("token", guard)
    sitting.gm.send("token", guard, icon="wolf")
    assert (sitting["Guard 1"].icon, sitting["Guard 2"].icon) == (Icon.WOLF, Icon.GUARD)
    sitting.gm.send("token", guard, icon="rat", namesakes="on")
    assert [sitting[name].icon for name in ("Guard 2", "Sniper")] == [Icon.RAT, Icon.SNIPER]


def test_a_refused_upload_says_why_and_keeps_nothing(sitting):
    anna, who = sitting.player("Anna"), sitting["Anna"].id
    assert "HEIC" in anna.send("token", who, file=upload(HEIC)).text
    assert "Choose an icon" in anna.send("token", who).text
    sitting.gm.press(c.Start())
    sitting.gm.press(c.Pause())
    assert anna.send("token", who, file=upload(plain())).status_code == 422
    assert not Picture.objects.exists()


def test_uploads_are_limited(sitting, monkeypatch):
    monkeypatch.setattr(forms, "UPLOADS", AddressLimit("picture", 1, forms.UPLOADS.period))
    lay(sitting)
    assert "Wait ten" in sitting.gm.send("upload-backdrop", file=upload(plain())).text


def test_a_hidden_enemys_portrait_is_secret_until_it_is_revealed(sitting, sit):
    key = portray(sitting, "Sniper")
    watchers = sitting.player("Anna"), sitting.browser(Role.SCREEN)
    assert [fetch(each, key).status_code for each in (sitting.gm, *watchers)] == [200, 404, 404]
    assert "token" not in re.sub("<.*?>", "", watchers[0].read("whole-log"))
    sitting.gm.press(c.Reveal(sitting["Sniper"].id))
    for each in watchers:
        response = fetch(each, key)
        assert looks(opened(response.content).getpixel((9, 9)), RED)
        assert response["Cache-Control"].startswith("private")
    assert fetch(sitting.browser(), key).status_code == 404
    assert fetch(sit(Table("ticks")).gm, key).status_code == 404


def test_players_get_the_backdrop_only_during_a_fight_on_the_field(sitting):
    key, anna = lay(sitting), sitting.player("Anna")
    assert fetch(anna, key).status_code == 404
    sitting.gm.press(c.Start())
    assert fetch(anna, key).status_code == 200
    sitting.gm.press(c.SetScene(field=False))
    assert fetch(anna, key).status_code == 404


def test_a_backdrop_starts_under_all_in_sight_and_is_scaled_shifted_and_removed(sitting):
    def laid():
        return backdrop_of(Renderer(current(sitting.pk)).scene(GM, ""))

    sitting.gm.press(c.Start())
    sitting.gm.press(c.Set(who=sitting["Sniper"].id, at=(90, 0)))
    lay(sitting)
    _url, left, top, width, height = laid()
    for fighter in sitting.state.fighters.values():
        x, y = fighter.at
        assert (left < x < left + width) != fighter.hidden
        assert top < y < top + height
    assert sitting.gm.send("backdrop", width=0, right=0, down=0).status_code == 422
    assert sitting.gm.send("backdrop", width=30, right="−5", down=2).status_code == 200
    assert laid()[1:] == (-20, -8, 30, 20)
    sitting.gm.press(c.SetBackdrop())
    assert laid() is None


def test_undo_brings_a_picture_back_and_only_the_longest_unused_go(sitting, monkeypatch):
    monkeypatch.setitem(keeping.SPARE, PictureUse.PORTRAIT, 1)
    oldest_in_use, backdrop = portray(sitting, "Boris", BLUE), lay(sitting)
    annas = [portray(sitting, "Anna", (shade, 0, 0)) for shade in (50, 100, 150, 200)]
    sitting.gm.press(c.Remove(sitting["Boris"].id))
    newest = portray(sitting, "Guard 1", (0, 200, 0))
    kept = {oldest_in_use, backdrop, annas[-1], newest}
    assert kept <= set(Picture.objects.values_list("key", flat=True)) <= kept | {annas[-2]}
    for _ in range(2):
        sitting.gm.press(c.Undo())
    assert fetch(sitting.player("Anna"), sitting["Boris"].portrait).status_code == 200


def portray_stored(sitting, model=Enemy, colour=(9, 99, 9)):
    row = model.objects.filter(table=sitting.pk).first()
    assert sitting.gm.send("token", id_of(row), file=upload(plain(colour))).status_code == 200
    row.refresh_from_db()
    return row.sheet


def test_a_library_enemy_brings_its_portrait_into_play_and_to_another_table(sitting, sit):
    sheet, anna = portray_stored(sitting), sitting.player("Anna")
    assert fetch(anna, sheet.portrait).status_code == 404
    sitting.gm.press(c.Join(sheet))
    assert fetch(anna, sheet.portrait).status_code == 200
    other = sit(Table("ticks"))
    with locked(other.pk):
        Copy(sitting.pk, other.pk, "tick", same_clock=True).save({"enemies"})
    assert sheet.portrait in {each.sheet.portrait for each in other.table.enemies.all()}
    assert fetch(other.gm, sheet.portrait).status_code == 200


def test_pictures_in_use_travel_with_an_export_and_go_with_their_table(sitting):
    portray(sitting, "Anna", BLUE)
    keys = {portray(sitting, "Anna"), lay(sitting), portray_stored(sitting).portrait}
    sitting.gm.send("usual-ready")
    keys.add(portray_stored(sitting, ReadyCharacter, (99, 99, 9)).portrait)
    copy = import_table(sitting.gm.read("export").encode())
    originals = sitting.table.pictures.filter(key__in=keys)
    assert {(p.key, p.use, bytes(p.webp)) for p in copy.pictures.all()} == {
        (p.key, p.use, bytes(p.webp)) for p in originals
    }
    assert current(copy.pk).state.backdrop == sitting.state.backdrop
    close_table(sitting.pk)
    purge(sitting.pk)
    assert Picture.objects.count() == len(keys) == 4


def test_an_export_with_a_damaged_picture_is_refused(sitting):
    portray(sitting, "Anna")
    export = json.loads(sitting.gm.read("export"))
    export["pictures"][0]["webp"] = "PHN2Zy8+"
    with pytest.raises(Damaged, match=r"pictures\[0\]"):
        import_table(json.dumps(export).encode())
