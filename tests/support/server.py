"""A real `sns serve` in its own process."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

SNS = [sys.executable, "-m", "sns_site.cli"]
SCENARIOS = Path(__file__).parents[1] / "scenarios"


def environment(**settings):
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("SNS_", "DJANGO_"))}
    # Without bytecode, every start would take as long as a user's first.
    for name in ("DATABASE_URL", "REDIS_URL", "PYTHONDONTWRITEBYTECODE"):
        inherited.pop(name, None)
    return inherited | {"LC_ALL": "C.UTF-8"} | settings


def sns(*arguments, env=None, check=True):
    command = [*SNS, *map(str, arguments)]
    done = subprocess.run(
        command, env=environment(**env or {}), capture_output=True, encoding="utf-8", timeout=120
    )
    assert done.returncode == 0 or not check, done.stderr
    return done


def scenario(name, steps=None):
    """A scenario file, cut off after so many steps."""
    content = json.loads((SCENARIOS / f"{name}.json").read_text(encoding="utf-8"))
    return content | {"steps": content["steps"][:steps]}


class Server:
    def __init__(self, data_dir, env=None, port=0):
        self.data_dir, self.env, self.port = Path(data_dir), env or {}, port
        self.data_dir.mkdir(parents=True, exist_ok=True)
        self.process = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *exception):
        self.stop()

    def start(self):
        """After a stop, it starts on the same port again."""
        options = ["--host", "127.0.0.1", "--port", str(self.port), "--data-dir", self.data_dir]
        with (self.data_dir / "errors.log").open("a") as errors:
            self.process = subprocess.Popen(
                [*SNS, "serve", "--no-browser", *options],
                env=environment(**self.env),
                stdout=subprocess.PIPE,
                stderr=errors,
                encoding="utf-8",
            )
        greeting = self.process.stdout.readline()
        address = re.search(r"127\.0\.0\.1:(\d+)", greeting)
        assert address, f"the server did not start: {greeting}{self.errors}"
        self.port = int(address[1])
        return self

    def stop(self, *, kill=False):
        if self.process:
            self.process.kill() if kill else self.process.terminate()
            self.process.communicate(timeout=30)
            self.process = None

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def errors(self):
        return (self.data_dir / "errors.log").read_text(encoding="utf-8")

    def demo(self, content=None, name="Scenario"):
        """Save a scenario, or the bundled demo, as a table. Returns its links."""
        files = []
        if content:
            files.append(self.data_dir / f"{name}.json")
            files[0].write_text(json.dumps(content), encoding="utf-8")
        return json.loads(sns("demo", *files, "--data-dir", self.data_dir, env=self.env).stdout)
