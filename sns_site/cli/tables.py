from argparse import Namespace

from .setup import read_data
from .terminal import printable


def run(options: Namespace) -> None:
    read_data(options.data_dir)
    from django.conf import settings
    from django.urls import reverse

    from sns_site.tables.models import Role, Table

    from .links import origin, path_of, path_with_key

    tables, address = Table.objects.all(), origin()
    if not tables:
        print("There is no table yet. Run `sns serve` and open its address.")
    for table in tables:
        print(f"{printable(table.name)}  (id {table.pk}, last played {table.played:%Y-%m-%d})")
        print(f"  GM       {address}{path_of(table, Role.GM)}")
        print(f"  Screen   {address}{path_of(table, Role.SCREEN)}")
        print(f"  Players  {address}{reverse('join', args=[table.code])}")
    if not settings.PUBLIC_URL:
        print(f"To open and create tables from any device: {address}{path_with_key()}")
