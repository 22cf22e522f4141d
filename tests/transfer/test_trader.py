"""A trader goes with its table, also while a fight has it packed away."""

import zlib
from base64 import b64encode

import pytest

from sns_site.rules import commands as c
from sns_site.rules.visibility.viewer import GM
from sns_site.tables.journal.snapshot import current
from sns_site.tables.journal.writing import new_command_id, submit
from sns_site.transfer.format import BadExport
from sns_site.transfer.reading import import_table
from tests.support.table import Table, gun, hero

pytestmark = pytest.mark.django_db


@pytest.fixture
def ambushed(sit):
    laid = Table("mixed", hero("Anna", money=5)).do(c.Stock((gun(price=80, count=3),)))
    table = sit(laid.do(c.SetStashMoney(9)))
    table.gm.press(c.Start())
    return table


def test_the_wares_are_back_when_the_imported_fight_ends(ambushed):
    copy = import_table(ambushed.gm.read("export").encode())
    submit(copy.pk, GM, c.End(), new_command_id())
    ambushed.gm.press(c.End())
    assert len(ambushed.state.trader.wares) == 3
    assert current(copy.pk).state == ambushed.state


@pytest.mark.parametrize(
    "packed",
    [b"junk", zlib.compress(b'[{"name": ""}]'), zlib.compress(b" " * 6_000_000 + b"[]"), b""],
    ids=["junk", "no item", "oversized", "missing"],
)
def test_damaged_wares_are_refused_on_import(ambushed, packed):
    sound = b64encode(ambushed.state.trader.packed)
    content = ambushed.gm.read("export").encode().replace(sound, b64encode(packed))
    with pytest.raises(BadExport, match="trader"):
        import_table(content)
