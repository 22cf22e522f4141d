from argparse import Namespace

from . import CommandFailed
from .files import read
from .setup import open_data


def run(options: Namespace) -> None:
    open_data(options.data_dir)
    from sns_site.transfer.format import BadExport
    from sns_site.transfer.reading import import_table

    from .links import print_paths

    try:
        print_paths(import_table(read(options.file)))
    except BadExport as error:
        raise CommandFailed(f"{options.file}: {error}") from None
