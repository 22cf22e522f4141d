"""Presets that only the tests have. `python -m tests.support.presets serve` serves them too."""

import sys
from contextlib import contextmanager

from sns_site.rules.actions.base import TimedAction
from sns_site.rules.actions.inputs import TypedInput
from sns_site.rules.actions.sprint import Sprint
from sns_site.rules.clocks.rounds import RoundClock
from sns_site.rules.clocks.ticks import TickClock
from sns_site.rules.commands import COMMANDS
from sns_site.rules.model.events import Term, event
from sns_site.rules.model.house_rules import HouseRules
from sns_site.rules.model.limits import Number
from sns_site.rules.presets import PRESETS
from sns_site.rules.protocols import Preset, Price
from sns_site.rules.resolutions.contest import Contest
from sns_site.rules.resolutions.pools import Pools
from sns_site.rules.wording.labels import Labelled


class Says(Labelled, stored_as="Meditate"):
    JOB = "job", "meditating"
    CALM = "calm", "Calm"
    CAPTION = "caption", "Meditate for {breaths} breaths"
    DONE = "done", "{who} finds calm: {amount} health"


class Meditate(TimedAction, tag="meditate", frozen=True, kw_only=True):
    """Rolls a d4 at its start, and heals that much at its end."""

    tab = "Meditate"
    rule = (
        "Meditating takes base + 1 IP a breath, where a defence takes {defence_ip}, and heals a d4."
    )
    job = Says.JOB

    breaths: Number = 2

    @classmethod
    def inputs(cls, play, fighter, chosen):
        yield TypedInput("breaths", "Breaths", usual=2, shortcuts=(2, 4))

    def caption(self, play):
        return event(Says.CAPTION, breaths=self.breaths)

    def price(self, play, fighter):
        return Price(extra_ip=Term(self.breaths, "breaths"), actions=self.breaths)

    def roll(self, play, fighter):
        return play.roll_die(Says.CALM, fighter, 4), ()

    def finish(self, play, fighter, work):
        play.change_fighter(self.who, health=min(fighter.health + work.rolled, fighter.max_health))
        play.log(event(Says.DONE, who=fighter, amount=work.rolled))


MONKS = Preset(
    "monks",
    "Monks",
    "Quick hands and no running.",
    TickClock(),
    Contest(),
    "steam",
    (*(command for command in COMMANDS if command is not Sprint), Meditate),
    HouseRules(base_ip=((0, 4),), defence_ip=1),
)
POOLED_ROUNDS = Preset(
    "pooled", "Pooled rounds", "The fourth pairing.", RoundClock(), Pools(), "steam", COMMANDS
)
ALL_PRESETS = PRESETS | {preset.name: preset for preset in (MONKS, POOLED_ROUNDS)}


@contextmanager
def all_presets():
    usual = dict(PRESETS)
    PRESETS.update(ALL_PRESETS)
    try:
        yield
    finally:
        PRESETS.clear()
        PRESETS.update(usual)


if __name__ == "__main__":
    from sns_site.cli import main

    with all_presets():
        sys.exit(main())
