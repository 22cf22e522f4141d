"""The one folder that holds everything a server keeps."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from django.core.files import locks
from platformdirs import user_data_path

VARIABLE = "SNS_DATA_DIR"
DATABASE = "tables.sqlite3"


def chosen() -> Path:
    return Path(os.environ.get(VARIABLE) or user_data_path("sns-combat", appauthor=False))


def locate() -> Path:
    folder = chosen()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder.resolve()


@contextmanager
def locked(path: Path) -> Iterator[IO[str]]:
    """Open a file, as soon as no other process has it open this way."""
    path.touch(mode=0o600)
    with path.open("r+") as file:
        locks.lock(file, locks.LOCK_EX)
        yield file


@contextmanager
def serving(folder: Path) -> Iterator[bool]:
    """Mark a folder as served, unless it is. Yields whether we did. A kill frees it too."""
    with (folder / "serving").open("a") as file:
        yield locks.lock(file, locks.LOCK_EX | locks.LOCK_NB)


def secret_key(folder: Path) -> str:
    with locked(folder / "secret_key") as file:
        if not (key := file.read()):
            key = secrets.token_urlsafe(50)
            file.write(key)
    return key
