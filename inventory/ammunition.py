from sns_site.rules.model.items import Item, Kind
from sns_site.rules.model.limits import MAX_NUMBER

SPARE_MAGAZINES = 2


def spare_rounds(weapon: Item) -> Item | None:
    """The ammunition that a new weapon comes with."""
    if not (weapon.ammo and weapon.magazine):
        return None
    count = min(SPARE_MAGAZINES * weapon.magazine * weapon.count, MAX_NUMBER)
    return Item(name=weapon.ammo, kind=Kind.AMMO, count=count)
