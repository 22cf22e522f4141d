import subprocess
import sys
import zipfile
from pathlib import Path

from tests.remote import Remote
from tests.server import Server

ROOT = Path(__file__).parents[2]


def test_a_wheel_serves_pages_styles_and_german_outside_the_checkout(tmp_path, monkeypatch):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    packages = {path.name for path in (tmp_path / "site").iterdir() if "." not in path.name}
    assert packages == {"sns_site", "combat", "inventory"}

    # `python -m` looks in the working directory first, and so finds the wheel's packages.
    monkeypatch.chdir(tmp_path / "site")
    with Server(tmp_path / "data") as server:
        gm = Remote(server.port, server.demo()["gm"])
        page = gm.request("GET", gm.home, headers={"Accept-Language": "de"}).text
        style = gm.request("GET", page.split('rel="stylesheet" href="')[1].split('"')[0])
    assert ("Rückgängig" in page, style.status) == (True, 200)
    assert list((tmp_path / "site").rglob("gate*.pyc")) or sys.dont_write_bytecode
