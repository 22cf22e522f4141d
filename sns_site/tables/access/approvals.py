"""The GM's decisions on who comes in and who stays."""

from collections.abc import Collection

from django.db.models import QuerySet

from ..journal.writing import changing
from ..models import Device, DeviceStatus, Role, Seat, SeatRequest
from .seating import give_new_character, give_seat, open_characters, renew_secrets


def approve(table_id: str, request_id: int) -> None:
    """The device takes the character over from whoever had it. Raises `Refused`."""
    with changing(table_id) as table:
        request = _open_request(table_id, request_id).first()
        if request is None:
            return
        if request.seat is None:
            give_new_character(table, request.device, request.new_character, request.ready)
            return
        if request.seat.role == Role.PLAYER and request.seat.devices.exists():
            _unseat(request.seat, request.seat.devices.all())
        give_seat(request.device, request.seat)


def decline(table_id: str, request_id: int) -> None:
    with changing(table_id):
        _open_request(table_id, request_id).update(declined=True)


def let_back_in(table_id: str, offline: Collection[int]) -> None:
    """Free the characters that only these devices hold, and seat those who ask for one alone.

    Under a new address every phone is a new device, so the old ones are forgotten, not removed.
    """
    with changing(table_id) as table:
        old = Device.objects.filter(table=table_id, number__in=offline)
        party = [fighter.id for fighter in open_characters(table.state)]
        staying = Device.objects.filter(table=table_id).exclude(number__in=offline)
        seats = Seat.objects.filter(devices__in=old, fighter__in=party).exclude(devices__in=staying)
        for seat in set(seats):
            holders = list(seat.devices.values_list("pk", flat=True))
            seat.devices.clear()
            old.filter(pk__in=holders, seats=None).delete()
            renew_secrets(Seat.objects.filter(pk=seat.pk))
            asking = seat.requests.filter(declined=False)
            asking = asking.exclude(device__status=DeviceStatus.REMOVED)
            if len(asking) == 1:
                give_seat(asking[0].device, seat)


def renew_link(seat: Seat, staying: Collection[int]) -> None:
    """The old link stops working, and only the devices with these numbers keep the seat."""
    with changing(seat.table_id):
        _unseat(seat, seat.devices.exclude(number__in=staying))


def remove_device(table_id: str, number: int) -> None:
    with changing(table_id):
        device = Device.objects.filter(table=table_id, number=number)
        for seat in Seat.objects.filter(devices__in=device):
            _unseat(seat, device)
        device.update(status=DeviceStatus.REMOVED)
        SeatRequest.objects.filter(device__in=device).delete()


def _open_request(table_id: str, request_id: int) -> QuerySet[SeatRequest]:
    return SeatRequest.objects.filter(pk=request_id, device__table=table_id, declined=False)


def _unseat(seat: Seat, devices: QuerySet[Device]) -> None:
    """Take a seat from these devices, and remove those that have no other from the table."""
    leaving = list(devices.values_list("pk", flat=True))
    seat.devices.remove(*leaving)
    Device.objects.filter(pk__in=leaving, seats=None).update(status=DeviceStatus.REMOVED)
    seats = Seat.objects.filter(table=seat.table_id)
    # A GM could read every link of the table.
    renew_secrets(seats if leaving and seat.role == Role.GM else seats.filter(pk=seat.pk))
