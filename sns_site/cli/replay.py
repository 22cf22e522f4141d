import json
import sys
from argparse import Namespace
from random import Random

from sns_site.rules.actions.undo import Redo, Undo
from sns_site.rules.scenarios.facts import differences, step_facts
from sns_site.rules.scenarios.files import Played, play_through
from sns_site.rules.wording.refusals import Refused

from .files import read_scenario


def run(options: Namespace) -> int:
    scenario = read_scenario(options.file)
    steps = step_facts(scenario.state, play_through(scenario, Random(options.seed)))
    if not options.json:
        from .setup import start_translations

        start_translations()
    status = 0
    for number, (played, facts) in enumerate(steps, 1):
        if options.json:
            print(json.dumps(facts))
        else:
            _print_log(played)
        for difference in differences(played, facts):
            print(f"step {number}: {difference}", file=sys.stderr)
            status = 1
    return status


def _print_log(played: Played) -> None:
    from django.utils.translation import gettext as _

    from sns_site.tables.wording import reason, say, say_all

    if isinstance(played.outcome, Refused):
        print(f"{'✗':>4}  {reason(played.outcome)}")
        return
    if isinstance(played.command, Undo | Redo):
        print(f"{'':>4}  {_('Undo') if isinstance(played.command, Undo) else _('Redo')}")
    for event in played.outcome.events:
        print(f"{event.at or '':>4}  {say(event)}")
        if event.details:
            print(f"{'':>8}{say_all(event.details)}")
