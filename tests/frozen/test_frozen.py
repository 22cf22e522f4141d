import gzip
import json
import re

import pytest

from sns_site.rules.commands import RollDice, Undo
from sns_site.tables.journal.storage import FORMAT
from tests.support.remote import Remote
from tests.support.server import Server, sns

from .freeze import HERE


@pytest.mark.parametrize("written_in", range(1, FORMAT + 1))
def test_what_any_format_saved_opens_renders_takes_a_command_and_undoes(tmp_path, written_in):
    frozen = (HERE / f"format-{written_in}.sqlite3.gz").read_bytes()
    (tmp_path / "tables.sqlite3").write_bytes(gzip.decompress(frozen))
    links = re.findall(r"GM +\S+(/s/\S+)", sns("tables", "--data-dir", tmp_path).stdout)
    saved = len(links)
    for export in HERE.glob(f"format-{written_in}-*.json"):
        links.append(json.loads(sns("import", export, "--data-dir", tmp_path).stdout)["gm"])
    assert len(links) == 2 * saved > 0
    with Server(tmp_path) as server:
        for number, link in enumerate(links):
            gm = Remote(server.port, link)
            assert "Blüte 🩸" in gm.page
            for page in ("gear/", "log/all/", "prepare/", "catalogue/", "screen/"):
                assert gm.request("GET", gm.home + page).status == 200
            # The new roll, the awaited die, and in the database also a step from before.
            commands = [RollDice(), Undo(), Undo(), *[Undo()] * (number < saved)]
            assert {gm.press(command).status for command in commands} == {200}
    assert server.errors == ""
