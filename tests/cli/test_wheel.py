import os
import re
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

import pytest

from tests.support.remote import Remote
from tests.support.server import Server, environment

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


def test_a_clone_is_found_whatever_its_path_and_the_systems_code_page(tmp_path):
    clone, site = tmp_path / "Jürgen Ávila", tmp_path / "site"
    for package in ("sns_site", "combat", "inventory", "templates", "static"):
        shutil.copytree(ROOT / package, clone / package, ignore=shutil.ignore_patterns("*.pyc"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, clone)
    build = "import hatchling.build; hatchling.build.build_editable('.')"
    subprocess.run([sys.executable, "-c", build], cwd=clone, check=True)
    shutil.unpack_archive(next(clone.glob("*.whl")), site, "zip")

    assert [path.read_bytes().isascii() for path in site.glob("*.pth")] == [True]
    # Without `site`, the test's own installation stays out of it.
    find = "import site; site.addsitedir('.'); import sns_site; print(ascii(sns_site.__file__))"
    libraries = environment(PYTHONPATH=os.pathsep.join([str(site), sysconfig.get_path("purelib")]))
    found = subprocess.check_output([sys.executable, "-S", "-c", find], cwd=site, env=libraries)
    assert found.decode().strip() == ascii(str(clone / "sns_site" / "__init__.py"))


@pytest.mark.skipif(sys.platform == "win32", reason="runs the line for macOS and Linux")
def test_the_readmes_line_makes_sns_a_command(tmp_path):
    line = re.search(r"^export PATH=.*", (ROOT / "README.md").read_text("utf-8"), re.MULTILINE)[0]
    (tmp_path / ".venv").symlink_to(sys.prefix)
    shell = environment(PATH=os.defpath, SNS_DATA_DIR=str(tmp_path / "data"))
    commands = ["sh", "-c", f"{line} && cd / && sns demo && sns tables"]
    assert b"/s/" in subprocess.check_output(commands, cwd=tmp_path, env=shell)
