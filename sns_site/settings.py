"""Settings that need no configuration. docs/hosting.md lists what the environment may change."""

import os
from pathlib import Path
from urllib.parse import urlsplit

import environ
from django.http.request import split_domain_port

from sns_site.server import data_folder, hosting

env = environ.Env()

PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside the package, a checkout beside it.
ASSET_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent
DATA_DIR = data_folder.locate()

DEBUG = env.bool("SNS_DEBUG", default=False)
SECRET_KEY = data_folder.secret_key(DATA_DIR)
LISTEN_HOST = env.str("SNS_HOST", default="127.0.0.1")
# A laptop's address is not known in advance, so `sns_site.server.gate` checks hosts instead.
ALLOWED_HOSTS = ["*"]

_hosting = hosting.read(os.environ, debug=DEBUG)
PUBLIC_URL = _hosting.public_url
PASSPHRASE = _hosting.passphrase
REDIS_URL = _hosting.redis_url

MAX_BODY_BYTES = 40_000_000
MAX_IMPORT_BYTES = 128_000_000

INSTALLED_APPS = [
    *(["daphne", "servestatic"] if DEBUG else []),
    "django.contrib.humanize",
    "django.contrib.staticfiles",
    "sns_site.tables",
    "inventory",
    "combat",
    "combat.pictures",
    "combat.post",
]
MIDDLEWARE = [
    "django.middleware.gzip.GZipMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "sns_site.tables.middleware.page_policy",
    "sns_site.tables.middleware.script_answers",
    "sns_site.tables.receipts.CountOnceMiddleware",
]
ROOT_URLCONF = "sns_site.urls"
LIVE_REGIONS = "sns_site.regions.REGIONS"
SNAPSHOT_ANNEX = "combat.post.annex.pack"
# The thread that keeps deadlines and sends notices. Tests do that by hand.
RUN_CLERK = True
ASGI_APPLICATION = "sns_site.asgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [ASSET_DIR / "templates"],
        "OPTIONS": {"environment": "sns_site.tables.templating.environment"},
    }
]
FORM_RENDERER = "django.forms.renderers.Jinja2"

DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / data_folder.DATABASE,
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            # Without fullfsync, macOS leaves a commit in the drive's cache.
            "init_command": (
                "PRAGMA journal_mode=WAL; PRAGMA journal_size_limit=5000000; "
                "PRAGMA synchronous=FULL; PRAGMA fullfsync=ON"
            ),
        },
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
if _hosting.database_url:
    DATABASES["default"] = hosting.postgresql(_hosting.database_url)
    CHANNEL_LAYERS = {"default": hosting.channel_layer(_hosting)}

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("de", "Deutsch")]
LOCALE_PATHS = [PACKAGE_DIR / "locale"]
LANGUAGE_COOKIE_AGE = 365 * 24 * 60 * 60
LANGUAGE_COOKIE_SAMESITE = "Lax"
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [ASSET_DIR / "static"]
STORAGES = {
    "staticfiles": {"BACKEND": "sns_site.server.bundles.BundlingStorage"},
}

CSRF_COOKIE_HTTPONLY = True
CSRF_FAILURE_VIEW = "sns_site.tables.views.errors.csrf_failure"

if PUBLIC_URL:
    ALLOWED_HOSTS = [split_domain_port(urlsplit(PUBLIC_URL).netloc)[0]]
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
if PUBLIC_URL.startswith("https:"):
    SECURE_SSL_REDIRECT = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = True
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    # HSTS for subdomains, and preloading, are for the domain's owner to decide.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"discreet": {"class": "sns_site.server.logs.DiscreetFormatter"}},
    "handlers": {
        "console": {"class": "logging.StreamHandler", "level": "ERROR", "formatter": "discreet"}
    },
    "root": {"handlers": ["console"]},
}
