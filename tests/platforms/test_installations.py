"""The wheel with the newest dependencies, as `uvx` takes them: on Windows and a new Python."""

import json
import re
import shutil
import subprocess
import time
from contextlib import contextmanager

import pytest

from sns_site.rules.actions.wait import Wait
from tests.browser.tables import blade, enemy, fight, hero
from tests.combat.simulator.test_running import says, trial
from tests.inventory.spreadsheets import GERMAN_ROWS, ITEMS, workbook
from tests.support.remote import Remote, pushes_until, regions_in
from tests.support.server import environment

from .conftest import ROOT

FOLDER = "Jürgen Müller"
FIGHT = fight("ticks", hero("Jörg", blade(), health=9), enemy("Räuber", blade(), health=9))


class Installation:
    """Its commands run in its folder, away from the checkout."""

    def __init__(self, folder, python, env):
        self.folder, self.env = folder, env
        self.command = [*python, "-m", "sns_site.cli"]

    def start(self, *arguments):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        return subprocess.Popen([*self.command, *arguments], cwd=self.folder, env=self.env, **pipes)

    def sns(self, *arguments):
        with self.start(*arguments) as process:
            output, errors = process.communicate(timeout=120)
        assert (process.returncode, errors) == (0, b"")
        return output.decode()

    @contextmanager
    def serving(self, *options):
        with self.start("serve", *options) as process:
            try:
                address = re.search(rb"127\.0\.0\.1:(\d+)", process.stdout.readline())
                assert address, process.stderr.read()
                yield int(address[1])
            finally:
                process.kill()
            assert process.stderr.read() == b""


def install(wheel, *options):
    command = ["uv", "pip", "install", "--quiet", "--no-config", "--no-build", *options, wheel]
    subprocess.run(command, check=True)


@pytest.fixture(scope="module")
def wine(tmp_path_factory):
    """The environment of a new Windows."""
    prefix = tmp_path_factory.mktemp("wine")
    env = environment(WINEPREFIX=str(prefix), WINEDEBUG="-all", WINEDLLOVERRIDES="mscoree,mshtml=")
    env.pop("DISPLAY", None)
    # Windows' services would inherit the first program's pipes, and keep them open.
    quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    subprocess.run(["wineserver", "--persistent"], env=env, check=True, **quiet)
    subprocess.run(["wine", "winecfg", "-v", "win10"], env=env, check=True, **quiet)
    yield env
    subprocess.run(["wineserver", "--kill"], env=env, check=True)


@pytest.fixture
def windows(tools, wheel, wine, tmp_path):
    folder = tmp_path / FOLDER
    platform = "--python-platform", "x86_64-pc-windows-msvc", "--python-version", "3.11"
    install(wheel, *platform, "--target", folder)
    python = ["wine", tools / "windows" / "python.exe"]
    return Installation(folder, python, wine)


@pytest.fixture
def newest(tools, wheel, tmp_path):
    folder, python = tmp_path / FOLDER, tools / "newest" / "bin" / "python"
    install(wheel, "--python", python, "--target", folder)
    return Installation(folder, [python], environment())


@pytest.mark.parametrize("system", ["windows", "newest"])
def test_an_evening_from_serving_to_restoring(request, system):
    installation = request.getfixturevalue(system)
    sns, folder, data = installation.sns, installation.folder, ("--data-dir", "Meine Daten ß")
    (folder / "Überfall.json").write_text(json.dumps(FIGHT))
    links = json.loads(sns("demo", "Überfall.json", *data))
    serve = "--host", "127.0.0.1", "--no-browser", *data

    with installation.serving("--port", "0", *serve) as port:
        gm, player = Remote(port, links["gm"]), Remote(port, links["players"]["Jörg"])
        while not list(folder.glob("*/backups/daily-*")):
            time.sleep(0.1)
        with player.socket() as socket:
            assert gm.press(Wait(who=gm.id_of("Jörg"), cost=4)).status == 200
            assert (
                'data-fighter="Jörg" data-next="5"' in regions_in(pushes_until(socket, 2))["board"]
            )
        for page in ("gear", "prepare", "catalogue", "rules", "recap", "invite", "screen"):
            assert gm.request("GET", f"{gm.home}{page}/").status == 200, page
        assert "Rückgängig" in gm.request("GET", gm.home, headers={"Accept-Language": "de"}).text
        assert gm.request("GET", re.search(r'src="(/static/.+?)"', gm.page)[1]).status == 200
        with trial(gm) as results:
            assert says(results, "Drawn")
        assert f"running already at http://127.0.0.1:{port}/" in sns("serve", *serve)
        download = gm.request("GET", f"{gm.home}export/").text

    export = sns("export", links["table"], *data)
    assert json.loads(export) == json.loads(download)
    (folder / "Größer.json").write_text(export, encoding="utf-16")
    assert "Jörg" in json.loads(sns("import", "Größer.json", *data))["players"]
    assert re.match(r"Überfall \(.+\) is back", sns("restore", "daily", *data))

    assert json.loads(sns("simulate", "Überfall.json", "--runs", "20", "--json"))["runs"] == 20
    (folder / "Ausrüstung.xlsx").write_bytes(workbook(Waffen=GERMAN_ROWS))
    items = json.loads(sns("catalogue", "Ausrüstung.xlsx"))
    assert [item["name"] for item in items] == [item.name for item in ITEMS]


def test_a_double_click_on_windows_runs_uv_in_the_copys_folder(wine, tmp_path):
    copy = tmp_path / f"{FOLDER} (1)"
    shutil.copytree(ROOT / "sns_site" / "start", copy / "sns_site" / "start")

    def double_click():
        command = ["wine", "cmd", "/c", "windows.cmd"]
        options = {"cwd": copy / "sns_site" / "start", "input": b"\n", "capture_output": True}
        return subprocess.run(command, env=wine, timeout=60, **options).stdout

    assert b"Extract the whole ZIP" in double_click()
    (copy / "pyproject.toml").touch()
    (copy / ".uv" / "Scripts").mkdir(parents=True)
    stand_in = b"@if exist pyproject.toml echo uv %*\r\n@exit /b 0\r\n"
    (copy / ".uv" / "Scripts" / "uv.cmd").write_bytes(stand_in)
    assert double_click().strip() == b"uv run --no-dev sns serve"
