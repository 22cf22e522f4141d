"""Reading the files that commands are given."""

from pathlib import Path

from sns_site.rules.scenarios.files import MalformedScenario, Scenario, parse
from sns_site.text import NotText, decode

from . import CommandFailed

MAX_SCENARIO_BYTES = 5_000_000


def read(path: Path, limit: int | None = None) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(limit and limit + 1)
    except OSError as error:
        raise CommandFailed(f"cannot read {path}: {error.strerror}") from None
    if limit and len(content) > limit:
        raise CommandFailed(f"{path} is larger than {limit // 1_000_000} MB")
    return content


def read_scenario(path: Path) -> Scenario:
    try:
        return parse(decode(read(path, MAX_SCENARIO_BYTES)))
    except (MalformedScenario, NotText) as error:
        raise CommandFailed(f"{path} is not a scenario: {error}") from None
