import logging

import pytest
from django.core.exceptions import ImproperlyConfigured

from sns_site.server import hosting
from sns_site.server.logs import DiscreetFormatter

HOSTED = {
    "DATABASE_URL": "postgres:///sns",
    "REDIS_URL": "redis://127.0.0.1",
    "SNS_PUBLIC_URL": "https://SNS.example.org:443/",
    "SNS_PASSPHRASE": "off",
}


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *((name, "") for name in HOSTED),
        ("DATABASE_URL", "mysql:///sns"),
        ("REDIS_URL", "127.0.0.1:6379"),
        ("SNS_PUBLIC_URL", "sns.example.org"),
        ("SNS_PUBLIC_URL", "https://example.org/sns/"),
        ("SNS_PUBLIC_URL", "https://example.org:port"),
        ("SNS_PASSPHRASE", "short"),
    ],
)
def test_a_wrong_setting_is_named(name, value):
    with pytest.raises(ImproperlyConfigured, match=name):
        hosting.read(HOSTED | {name: value}, debug=False)


def test_a_public_server_cannot_debug():
    with pytest.raises(ImproperlyConfigured, match="SNS_DEBUG"):
        hosting.read(HOSTED, debug=True)


def test_the_public_address_is_written_as_browsers_do():
    read = hosting.read(HOSTED, debug=False)
    assert (read.public_url, read.passphrase) == ("https://sns.example.org", "")


def test_a_secret_leaves_the_log_wherever_it_stands():
    record = logging.makeLogRecord({"msg": "Error: /s/Ab-c_d12/ WHERE secret = 'Ab-c_d12'"})
    assert DiscreetFormatter().format(record) == "Error: /s/[secret]/ WHERE secret = '[secret]'"
