"""What goes out to a push service and to Discord, and what their answers lead to."""

import json
import re
import ssl
import time

import pytest
from cryptography.hazmat.primitives.asymmetric import ec, utils
from cryptography.hazmat.primitives.hashes import SHA256
from django.utils.http import http_date
from django.utils.http import urlsafe_base64_decode as decode

from combat.post.models import Destination, Notice
from combat.post.notices import queue, transport
from combat.post.notices.encryption import encrypt, read_public_key
from sns_site.rules import commands as c
from sns_site.rules.model.limits import MAX_NAME
from sns_site.tables.access.seating import seat_of
from tests.support.guards import routes
from tests.support.table import hero

from .games import text_of
from .receivers import HANG_UP, TOKEN, WEBHOOK, Phone


def test_encryption_gives_the_example_of_rfc_8291():
    plain, auth = b"When I grow up, I want to be a watermelon", "BTBZMqHH6r4Tts7J_aSIgg"
    sealed = decode(
        "DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmY"
        "WAmS6TlzAC8wEqKK6PBru3jl7A_yl95bQpu6cVPTpK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLVWGNWQexS"
        "gSxsj_Qulcy4a-fN"
    )
    phone = Phone("q1dXpw3UpT5VOmu_cf_v6ih07Aems3njxI-JWgLcM94", auth)
    key, own = phone.subscription("")["public_key"], "yfWPiYE-n46HLnH0KqZOF1fJJU3MYrct3AELtAQ-oRw"
    assert encrypt(plain, key, auth, own_key=own, salt=sealed[:16]) == sealed
    assert phone.decrypt(sealed) == plain
    assert encrypt(plain, key, auth)[:86] != encrypt(plain, key, auth)[:86]


@pytest.fixture(params=["push", "webhook"])
def called(request, game, receiver):
    """A new round has called Anna, and one notice is about to go by this channel."""
    table = game("rounds")
    if request.param == "push":
        table.owner, sent = table.anna, Phone().subscription(f"{receiver.origin}/{TOKEN}")
    else:
        table.owner, sent = table.gm, {"address": WEBHOOK}
    assert table.owner.send(request.param, **sent).status_code == 200
    table.channel, table.sent = request.param, sent
    table.do(table.gm, c.NextRound)
    return table


def test_a_push_is_encrypted_for_the_phone_and_signed_by_the_server(game, receiver):
    table, phone = game("rounds"), Phone()
    key = re.search(r'data-server-key="([^"]+)"', table.anna.read("notices"))[1]
    table.anna.cookies["django_language"] = "de"
    table.anna.send("push", **phone.subscription(receiver.origin + "/w/?token=a%2bb"))
    table.do(table.gm, c.NextRound)
    table.wait(seconds=6)
    (request,) = receiver.requests
    assert request.path == "/w/?token=a%2bb"
    assert phone.read(request) == {
        "title": "Docks",
        "body": "Du bist dran, Anna.",
        "link": f"https://sns.example.org/t/{table.pk}/",
        "tag": table.pk,
    }
    assert (request.headers["Content-Encoding"], request.headers["TTL"]) == ("aes128gcm", "86400")
    token = re.fullmatch(rf"vapid t=(.*), k={key}", request.headers["Authorization"])[1]
    signed, _, signature = token.rpartition(".")
    r, s = (int.from_bytes(decode(signature)[start : start + 32]) for start in (0, 32))
    der = utils.encode_dss_signature(r, s)
    read_public_key(key).verify(der, signed.encode(), ec.ECDSA(SHA256()))
    claims = json.loads(decode(signed.split(".")[1]))
    assert 3600 < claims.pop("exp") - time.time() < 24 * 3600
    assert claims == {"aud": receiver.origin, "sub": "https://sns.example.org"}


def test_discord_gets_one_message_that_mentions_only_those_who_asked(game, receiver):
    table = game("rounds", hero("@everyone <@&1>"), name="@here **x**", hours=24)
    table.player("@everyone <@&1>")
    table.gm.send("webhook", address=WEBHOOK)
    table.anna.send("mention", user="123456789012345678")
    table.do(table.gm, c.NextRound)
    table.wait(seconds=6)
    (request,) = receiver.requests
    message = json.loads(request.body)
    assert request.path == f"/api/v10/webhooks/42/{TOKEN}?wait=true"
    assert message["allowed_mentions"] == {"parse": [], "users": ["123456789012345678"]}
    lines = message["content"].splitlines()
    assert re.fullmatch(r"<@123456789012345678> Your turn, Anna\. Deadline: <t:\d+:f>", lines[1])
    assert len(lines) == 6
    assert not re.search(r"@everyone|@here|<@&|\*\*x", message["content"])


@pytest.mark.parametrize("letter", ["🐉", "<", "e" + "\u0301" * 9])
def test_the_longest_messages_fit_both_services(game, receiver, letter):
    names = [f"{number:02}{letter * MAX_NAME}"[:MAX_NAME] for number in range(9)]
    table, phone = game("rounds", *map(hero, names), name=names[0], hours=1), Phone()
    table.gm.send("webhook", address=WEBHOOK)
    for number, name in enumerate(names):
        table.player(name).send("mention", user=f"{number}" * 20)
        table.anna.get(seat_of(table.pk, "player", table[name].id).get_absolute_url())
    table.anna.send("push", **phone.subscription(receiver.origin + "/x"))
    table.do(table.gm, c.NextRound)
    table.wait(seconds=6)
    table.wait(seconds=3)
    said = receiver.said_on_discord
    assert "".join(said).count("Your turn") == 11
    assert max(len(each.encode("utf-16-le")) // 2 for each in said) <= 2000
    pushes = [each for each in receiver.requests if each.path == "/x"]
    assert sum(phone.read(each)["body"].count("Your turn") for each in pushes) == 10
    assert max(len(each.body) for each in pushes) <= 4096


@pytest.mark.parametrize("as_date", [False, True])
def test_a_429_is_tried_again_when_the_service_says(called, receiver, as_date):
    receiver.answers = [(429, {"Retry-After": http_date(time.time() + 600) if as_date else 600})]
    called.wait(seconds=6)
    called.owner.send(called.channel, test="on")
    called.wait(seconds=590)
    assert len(receiver.requests) == 1
    assert "takes no notices until" in called.owner.read("notices")
    called.wait(seconds=11)
    called.wait(hours=5)
    assert len(receiver.requests) == 2


def test_retries_are_bounded(called, receiver):
    receiver.answers = [(503, {})] * 20
    for _ in range(12):
        called.wait(hours=1)
    assert len(receiver.requests) == 1 + len(queue.RETRIES)
    assert queue.next_due() is None
    assert "had a fault. (HTTP 503)" in called.owner.read("notices")


def test_a_retry_is_dropped_once_the_round_is_over(called, receiver):
    receiver.answers = [(503, {})]
    called.wait(seconds=6)
    called.do(called.gm, c.End)
    called.wait(hours=1)
    assert len(receiver.requests) == 1


@pytest.mark.parametrize("status", [404, 410])
def test_an_address_that_is_gone_is_forgotten(called, receiver, status):
    receiver.answers = [(status, {})]
    called.wait(seconds=6)
    called.do(called.gm, c.NextRound)
    called.owner.send(called.channel, test="on")
    called.wait(hours=1)
    assert len(receiver.requests) == 1
    assert Destination.objects.get().address == ""
    assert f"Turn notices on again. (HTTP {status})" in called.owner.read("notices")


@pytest.mark.parametrize("status", [302, 307, 400, HANG_UP])
def test_no_redirect_is_followed_and_nothing_that_may_have_arrived_is_repeated(
    called, receiver, status
):
    receiver.answers = [status and (status, {"Location": receiver.origin + "/elsewhere"})]
    called.wait(seconds=6)
    called.wait(hours=5)
    assert len(receiver.requests) == 1
    assert "Latest failure" in called.owner.read("notices")


def test_a_certificate_that_nobody_vouches_for_gets_nothing(called, receiver, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(transport, "_tls", ssl.create_default_context)
        called.wait(seconds=6)
    assert receiver.requests == []
    assert "secure connection" in called.owner.read("notices")
    called.wait(minutes=1)
    assert len(receiver.requests) == 1


def test_a_stored_address_is_checked_again_before_sending(called, receiver):
    Destination.objects.update(address=receiver.origin.replace("//", "//me@") + "/x")
    called.wait(seconds=6)
    assert receiver.requests == []
    assert Destination.objects.get().address == ""


@pytest.mark.parametrize(
    ("answer", "held_up"),
    [
        ((200, {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset-After": 99.5}), 1),
        ((200, {"X-RateLimit-Remaining": 1, "X-RateLimit-Reset-After": 99.5}), 0),
        ((429, {"Retry-After": 99, "X-RateLimit-Global": "true"}), 2),
        ((429, {"Retry-After": "nan"}), 0),
    ],
)
def test_discords_limits_are_kept(game, receiver, answer, held_up):
    tables = game("rounds"), game("rounds")
    for table in tables:
        table.gm.send("webhook", address=WEBHOOK)
    receiver.answers = [answer]
    tables[0].gm.send("webhook", test="on")
    tables[0].wait()
    for table in tables:
        table.gm.send("webhook", test="on")
    tables[0].wait(seconds=90)
    assert len(receiver.requests) == 3 - held_up
    tables[0].wait(seconds=10)
    assert len(receiver.requests) == 3


def test_the_test_button_shows_how_it_went(called, receiver):
    assert "being sent" in called.owner.send(called.channel, test="on").text
    called.wait()
    assert len(receiver.requests) == 1
    shown = text_of(called.owner.read("notices"))
    assert ("being sent" in shown, "Last accepted" in shown) == (False, True)


def test_secrets_stay_out_of_pages_exports_and_the_log(called, receiver, caplog):
    receiver.answers = [HANG_UP]
    called.wait(seconds=6)
    plain = [name for name, parameters in routes() if parameters == ("table",)]
    assert {"export", "notices"} <= set(plain)
    seats = called.gm, called.anna
    shown = [seat.get(seat.url(name)).content.decode("latin-1") for name in plain for seat in seats]
    refused = called.gm.send("webhook", address=WEBHOOK + "/slack")
    assert refused.status_code == 422
    for secret in (TOKEN, *called.sent.values()):
        assert secret not in "".join((*shown, refused.text, caplog.text))


def test_turning_off_empties_the_queue(called, receiver):
    called.owner.send(called.channel, off="on")
    called.wait(seconds=6)
    assert (receiver.requests, Destination.objects.count(), Notice.objects.count()) == ([], 0, 0)


@pytest.mark.parametrize(
    "spoilt", [{"address": "https://example.org/x"}, {"public_key": "B" * 87}, {"auth": "x"}]
)
def test_a_bad_subscription_is_refused(game, receiver, spoilt):
    sent = Phone().subscription(receiver.origin + "/x") | spoilt
    assert game("rounds").anna.send("push", **sent).status_code == 422
    assert not Destination.objects.exists()


def test_a_laptops_server_says_why_it_has_no_push(game, receiver, settings):
    table, settings.PUBLIC_URL = game("rounds"), ""
    assert "needs a hosted server" in table.anna.read("notices")
    assert (
        table.anna.send("push", **Phone().subscription(receiver.origin + "/x")).status_code == 422
    )
