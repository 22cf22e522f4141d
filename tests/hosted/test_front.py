import subprocess
import sys
from pathlib import Path

import pytest
from websockets.exceptions import InvalidStatus

from sns_site.tables.access.rate_limits import WRONG_PASSPHRASES
from tests.support.remote import Remote
from tests.support.server import environment, sns

from .cluster import PASSPHRASE, free_ports


def test_a_table_is_made_and_shared_under_the_public_address(cluster):
    gm = cluster.seat()
    first = gm.request("GET", "/")
    assert [c.count("Secure") for c in first.headers.get_all("Set-Cookie")] == [1, 1]
    assert first.getheader("Strict-Transport-Security")
    assert gm.request("POST", "/demo/", {"rules": "ticks"}).status == 403
    made = gm.request("POST", "/demo/", {"rules": "ticks", "passphrase": PASSPHRASE})
    assert f"{cluster.url}/j/" in gm.request("GET", made.getheader("Location") + "invite/").text
    listed = sns("tables", "--data-dir", cluster.folder / "data", env=cluster.env)
    assert f"{cluster.url}/s/" in listed.stdout
    assert listed.stderr == ""


def test_other_hosts_and_origins_are_refused(cluster, links):
    gm = cluster.seat(links["gm"])
    for host in ("other.example", "127.0.0.1", "table.local"):
        assert gm.request("GET", "/", headers={"Host": host}).status == 400
    for origin in ("https://other.example", cluster.url.replace("https", "http")):
        assert gm.request("POST", f"{gm.home}do/", headers={"Origin": origin}).status == 403
        with pytest.raises(InvalidStatus, match="403"):
            gm.socket(Origin=origin)
    plain = cluster.seat(worker=0).request("GET", "/", headers={"X-Forwarded-Proto": "http"})
    assert plain.getheader("Location") == f"{cluster.url}/"
    assert Remote(cluster.workers[0].port).request("GET", "/health/").status == 200


def test_guesses_are_counted_by_the_address_that_the_proxy_saw(cluster):
    guest = cluster.seat(worker=0)
    guest.request("GET", "/")

    def create(passphrase, forwarded):
        data = {"rules": "ticks", "passphrase": passphrase}
        return guest.request("POST", "/new/", data, {"X-Forwarded-For": forwarded}).status

    for claimed in range(WRONG_PASSPHRASES.limit):
        assert create("guess", f"192.0.2.{claimed}, 198.51.100.1") == 403
    assert create(PASSPHRASE, "198.51.100.1") == 429
    assert create(PASSPHRASE, "198.51.100.2") == 302


def test_the_deployment_check_is_clean(cluster, tmp_path):
    manage = Path(__file__).parents[2] / "manage.py"
    command = [sys.executable, manage, "check", "--deploy", "--fail-level", "WARNING"]
    subprocess.run(command, env=environment(**cluster.env, SNS_DATA_DIR=str(tmp_path)), check=True)


@pytest.mark.parametrize(
    ("name", "url"),
    [("DATABASE_URL", "postgres://sns@127.0.0.1:{}/sns"), ("REDIS_URL", "redis://127.0.0.1:{}")],
)
def test_a_service_out_of_reach_is_named_at_start(cluster, name, url):
    env = cluster.env | {name: url.format(*free_ports(1))}
    done = sns("serve", "--port", 0, "--data-dir", cluster.folder / "data", env=env, check=False)
    assert done.returncode == 2
    assert done.stderr.startswith("sns: cannot use")
