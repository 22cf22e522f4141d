"""The one folder that holds everything a server keeps."""

import os
import secrets
from pathlib import Path

from platformdirs import user_data_path

VARIABLE = "SNS_DATA_DIR"


def locate() -> Path:
    folder = Path(os.environ.get(VARIABLE) or user_data_path("sns-combat", appauthor=False))
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder.resolve()


def secret_key(folder: Path) -> str:
    path = folder / "secret_key"
    path.touch(mode=0o600)
    if not (key := path.read_text()):
        key = secrets.token_urlsafe(50)
        path.write_text(key)
    return key
