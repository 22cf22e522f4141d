"""Starting as a GM does: with no options, by a double click, and twice."""

import os
import re
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from sns_site.cli import DEFAULT_PORT
from tests.support.remote import Remote
from tests.support.server import SNS, environment, sns

pytestmark = pytest.mark.skipif(os.name != "posix", reason="its stand-ins are shell scripts")
LAUNCHER = Path("sns_site/start/macos.command")


def program(path, script):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)
    return path


@pytest.fixture
def start(tmp_path):
    """Start `sns serve` on a desktop whose browser notes what it is asked to open."""
    browser = program(tmp_path / "browser", f'echo "$1" >> "{tmp_path}/opened"')
    command = [*SNS, "serve", "--host", "127.0.0.1", "--data-dir", tmp_path]
    with ExitStack() as stack:

        def start(*options):
            env = environment(BROWSER=str(browser))
            process = subprocess.Popen([*command, *options], env=env, stdout=subprocess.PIPE)
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        yield start


def address_of(process):
    return re.search(r"http://\S+", process.stdout.readline().decode())[0]


def opened(folder, count):
    for _ in range(300):
        with suppress(FileNotFoundError):
            if len(lines := (folder / "opened").read_text().split()) >= count:
                return lines
        time.sleep(0.1)
    raise AssertionError("no browser was opened")


def test_two_starts_at_once_make_one_server_on_a_free_port_and_both_open_it(start, tmp_path):
    sns("demo", "--data-dir", tmp_path)
    with ExitStack() as stack:
        with suppress(OSError):  # Then another program has it.
            stack.enter_context(socket.create_server(("127.0.0.1", DEFAULT_PORT)))
        both = start(), start()
        (address,) = set(map(address_of, both))
    assert opened(tmp_path, 2) == [address, address]
    parts = urlsplit(address)
    assert parts.port > DEFAULT_PORT
    assert "Tables on this computer" in Remote(parts.port, f"/?{parts.query}").page
    assert "Tables on this computer" not in Remote(parts.port).request("GET", "/").text

    while all(process.poll() is None for process in both):
        time.sleep(0.1)
    assert {process.poll() for process in both} == {0, None}


def test_a_killed_server_is_not_taken_for_a_running_one(start, tmp_path):
    killed = start("--no-browser", "--port", "0")
    address_of(killed)
    killed.kill()
    killed.wait()
    address = address_of(start())
    assert opened(tmp_path, 1) == [address]
    assert Remote(urlsplit(address).port).request("GET", "/").status == 200


@pytest.fixture
def double_click(tmp_path):
    """Run the launcher in a downloaded copy, on a machine with these stand-ins for programs."""
    copy, programs = tmp_path / "Jürgen's sns (1)", tmp_path / "bin"
    (copy / LAUNCHER).parent.mkdir(parents=True)
    # Homebrew's folders belong to the machine that runs the test.
    script = (Path(__file__).parents[2] / LAUNCHER).read_text("utf-8")
    shutil.copy(Path(__file__).parents[2] / LAUNCHER, copy / LAUNCHER)
    (copy / LAUNCHER).write_text(script.replace(":/opt/homebrew/bin:/usr/local/bin", ""), "utf-8")
    programs.mkdir()
    for name in ("dirname", "uname", "sh", "mkdir", "cp"):
        (programs / name).symlink_to(shutil.which(name))
    program(tmp_path / "uv", 'echo "uv $* in ${PWD##*/}"')

    def double_click(**stand_ins):
        for name, script in stand_ins.items():
            program(programs / name, script)
        env = {"PATH": str(programs), "HOME": str(tmp_path)}
        done = subprocess.run(copy / LAUNCHER, env=env, input=b"\n", capture_output=True)
        return done.returncode, done.stdout.decode().splitlines()

    return double_click


STARTED = "uv run --no-dev sns serve in Jürgen's sns (1)"


def test_a_double_click_gets_uv_once_through_python(double_click, tmp_path):
    program(tmp_path / "pip", 'cp "$HOME/uv" .uv/bin')
    status, said = double_click(python3='mkdir -p "$3/bin"; cp "$HOME/pip" "$3/bin"')
    assert (status, len(said), said[-1]) == (0, 3, STARTED)
    assert double_click() == (0, [STARTED])


def test_a_double_click_without_python_uses_uvs_installer_or_says_that_it_failed(double_click):
    status, said = double_click(curl="exit 6")
    assert (status, "has stopped" in said[-2]) == (1, True)
    installer = 'mkdir -p "$UV_UNMANAGED_INSTALL"; cp "$HOME/uv" "$UV_UNMANAGED_INSTALL"'
    assert double_click(curl=f"echo '{installer}'")[1][-1] == STARTED
