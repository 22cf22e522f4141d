import pytest

from sns_site.rules.default_icons import default_icon
from sns_site.rules.model.fighters import Fighter, Side
from sns_site.rules.model.icons import Icon
from sns_site.rules.model.items import Item, Kind

AXE = Item(name="Enterbeil", kind=Kind.MELEE, equipped=True)


@pytest.mark.parametrize(
    ("name", "icon"),
    [
        ("Guard 12", Icon.GUARD),
        ("Stadtwache", Icon.GUARD),
        ("Guard dog", Icon.WOLF),
        ("Wachhund", Icon.WOLF),
        ("Luftpiratin", Icon.CAPTAIN),
        ("Giant rats", Icon.RAT),
        ("Scharfschütze", Icon.SNIPER),
        ("Wolfgang", Icon.AXE),
        ("Murat", Icon.AXE),
    ],
)
def test_the_name_decides_before_the_weapon(name, icon):
    assert default_icon(Fighter(name=name, items=(AXE,))) is icon


def test_a_closed_sheets_weapon_does_not_show():
    armed = Fighter(name="Stranger", side=Side.ENEMIES, items=(AXE,))
    assert default_icon(armed) is default_icon(Fighter(name="Stranger", side=Side.ENEMIES))


def test_companions_get_different_icons_but_a_hidden_one_takes_none_away():
    boris = Fighter(name="Boris", items=(AXE,))
    assert default_icon(boris, [Fighter(name="Anna", icon=Icon.AXE)]) is not Icon.AXE
    assert default_icon(boris, [Fighter(name="Anna", icon=Icon.AXE, hidden=True)]) is Icon.AXE
