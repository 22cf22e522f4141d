import sys
from argparse import Namespace

from . import CommandFailed
from .setup import read_data


def run(options: Namespace) -> None:
    read_data(options.data_dir)
    from sns_site.tables.journal.storage import NewerFormat
    from sns_site.tables.models import Table
    from sns_site.transfer.writing import export_table

    try:
        sys.stdout.writelines(export_table(options.table))
        print()
    except Table.DoesNotExist:
        raise CommandFailed(f"there is no table {options.table!r}. See `sns tables`.") from None
    except NewerFormat:
        raise CommandFailed("a newer version of sns-combat saved this table.") from None
    except BrokenPipeError:
        raise
    except OSError as error:
        raise CommandFailed(f"cannot write the export: {error.strerror}") from None
