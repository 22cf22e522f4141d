from argparse import Namespace

from . import CommandFailed
from .files import read
from .setup import open_data


def run(options: Namespace) -> None:
    open_data(options.data_dir)
    from django.conf import settings

    from sns_site.transfer.format import Unusable
    from sns_site.transfer.reading import import_table

    from .links import print_paths

    # A Windows shell saves what is redirected as UTF-16, at twice the size.
    content = read(options.file, 2 * settings.MAX_IMPORT_BYTES)
    try:
        print_paths(import_table(content))
    except Unusable as error:
        raise CommandFailed(f"{options.file}: {error}") from None
