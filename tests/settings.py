"""The real settings, with a throw-away data folder."""

import atexit
import os
import shutil
import tempfile

os.environ["SNS_DATA_DIR"] = tempfile.mkdtemp(prefix="sns-test-")
atexit.register(shutil.rmtree, os.environ["SNS_DATA_DIR"], ignore_errors=True)
for name in ("DATABASE_URL", "REDIS_URL", "SNS_PUBLIC_URL", "SNS_PASSPHRASE"):
    os.environ.pop(name, None)

from sns_site.server import hosting  # noqa: E402
from sns_site.settings import *  # noqa: E402, F403

if url := os.environ.get("SNS_TEST_DATABASE_URL"):
    DATABASES["default"] = hosting.postgresql(url)  # noqa: F405
else:
    # A file, as in production: threads cannot share an in-memory database under load.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}  # noqa: F405
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
RUN_CLERK = False
