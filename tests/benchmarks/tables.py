"""Generated tables that fight for ever. Import this after Django is set up."""

import secrets
from random import Random

from django.db import transaction
from msgspec.structs import replace

from combat.samples import sample_fighter
from inventory.samples import sample_items
from sns_site.home.new_tables import scenario_table
from sns_site.rules import commands as c
from sns_site.rules.model.fighters import Answers, Side
from sns_site.rules.model.state import State
from sns_site.rules.presets import PRESETS
from sns_site.rules.scenarios.files import Scenario, ScenarioStep, lay_table
from sns_site.rules.tactics import ready_to_attack, usual_action
from sns_site.rules.visibility.view import view_of
from sns_site.rules.visibility.viewer import GM
from sns_site.tables.access.browsers import COOKIE, digest
from sns_site.tables.access.seating import seat_of, sit_down
from sns_site.tables.journal.snapshot import current
from sns_site.tables.journal.writing import new_command_id, take_step
from sns_site.tables.models import Checkpoint, Role

SIZES = {"small": 3, "usual": 12, "large": 120}
WEAPONS = ("knife", "blade", "heavy", "pistol", "rifle", "automatic")
MOST_PLAYERS = 5


class Campaign:
    """A fight with a GM, a table screen, and up to five players."""

    def __init__(self, rules, fighters, pack=8, chance=None, *, field=True):
        self.chance, self.preset = chance or Random(), PRESETS[rules]
        party = max(2, min(MOST_PLAYERS, fighters - 1))
        sheets = [self._fighter(n, n < party, pack if n < party else 0) for n in range(fighters)]
        start = ScenarioStep(c.Start(field=field), {}, None, gm=True)
        scenario = Scenario("", lay_table(State(rules=rules), sheets, []), [start])
        self.table = scenario_table("Campaign", scenario)
        self.party = [who for who, f in self.state.fighters.items() if f.side is Side.PARTY]

    def _fighter(self, number, is_hero, pack):
        chance, samples = self.chance, list(sample_items(self.preset).values())
        name = f"{'Hero' if is_hero else 'Foe'} {number}"
        gear = chance.choice(WEAPONS), "armour"
        sheet = sample_fighter(self.preset, name, 3, 9999, chance.randint(3, 11), *gear)
        lasting = [replace(item, max_wear=9999, ammo=None) for item in sheet.items]
        packed = [
            replace(chance.choice(samples), name=f"Thing {n}", wear=chance.choice((0, 0, 3)))
            for n in range(pack)
        ]
        side = Side.PARTY if is_hero else Side.ENEMIES
        return replace(sheet, side=side, answers=Answers.DEFEND, items=(*lasting, *packed))

    @property
    def state(self):
        """One query, since a crowd's client shares the machine with what it measures."""
        return Checkpoint.objects.filter(table=self.table).latest("version").unpack()

    @property
    def version(self):
        return current(self.table.pk).version

    def link(self, seat):
        return self._seat(seat).get_absolute_url()

    def _seat(self, seat):
        role, fighter = (seat, "") if seat in Role.values else (Role.PLAYER, seat)
        return seat_of(self.table.pk, role, fighter)

    def remotes(self, new_remote):
        """All seats, taken and showing their page."""
        remotes = {}
        for seat in (Role.GM, Role.SCREEN, *self.party):
            remote = remotes[seat] = new_remote()
            remote.cookies[COOKIE] = secrets.token_urlsafe(24)
            sit_down(self._seat(seat), digest(remote.cookies[COOKIE]))
            remote.home = self.table.get_absolute_url() + "screen/" * (seat == Role.SCREEN)
            remote.page = remote.request("GET", remote.home).text
        return remotes

    def next_action(self, state=None):
        """The seat whose turn it is, and its command."""
        state = state or self.state
        ready = ready_to_attack(self.preset.clock, state)
        if not ready:
            return Role.GM, c.NextRound()
        fighter = ready[0]
        target = self.chance.choice([f for f in state.standing if f.side is not fighter.side])
        command = usual_action(view_of(state, GM).play(), fighter, target, 10)
        return fighter.id if fighter.id in self.party else Role.GM, command

    @transaction.atomic
    def play_to(self, version):
        """Fill the journal without HTTP."""
        table = current(self.table.pk, lock=True)
        while table.version < version:
            command = self.next_action(table.state)[1]
            table = take_step(table, GM, command, new_command_id())
