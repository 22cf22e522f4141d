"""Where the server may send. These are pure functions, and nothing here connects anywhere."""

from urllib.parse import urlsplit

import pytest
from hypothesis import given
from hypothesis import strategies as st

from combat.post.notices.addresses import is_push_service, webhook_target
from tests.support.strategies import examples

SERVICES = [
    "https://fcm.googleapis.com/fcm/send/dK3:APA91b-x_y",
    "https://updates.push.services.mozilla.com/wpush/v2/gAAAAAB-x_y==",
    "https://web.push.apple.com/QGuQyavXutnMH",
    "https://wns2-db5p.notify.windows.com/w/?token=BQYAAAB%2bx%2fy%3d",
]
WEBHOOK = "https://discord.com/api/webhooks/42/to-K_en"


def lookalikes(address):
    host = urlsplit(address).netloc
    others = (
        *(f"{host}.example.org", f"{host}@example.org", f"me@{host}", f"{host}:8443", f"{host}."),
        *(f"example.org\\@{host}", f"example.org/{host}", f"example.org#.{host}", f"a.b.{host}"),
        *("x" + host.partition(".")[2], host.replace(".", "x", 1), host.replace("o", "\u043e")),
        *("127.0.0.1", "[::1]", "localhost", "192.168.0.1", "2130706433", ""),
    )
    return [
        *(address.replace(host, other) for other in others),
        *(address.replace("https", scheme) for scheme in ("http", "file", " https")),
        *(address + ending for ending in ("\n", "\r\nHost: x", " x", "#x", "é", "x" * 2048)),
        f"https://{host}",
    ]


@pytest.mark.parametrize("address", SERVICES)
def test_only_the_known_push_services_pass(address):
    assert is_push_service(address)
    assert [each for each in lookalikes(address) if is_push_service(each)] == []
    assert webhook_target(address) is None


def test_only_discords_webhooks_pass():
    paths = ("/api/users/@me", "/api/webhooks/42/x/slack", "/api/webhooks/42/../../users")
    others = [*lookalikes(WEBHOOK), *(f"https://discord.com{path}" for path in paths)]
    assert [each for each in others if webhook_target(each)] == []
    assert not is_push_service(WEBHOOK)


@pytest.mark.parametrize("host", ["discord.com", "discordapp.com", "canary.discord.com"])
def test_a_webhook_is_posted_to_at_one_host_and_version(host):
    address = WEBHOOK.replace("discord.com", host)
    target = "https://discord.com/api/v10/webhooks/42/to-K_en?wait=true"
    assert webhook_target(address) == target
    assert webhook_target(address + "?thread_id=7") == target + "&thread_id=7"


@examples(500)
@given(
    st.sampled_from([*SERVICES, WEBHOOK]),
    st.integers(0, 50),
    st.integers(0, 3),
    st.text("@:/\\.#?%[] \n\0a1\u3002", max_size=4),
)
def test_whatever_passes_leads_to_a_known_host(address, place, dropped, added):
    changed = address[:place] + added + address[place + dropped :]
    if target := changed if is_push_service(changed) else webhook_target(changed):
        parts = urlsplit(target)
        exact = ("discord.com", "fcm.googleapis.com", "updates.push.services.mozilla.com")
        assert parts.netloc in exact or parts.netloc.endswith(
            (".push.apple.com", ".notify.windows.com")
        )
        assert (parts.scheme, parts.hostname) == ("https", parts.netloc)
