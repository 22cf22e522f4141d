from concurrent.futures import ThreadPoolExecutor

import psycopg

from sns_site.rules.actions.fight import NextRound
from tests.browser.tables import enemy, hero
from tests.combat.post.games import USUAL
from tests.combat.post.local_server import years_pass

from .cluster import wait_until


def test_a_deadline_fires_once_with_two_workers(cluster):
    fighters = [hero("Anna"), enemy("Guard")]
    links = cluster.demo({"rules": "rounds", "fighters": fighters, "steps": [{"do": "start"}]})
    seats = [cluster.seat(links["gm"], worker) for worker in range(2)]
    gm, home = seats[0], seats[0].home
    gm.press(NextRound())

    def configure(**settings):
        assert gm.request("POST", home + "post/settings/", USUAL | settings).status == 200

    def post(seat):
        return seat.request("POST", home + "post/write/", {"prose": "Well?"}).status

    def log():
        return gm.request("GET", home + "post/").text

    configure(by_post="on", hours=24)
    wait_until(lambda: "Awaited: Anna" in log())
    with psycopg.connect(cluster.postgres.url) as database:
        database.execute("SELECT FROM tables_table FOR UPDATE")
        years_pass(database)
    # A post wakes its own worker's clerk.
    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(post, seats * 3)) == [200] * 6
    wait_until(lambda: "Round 2 begins" in log())
    for seat in seats:
        post(seat)
    assert "Round 3 begins" not in log()
    configure()
