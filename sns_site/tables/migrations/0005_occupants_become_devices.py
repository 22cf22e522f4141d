from collections import Counter

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def make_devices(apps: Apps, _editor: BaseDatabaseSchemaEditor) -> None:
    """Everybody keeps their seats. Of a browser's requests at a table, the latest stands."""
    occupants, devices, requests = (
        apps.get_model("tables", name).objects for name in ("Occupant", "Device", "SeatRequest")
    )
    numbers: Counter[str] = Counter()
    for occupant in occupants.select_related("seat").order_by("pk"):
        table = occupant.seat.table_id
        device, is_new = devices.get_or_create(
            table_id=table,
            browser=occupant.browser,
            defaults={"number": numbers[table] + 1, "confirmed": True},
        )
        numbers[table] += is_new
        if occupant.approved:
            device.seats.add(occupant.seat)
            devices.filter(pk=device.pk).update(status="admitted")
        else:
            requests.update_or_create(device=device, defaults={"seat": occupant.seat})


class Migration(migrations.Migration):
    dependencies = [("tables", "0004_devices")]

    operations = [migrations.RunPython(make_devices, migrations.RunPython.noop)]
