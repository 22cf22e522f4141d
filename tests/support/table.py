"""Building tables and playing commands in a few words."""

from random import Random

from sns_site.rules import commands as c
from sns_site.rules.actions.answer import Choice
from sns_site.rules.history import Advance, History, advance
from sns_site.rules.model.dice import NO_REAL_DICE, Dice, RealDice
from sns_site.rules.model.fighters import Fighter, Side, Skills
from sns_site.rules.model.items import Item, Kind, Mode, Speed
from sns_site.rules.model.state import STASH, Options, State
from sns_site.rules.presets import PRESETS
from sns_site.rules.visibility.view import events_for, view_of
from sns_site.rules.visibility.viewer import GM, Viewer
from sns_site.rules.wording.refusals import Refused

SKILLS = frozenset(Skills.__struct_fields__)


def hero(name, *items, **sheet):
    """Skills are given beside the other values of the sheet."""
    skills = Skills(**{key: sheet.pop(key) for key in SKILLS & sheet.keys()})
    return Fighter(name=name, items=items, skills=skills, **sheet)


def enemy(name, *items, **sheet):
    return hero(name, *items, side=Side.ENEMIES, **sheet)


def sword(**values):
    return Item(**{"name": "Sword", "kind": Kind.MELEE, "equipped": True} | values)


def gun(**values):
    usual = {"name": "Gun", "kind": Kind.RANGED, "speed": Speed.PISTOL, "magazine": 6}
    return Item(**usual | {"equipped": True, "modes": frozenset(Mode)} | values)


def armour(protection, **values):
    usual = {"name": "Vest", "kind": Kind.ARMOUR, "equipped": True}
    return Item(**usual | values, protection=protection)


def by_hand(table, *names, gm=False):
    """Real dice for these players, who are the only ones seated, and perhaps for the GM."""
    players = frozenset(map(table.id, names))
    return RealDice(gm=gm, players=players, seated=players)


class Table:
    """A table with its undo history. Dice that are not given fall the same way on every run."""

    def __init__(self, rules, *fighters, stash=(), house=None, **options):
        house = house or PRESETS[rules].house
        self.state = State(rules=rules, options=Options(**options), house=house)
        self.events = ()
        self.real_dice = NO_REAL_DICE
        self._forget()
        for fighter in fighters:
            self.do(c.Join(fighter))
        for item in stash:
            self.do(c.AddItem(who=STASH, item=item))
        self._forget()

    def _forget(self):
        self.history, self._states = History(), {0: self.state}

    def __getitem__(self, name):
        (fighter,) = (f for f in self.state.fighters.values() if f.name == name)
        return fighter

    def id(self, name):
        return STASH if name == STASH else self[name].id

    def items(self, holder, name):
        return [item for item in self.state.items_of(self.id(holder)) if item.name == name]

    def item(self, holder, name):
        return self.items(holder, name)[0]

    def player(self, *names):
        return Viewer(fighters=frozenset(map(self.id, names)))

    def view(self, viewer=GM):
        return view_of(self.state, viewer)

    def log(self, viewer=GM):
        return events_for(self.events, viewer)

    @property
    def now(self):
        return self.state.running.now

    @property
    def names(self):
        return [fighter.name for fighter in self.state.fighters.values()]

    @property
    def due(self):
        return [self.state.fighters[who].name for who in self.view().due]

    @property
    def waiting(self):
        return [self.state.fighters[who].name for who in self.view().waiting]

    def command(self, kind, who, **fields):
        """A command whose fighters and items are given by name."""
        holder = fields.get("owner", STASH if kind is c.Take else who)
        for key, value in fields.items():
            if key in ("weapon", "item") and isinstance(value, str):
                fields[key] = self.item(holder, value).id
            elif key in ("owner", "to", "target") and isinstance(value, str):
                fields[key] = self.id(value)
            elif key == "targets":
                fields[key] = tuple(map(self.id, value))
        return kind(who=self.id(who), **fields)

    def attempt(self, command, who=None, *, by=GM, rolls=None, **fields):
        """Play a command, or a kind of command for `who`, and return the outcome."""
        if who is not None:
            command = self.command(command, who, **fields)
        dice = Dice(Random(self.history.version), rolls, self.real_dice)
        outcome = advance(self.history, self.state, command, dice, by, self._states.__getitem__)
        if isinstance(outcome, Advance):
            self.history, self.state, self.events = outcome.history, outcome.state, outcome.events
            self._states[self.history.version] = self.state
            self._states = {version: self._states[version] for version in self.history.needed}
        return outcome

    def do(self, *args, **fields):
        outcome = self.attempt(*args, **fields)
        assert isinstance(outcome, Advance), outcome
        return self

    def refusal(self, *args, **fields):
        outcome = self.attempt(*args, **fields)
        assert isinstance(outcome, Refused), "the command was accepted"
        return outcome.reason

    def start(self, **faces):
        """Start a fight. A start die that is not named shows 1."""
        rolls = {name: [faces.get(name, 1)] for name in self.names}
        return self.do(c.Start(), rolls=rolls)

    def attack(self, who, target, dice, defence=(), wear=(), **fields):
        rolls = {"attack": dice, "defence": defence, "wear": wear}
        return self.do(c.Attack, who, targets=[target], rolls=rolls, **fields)

    def answer(self, who, choice, **rolls):
        return self.do(c.Answer, who, choice=Choice(choice), rolls=rolls)
