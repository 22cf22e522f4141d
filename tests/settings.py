"""The real settings, with a throw-away data folder."""

import atexit
import os
import shutil
import tempfile

os.environ["SNS_DATA_DIR"] = tempfile.mkdtemp(prefix="sns-test-")
atexit.register(shutil.rmtree, os.environ["SNS_DATA_DIR"], ignore_errors=True)

from sns_site.settings import *  # noqa: E402, F403

# A file, as in production: threads cannot share an in-memory database under load.
DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}  # noqa: F405
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
