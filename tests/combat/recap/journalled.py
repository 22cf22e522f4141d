import re

from django.db import transaction

from combat.recap.fights import account_of
from combat.recap.tally import Recap
from sns_site.rules.history import Advance
from sns_site.rules.visibility.viewer import GM
from sns_site.tables.journal.snapshot import current
from sns_site.tables.journal.writing import new_command_id, record
from tests.support.seats import Sitting
from tests.support.table import Table


class Journalled(Table):
    """A table that is played with chosen dice, and saves every step."""

    saved = None

    def __init__(self, *args, **options):
        super().__init__(*args, **options)
        self.saved = Sitting(self)

    def attempt(self, *args, **fields):
        outcome = super().attempt(*args, **fields)
        if self.saved and isinstance(outcome, Advance):
            with transaction.atomic():
                record(current(self.saved.pk), outcome, new_command_id())
        return outcome

    def tallies(self, viewer=GM, start=None):
        recap = Recap(account_of(self.saved.pk, viewer, start).steps)
        # A name may pass on from a fighter who has left. It then means the one who is here.
        return {each.name: each for each in sorted(recap.fighters, key=lambda t: t.left is None)}

    def pictures(self, name):
        """The recap on a player's page, without the frame that names the table."""
        page = self.saved.player(name).read("recap")
        return re.search(r'<div id="recap">.*</main>', page, re.DOTALL)[0]

    def download(self, markup, browser=None, **query):
        start = account_of(self.saved.pk, GM).start
        return (browser or self.saved.gm).read("export-log", start, markup, **query)
