"""Ready characters: the samples, the GM's list, and joining as one."""

import pytest
from django.urls import reverse

from combat.ready.samples import sample_characters
from sns_site.rules.presets import PRESETS
from sns_site.tables.models import MAX_READY, ReadyCharacter, SeatRequest
from sns_site.tables.sheets.scales import usual_character
from sns_site.transfer.reading import import_table
from tests.benchmarks.ready import all_parties
from tests.support.forms import filled
from tests.support.table import Table, hero, sword


def join(sitting, browser=None, **fields):
    browser, path = browser or sitting.browser(), reverse("join", args=[sitting.table.code])
    return browser.post(path, filled(browser.get(path).text, **fields))


def ready(sitting, name):
    return next(row for row in sitting.table.ready_characters.all() if str(row) == name)


@pytest.mark.parametrize("preset", PRESETS.values(), ids=PRESETS)
def test_any_four_are_armed_and_usually_win_at_a_cost(preset):
    sheets = sample_characters(preset)
    assert len({sheet.icon for sheet in sheets}) == 6
    assert all(sheet.weapons and sheet.armour for sheet in sheets)
    wins, lost, _fallen = zip(*all_parties(preset, fights=6).values(), strict=True)
    assert 0.7 < sum(wins) / len(wins) < 0.99
    assert 0.2 < sum(lost) / len(lost) < 0.6


def test_those_who_just_tap_play_get_different_characters(sit):
    sitting = sit(Table("mixed"))
    assert join(sitting).url == sitting.gm.url("fight")
    join(sitting, name="Ada")
    assert [weapon.name for weapon in sitting["Duellist"].weapons] == ["Sabre"]
    assert sitting["Ada"].weapons[0].loaded == 6
    assert sitting.item("Ada", "Cartridges").count == 12


def test_a_blank_sheet_has_usual_values_and_says_what_is_strong(sit):
    sitting = sit(Table("mixed", hero("Anna")))
    browser = sitting.browser()
    assert "Give your character a name" in join(sitting, browser, ready="").text
    response = join(sitting, browser, ready="", name="Ada")
    assert response.url == browser.url("sheet", sitting["Ada"].id)
    assert sitting["Ada"].skills == usual_character(PRESETS["mixed"]).skills
    assert (sitting["Ada"].skills.melee, sitting["Ada"].skills.athletics) == (2, 6)
    form = browser.read("fighter", sitting["Ada"].id)
    assert "Weak 5, usual 7, strong 10: base cost 9/7/5 IP" in form
    assert "Added to the die. Weak 1, usual 2, strong 3" in form
    assert "Dice. Weak 4, usual 6, strong 8" in form
    assert "Weak 10, usual 14, strong 20" in sitting.gm.read("add-character")


def test_one_that_is_gone_or_from_another_table_is_refused(sit):
    sitting, other = sit(Table("mixed")), sit(Table("rounds"))
    response = join(sitting, ready=ready(other, "Hunter").pk, name="Ada")
    assert "Choose again" in response.text
    assert 'value="Ada"' in response.text
    assert sitting.state.fighters == {}


def test_a_removed_device_gets_its_choice_once_the_gm_approves(sit):
    sitting = sit(Table("rounds", hero("Anna")))
    browser = sitting.player("Anna")
    sitting.gm.send("remove-device", browser.number)
    join(sitting, browser, ready=ready(sitting, "Hunter").pk, name="Ada")
    sitting.gm.send("decide", SeatRequest.objects.get().pk, approve="on")
    assert sitting["Ada"].weapons[0].name == "Hunting rifle"


def test_the_gm_keeps_the_list_and_an_export_takes_it_along(sit):
    sitting = sit(Table("rounds", hero("Anna", sword(), health=3, max_health=25, note="x")))
    gm = sitting.gm
    assert gm.send("usual-ready").status_code == 422
    gm.send("delete-ready", ready(sitting, "Medic").pk)
    gm.send("new-ready", name="Veteran", like=sitting["Anna"].id)
    page = sitting.browser().get(reverse("join", args=[sitting.table.code])).text
    assert "Tough · Sword" in page
    assert "Medic<" not in page
    assert (ready(sitting, "Veteran").sheet.health, ready(sitting, "Veteran").sheet.note) == (
        25,
        "",
    )
    gm.send("usual-ready")
    sheets = [row.sheet for row in sitting.table.ready_characters.all()]
    assert [sheet.name for sheet in sheets[5:]] == ["Veteran", "Medic"]
    copy = import_table(gm.read("export").encode())
    assert [row.sheet for row in copy.ready_characters.all()] == sheets


def test_the_list_has_a_limit(sit):
    sitting = sit(Table("rounds"))
    for number in range(MAX_READY):
        response = sitting.gm.send("new-ready", name=str(number))
    assert f"at most {MAX_READY}" in response.text
    assert ReadyCharacter.objects.count() == MAX_READY
