"""A very long table arrives, is exported and is deleted, while another table plays."""

import json
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import cycle

from sns_site.rules.actions.free_roll import RollDice
from tests.frozen.freeze import HERE
from tests.support.remote import Remote

from .rig import ms, running_server, seconds

STEPS = 100_000


def long_export():
    export = json.loads((HERE / "format-1-ticks.json").read_text())
    log = [row | {"version": n} for n, row in zip(range(1, STEPS + 1), cycle(export["log"]))]
    return json.dumps(export | {"version": STEPS, "log": log}, separators=(",", ":")).encode()


def upload(gm, content):
    """Returns the new table's path."""
    head = b'--cut\r\nContent-Disposition: form-data; name="file"; filename="table.json"\r\n\r\n'
    headers = gm.headers | {
        "Content-Type": "multipart/form-data; boundary=cut",
        "X-CSRFToken": gm.cookies["csrftoken"],
    }
    with closing(gm.connection()) as connection:
        connection.timeout = 300
        connection.request("POST", "/import/", head + content + b"\r\n--cut--\r\n", headers)
        return connection.getresponse().headers["Location"]


def run():
    rows, content = [], long_export()
    with running_server() as server, ThreadPoolExecutor(1) as pool:
        gm = Remote(server.port, server.demo()["gm"])

        def beside_taps(label, job, *arguments):
            start, running, taps = time.perf_counter(), pool.submit(job, *arguments), []
            while not running.done():
                taps.append(seconds(lambda: gm.act(RollDice())))
                time.sleep(0.05)
            figure = f"a tap takes {ms(statistics.median(taps))}, at most {ms(max(taps))}"
            rows.append((label, f"{time.perf_counter() - start:.1f} s; {figure}"))
            return running.result()

        beside_taps("nothing else", time.sleep, 3)
        path = beside_taps(f"import, {STEPS:,} steps", upload, gm, content)
        assert beside_taps("export", gm.request, "GET", f"{path}export/").status == 200
        confirmation = {"confirm": path.split("/")[2]}
        assert (
            beside_taps("delete", gm.request, "POST", f"{path}delete/", confirmation).status < 400
        )
    return rows
