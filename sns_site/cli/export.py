import sys
from argparse import Namespace

from . import CommandFailed
from .setup import open_data


def run(options: Namespace) -> None:
    open_data(options.data_dir)
    from sns_site.tables.models import Table
    from sns_site.tables.storage import NewerFormat
    from sns_site.transfer.writing import export_of, written

    try:
        export = export_of(options.table)
    except Table.DoesNotExist:
        raise CommandFailed(f"there is no table {options.table!r}. See `sns tables`.") from None
    except NewerFormat:
        raise CommandFailed("a newer version of sns-combat saved this table.") from None
    try:
        print(written(export))
    except OSError as error:
        raise CommandFailed(f"cannot write the export: {error.strerror}") from None
    if export.steps_left_out:
        print(f"sns: the log's oldest {export.steps_left_out} steps did not fit.", file=sys.stderr)
