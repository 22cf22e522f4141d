"""Starting as much of Django as a command needs."""

import atexit
import locale
import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Thread

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.utils import translation

import sns_site
from sns_site.server import data_folder

from . import CommandFailed


def start_translations() -> None:
    """Start Django for translations alone, without a data folder or a database."""
    if not settings.configured:
        # The site's own settings would make a data folder.
        folder = Path(sns_site.__file__).with_name("locale")
        translated = [path.parent.name for path in folder.glob("*/LC_MESSAGES")]
        settings.configure(
            LANGUAGE_CODE="en",
            LANGUAGES=[(translation.to_language(name), name) for name in ("en", *translated)],
            LOCALE_PATHS=[folder],
        )
        django.setup()
    _activate_users_language()


@contextmanager
def using_data_folder() -> Iterator[None]:
    try:
        yield
    except ImproperlyConfigured as error:
        raise CommandFailed(str(error)) from None
    except OSError as error:
        raise CommandFailed(f"cannot use the data folder: {error}") from None


def start_django(folder: Path | None) -> None:
    """Start Django on a data folder, without opening its database."""
    if folder:
        os.environ[data_folder.VARIABLE] = str(folder)
    os.environ["DJANGO_SETTINGS_MODULE"] = "sns_site.settings"
    with using_data_folder():
        django.setup()
    _activate_users_language()


def open_database(*, serving: bool = False) -> None:
    from django.db import connection

    from .upgrade import collect_static, upgrade_database

    with using_data_folder():
        # A pool's threads would else keep a command from ending.
        atexit.register(getattr(connection, "close_pool", connection.close))
        upgrade_database()
        if serving:
            collect_static()
            _clear_leftovers()


def open_data(folder: Path | None) -> None:
    """Start Django on a data folder, and bring its database up to date."""
    start_django(folder)
    open_database()


def read_data(folder: Path | None) -> None:
    """For commands that only read. A folder that cannot be written to is read from a copy.

    Even to read, SQLite must write beside its file, and an old database must be upgraded.
    """
    folder = folder or data_folder.chosen()
    database = folder / data_folder.DATABASE
    try:
        if any(path.exists() and not os.access(path, os.W_OK) for path in (folder, database)):
            copy = Path(tempfile.mkdtemp(prefix="sns-"))
            atexit.register(shutil.rmtree, copy, ignore_errors=True)
            for path in (database, Path(f"{database}-wal"), *folder.glob("*.json")):
                if path.exists():
                    shutil.copyfile(path, copy / path.name)
            folder = copy
    except OSError as error:
        raise CommandFailed(f"cannot read the data folder: {error}") from None
    open_data(folder)


def _clear_leftovers() -> None:
    """Delete unfinished imports now, and again later for one that died just before this start."""
    from django.db import connection

    from sns_site.transfer.deleting import ABANDONED_AFTER, purge_leftovers

    def later() -> None:
        time.sleep(ABANDONED_AFTER.total_seconds())
        purge_leftovers()
        connection.close()

    purge_leftovers()
    Thread(target=later, daemon=True).start()


def _activate_users_language() -> None:
    # Windows says `German_Austria` for `de_AT`, and Python knows only some such pairs.
    name = (locale.getlocale()[0] or "").partition("_")[0]
    code = locale.normalize(name).partition("_")[0]
    try:
        translation.activate(translation.get_supported_language_variant(code))
    except LookupError:
        translation.activate(settings.LANGUAGE_CODE)
