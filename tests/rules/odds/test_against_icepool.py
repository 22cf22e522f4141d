import pytest

from sns_site.rules.model.fighters import Aim
from sns_site.rules.model.house_rules import HouseRules
from sns_site.rules.odds.reckoner import Reckoner
from sns_site.rules.resolutions.shots import mode_rules

from .oracle import contest_effect, contest_question, pool_effect, pool_question

ATTACKS = [
    (m, aim)
    for m, rule in mode_rules(HouseRules()).items()
    for aim in (None, *Aim)
    if rule.aims or not aim
]


@pytest.mark.parametrize("attack", range(21))
def test_all_pools_up_to_twenty_against_twenty(attack):
    for defence in range(21):
        view, command = pool_question(attack, defence)
        assert Reckoner(view).attack(command).effect == pool_effect(attack, defence)


@pytest.mark.parametrize("sides", [1, 6, 20])
@pytest.mark.parametrize(("mode", "aim"), ATTACKS)
def test_every_mode(mode, aim, sides):
    view, command = contest_question(sides, mode, aim)
    assert Reckoner(view).attack(command).effect == contest_effect(sides, mode, aim)
