"""Other browsers, systems and networks. These tests need `.ci/tools`, and are skipped without."""

import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session", autouse=True)
def tools():
    if folder := os.environ.get("SNS_TEST_TOOLS"):
        return Path(folder)
    give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
    return give_up("other platforms are not installed: see docs/platforms.md")


@pytest.fixture(scope="session")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run(["uv", "build", "--quiet", "--wheel", "--out-dir", folder], cwd=ROOT, check=True)
    return next(folder.glob("*.whl"))
