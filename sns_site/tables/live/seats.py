"""The GM's regions about who sits where."""

from django.utils.translation import gettext as _
from msgspec import Struct

from sns_site.rules.fighters import Side

from ..models import Role
from .fragments import Fragment
from .scene import Scene, region


class Requests(Fragment, frozen=True):
    template = "tables/requests.html"

    table: str
    asked: tuple[tuple[int, str], ...]


class SeatRow(Struct, frozen=True):
    """`key` is a fighter's id, or the role of a seat without one."""

    key: str
    name: str
    taken: bool
    connected: bool
    real_dice: bool | None
    is_player: bool


class Seats(Fragment, frozen=True):
    template = "tables/seats.html"

    table: str
    rows: tuple[SeatRow, ...]


@region("requests")
def requests(scene: Scene) -> Requests | None:
    fighters = scene.view.state.fighters
    asked = tuple(
        (place.occupant, fighters[place.fighter].name)
        for place in (scene.gm.places if scene.gm else ())
        if not place.approved and place.fighter in fighters
    )
    return Requests(scene.table, asked) if asked else None


@region("seats")
def seats(scene: Scene) -> Seats | None:
    if scene.gm is None:
        return None
    gm, fighters = scene.gm, scene.view.state.fighters.values()
    sitting = {place.fighter or place.role: place for place in gm.places if place.approved}

    def row(key: str, name: str) -> SeatRow:
        place = sitting.get(key)
        real_dice = place.real_dice if place and key != Role.SCREEN else None
        is_player = key not in Role.values
        return SeatRow(key, name, place is not None, key in gm.connected, real_dice, is_player)

    def characters(side: Side) -> list[SeatRow]:
        return [row(f.id, f.name) for f in fighters if f.side is side and not f.hidden]

    others = [row(Role.GM.value, _("GM")), row(Role.SCREEN.value, _("Table screen"))]
    return Seats(scene.table, (*characters(Side.PARTY), *others, *characters(Side.ENEMIES)))
