"""`sns`, sending its notices to the receiver that the environment names, and nowhere else."""

import os
import re
import sys
from datetime import timedelta
from unittest.mock import patch

from sns_site.cli import main, serve
from tests.support import server

from .receivers import stand_in

GRACE_SECONDS = 2


class LocalServer(server.Server):
    def __init__(self, data_dir, receiver, env=None, port=0):
        told = {"RECEIVER": receiver.origin, "RECEIVER_CERTIFICATE": str(receiver.certificate)}
        super().__init__(data_dir, told | (env or {}), port)

    def start(self):
        with patch.object(server, "SNS", [sys.executable, "-m", __name__]):
            return super().start()


def years_pass(database):
    """Date back what the clerk has noted, through a connection to SQLite or PostgreSQL."""
    ((calls,),) = database.execute("SELECT CAST(calls AS text) FROM post_postaltable WHERE by_post")
    calls = re.sub(r'"\d{4}-\d\d-\d\dT', '"2001-01-01T', calls)
    then = "'2001-01-01 00:00:00'"
    database.execute(
        f"UPDATE post_postaltable SET calls = '{calls}', hours_set = {then}, deadline = {then}"
        " WHERE by_post"
    )


if __name__ == "__main__":
    open_database = serve.open_database

    def open_database_and_stand_in(*arguments, **options):
        open_database(*arguments, **options)
        stand_in(os.environ["RECEIVER"], os.environ["RECEIVER_CERTIFICATE"])
        patch("combat.post.notices.queue.GRACE", timedelta(seconds=GRACE_SECONDS)).start()

    serve.open_database = open_database_and_stand_in
    sys.exit(main(sys.argv[1:]))
