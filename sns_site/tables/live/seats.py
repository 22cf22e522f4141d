"""The GM's regions about who is invited, who asks, and who sits where."""

from typing import NamedTuple, Self

from django.utils.translation import gettext as _
from msgspec import Struct

from sns_site.rules.model.fighters import Side
from sns_site.rules.model.limits import Id

from ..access.seating import open_characters
from ..addresses import shared_origins, url
from ..journal.snapshot import HeldSeat, KnownDevice, OpenRequest
from ..models import DeviceStatus, Role
from .fragments import Fragment
from .scene import GmScene, Scene
from .tokens import Token, token_of

LONGEST_ORIGIN = 300


class InvitePage(NamedTuple):
    """What only the page's request knows: its device's number, and its own origin.

    It reaches the socket as the page's subject.
    """

    device: str
    origin: str

    def as_subject(self) -> str:
        return f"{self.device} {self.origin}"

    @classmethod
    def of(cls, scene: Scene) -> Self:
        device, _space, origin = scene.subject.partition(" ")
        return cls(device, origin[:LONGEST_ORIGIN])


class Invitation(Fragment, frozen=True):
    """`code` and `join_url` are empty while joining is closed."""

    template = "tables/invitation.html"

    table: str
    code: str
    join_url: str
    home_url: str


class RequestRow(Struct, frozen=True):
    id: int
    text: str


class Comeback(Fragment, frozen=True):
    """The characters whose devices are all offline, and those devices' numbers."""

    template = "tables/comeback.html"
    table: str
    names: str
    devices: tuple[int, ...]


class Requests(Fragment, frozen=True):
    template = "tables/requests.html"
    table: str
    rows: tuple[RequestRow, ...]
    comeback: Comeback | None


class DeviceRow(Struct, frozen=True, kw_only=True):
    number: int
    name: str
    seats: str
    connected: bool
    confirmed: bool
    is_gm: bool
    is_own: bool


class Devices(Fragment, frozen=True):
    template = "tables/devices.html"

    table: str
    rows: tuple[DeviceRow, ...]


class SeatRow(Struct, frozen=True):
    """`key` is a fighter's id, or the role of a seat without one."""

    key: str
    name: str
    devices: str
    real_dice: bool | None
    token: Token | None


class Seats(Fragment, frozen=True):
    template = "tables/seats.html"

    table: str
    rows: tuple[SeatRow, ...]


def invitation(scene: Scene) -> Invitation | None:
    if scene.gm is None:
        return None
    origin = shared_origins(InvitePage.of(scene).origin)[0]
    join_url = origin + url("join", scene.code) if scene.code else ""
    return Invitation(scene.table, scene.code, join_url, origin + url("home"))


def requests(scene: Scene) -> Requests | None:
    if scene.gm is None or not scene.gm.requests:
        return None
    gm = scene.gm
    rows = (
        RequestRow(asked.id, _request_text(scene, gm, device, asked))
        for device, asked in gm.requests
    )
    offer = _comeback(scene, gm) if _is_returning(scene, gm) else None
    return Requests(scene.table, tuple(rows), offer)


def comeback(scene: Scene) -> Comeback | None:
    """Once somebody asks for their old character, this stands among the requests instead."""
    if scene.gm is None or _is_returning(scene, scene.gm):
        return None
    return _comeback(scene, scene.gm)


def _comeback(scene: Scene, gm: GmScene) -> Comeback | None:
    away = _away(scene, gm)
    browsers = {seat.browser for seat in gm.held_seats if seat.key in away}
    numbers = tuple(device.number for device in gm.devices if device.browser in browsers)
    return Comeback(scene.table, ", ".join(away.values()), numbers) if away and scene.code else None


def _away(scene: Scene, gm: GmScene) -> dict[Id, str]:
    offline = gm.seated - gm.connected
    return {f.id: f.name for f in open_characters(scene.view.state) if f.id in offline}


def _is_returning(scene: Scene, gm: GmScene) -> bool:
    """Whether several players are away, and one of their characters is asked for."""
    away = _away(scene, gm)
    return len(away) > 1 and any(asked.fighter in away for _device, asked in gm.requests)


def devices(scene: Scene) -> Devices | None:
    if scene.gm is None:
        return None
    gm, own = scene.gm, InvitePage.of(scene).device

    def row(device: KnownDevice) -> DeviceRow:
        held = [seat for seat in gm.held_seats if seat.browser == device.browser]
        return DeviceRow(
            number=device.number,
            name=device.name,
            seats=", ".join(filter(None, (_seat_name(scene, seat.key) for seat in held))),
            connected=device.browser in gm.browsers,
            confirmed=device.confirmed,
            is_gm=any(seat.role == Role.GM for seat in held),
            is_own=str(device.number) == own,
        )

    admitted = (device for device in gm.devices if device.status == DeviceStatus.ADMITTED)
    return Devices(scene.table, tuple(map(row, admitted)))


def seats(scene: Scene) -> Seats | None:
    if scene.gm is None:
        return None
    gm, fighters = scene.gm, scene.view.state.fighters.values()

    def row(key: str) -> SeatRow:
        held = _holders_of(gm, key)
        real_dice = held[0].real_dice if held and key != Role.SCREEN else None
        fighter = scene.view.state.fighters.get(key)
        token = token_of(scene.table, fighter) if fighter else None
        return SeatRow(key, _seat_name(scene, key), _device_names(gm, held), real_dice, token)

    def characters(side: Side) -> list[str]:
        return [f.id for f in fighters if f.side is side and not f.hidden]

    keys = (*characters(Side.PARTY), Role.GM.value, Role.SCREEN.value, *characters(Side.ENEMIES))
    return Seats(scene.table, tuple(map(row, keys)))


def _request_text(scene: Scene, gm: GmScene, device: KnownDevice, asked: OpenRequest) -> str:
    holders = _device_names(gm, _holders_of(gm, asked.fighter))
    if asked.new_character:
        text = _("{device} asks to join as a new character, {name}.")
    elif not asked.fighter:
        text = _("{device} asks to show the table screen.")
    elif holders:
        text = _("{device} asks to play {name} in place of {holders}.")
    else:
        text = _("{device} asks to play {name}.")
    name = asked.new_character or _seat_name(scene, asked.fighter)
    text = text.format(device=device.name, name=name, holders=holders)
    if device.status == DeviceStatus.REMOVED:
        return " ".join((text, _("You removed it earlier.")))
    return text


def _seat_name(scene: Scene, key: str) -> str:
    """Empty for a character that is gone."""
    if fighter := scene.view.state.fighters.get(key):
        return fighter.name
    return {Role.GM.value: _("GM"), Role.SCREEN.value: _("Table screen")}.get(key, "")


def _holders_of(gm: GmScene, key: str) -> list[HeldSeat]:
    return [seat for seat in gm.held_seats if seat.key == key]


def _device_names(gm: GmScene, held_seats: list[HeldSeat]) -> str:
    browsers = {seat.browser for seat in held_seats}
    return ", ".join(device.name for device in gm.devices if device.browser in browsers)
