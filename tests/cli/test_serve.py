import os
import subprocess

import pytest

from sns_site.rules.actions.undo import Undo
from tests.support.remote import Remote
from tests.support.server import SNS, Server, environment, scenario, sns


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as server:
        yield server


def test_a_busy_port_is_a_clear_error(server, tmp_path):
    address = "--host", "127.0.0.1", "--port", server.port
    done = sns("serve", *address, "--data-dir", tmp_path, check=False)
    assert done.returncode != 0
    assert f"port {server.port}" in done.stderr
    assert "--port" in done.stderr


def test_a_demos_links_take_their_seats_and_its_steps_can_be_undone(server):
    links = server.demo(scenario("ticks-long-example-as-printed"))
    assert list(links) == ["table", "gm", "screen", "players"]
    for path in (links["gm"], links["screen"], *links["players"].values()):
        assert 'data-fighter="Boris" data-next="32"' in Remote(server.port, path).page
    gm = Remote(server.port, links["gm"])
    gm.press(Undo())
    assert 'data-fighter="Boris" data-next="21"' in gm.request("GET", gm.home).text


def test_tables_prints_the_links_again(server):
    links = server.demo()
    printed = sns("tables", "--data-dir", server.data_dir).stdout
    assert server.url + links["gm"] in printed
    phone, proxied = Remote(server.port), {"X-Forwarded-For": "192.168.1.9"}
    assert "Create the table" not in phone.request("GET", "/", headers=proxied).text
    phone.request("GET", printed.rpartition(server.url)[2].strip())
    assert "Create the table" in phone.request("GET", "/", headers=proxied).text


def test_debug_is_off_and_static_files_are_compressed_and_cached_for_good(server):
    visitor = Remote(server.port)
    missing = visitor.request("GET", "/nowhere/").text
    assert ("Nothing here for you" in missing, "URLconf" in missing) == (True, False)
    path = missing.split('rel="stylesheet" href="')[1].split('"')[0]
    response = visitor.request("HEAD", path, headers={"Accept-Encoding": "gzip"})
    assert response.getheader("Content-Encoding") == "gzip"
    assert "immutable" in response.getheader("Cache-Control")


def test_only_a_terminal_gets_colours_the_key_and_the_gms_link(tmp_path):
    pty = pytest.importorskip("pty", reason="Windows has no pseudo-terminals")
    link = Server(tmp_path).demo()["gm"]
    for open_output, shown in ((pty.openpty, True), (os.pipe, False)):
        reading, writing = open_output()
        command = [*SNS, "serve", "--host", "127.0.0.1", "--port", "0", "--data-dir", tmp_path]
        command.append("--no-browser")
        with subprocess.Popen(command, stdout=writing, env=environment()) as process:
            os.close(writing)
            with os.fdopen(reading, encoding="utf-8") as output:
                greeting = "".join(iter(output.readline, "Stop with Ctrl+C.\n"))
                process.terminate()
        assert ("█" in greeting, link in greeting, "?key=" in greeting) == (True, shown, shown)
        # A terminal may be light or dark, so there the QR code brings its own white and black.
        rows = [row for row in greeting.splitlines() if "█" in row or "▀" in row]
        assert {row.startswith("\x1b[38;5;231;48;5;16m") for row in rows} == {shown}


def test_missing_static_files_are_made_again(tmp_path):
    def static_files():
        with Server(tmp_path):
            return {path: path.stat().st_mtime_ns for path in (tmp_path / "static").rglob("*.*")}

    whole = static_files()
    assert static_files() == whole
    for lost in ("*.*.css", "*.js.gz", "staticfiles.json"):
        next(path for path in whole if path.match(lost)).unlink()
    assert static_files().keys() == whole.keys()
