"""Every chance that a player is shown equals the one that the whole truth gives."""

from fractions import Fraction

from hypothesis import given
from msgspec.structs import asdict, replace

from sns_site.rules import commands as c
from sns_site.rules.actions.answer import Choice
from sns_site.rules.odds.reckoner import Reckoner
from sns_site.rules.visibility.view import view_of
from sns_site.rules.visibility.viewer import GM
from tests.rules.test_properties import party_of
from tests.support.strategies import chances, examples, played_tables, some_command
from tests.support.table import Table, enemy, gun, hero, sword


def assert_true(shown, truth):
    if shown is not None:
        known = {name: figure for name, figure in asdict(shown).items() if figure is not None}
        assert known == {name: getattr(truth, name) for name in known}


def truth_for(table, command=None):
    """The GM's view, without secret conditions (E4) and without the hidden in a blast."""
    fighters = {
        who: replace(f, conditions=tuple(each for each in f.conditions if not each.secret))
        for who, f in table.state.fighters.items()
    }
    if command and command.spot:
        fighters = {who: replace(f, at=None) if f.hidden else f for who, f in fighters.items()}
    return Reckoner(view_of(replace(table.state, fighters=fighters), GM))


@examples(150)
@given(played_tables(), chances())
def test_a_players_figures_are_the_gms_or_absent(table, chance):
    player = party_of(table.state)
    for _ in range(6):
        command, _actor = some_command(chance, table.state, (c.Attack,))
        shown, truth = Reckoner(table.view(player)), truth_for(table, command)
        if command.who in player.fighters.intersection(table.view().able):
            assert_true(shown.attack(command), truth.attack(command))
        table.attempt(command)
        shown, truth = Reckoner(table.view(player)), truth_for(table)
        for who in player.fighters.intersection(table.view().waiting):
            for choice in Choice:
                answer = c.Answer(who=who, choice=choice)
                assert_true(shown.answer(answer), truth.answer(answer))


def test_against_a_closed_enemys_axe_a_busy_player_gets_no_chance_that_assumes_its_damage():
    anna = hero("Anna", gun(loaded=0), discipline=4, unarmed=2)
    table = Table("ticks", anna, enemy("Guard", sword(damage=3), melee=4)).start()
    table.do(c.Reload, "Anna").attack("Guard", "Anna", [1], weapon="Sword")
    reckoner = Reckoner(table.view(table.player("Anna")))
    take, defend = (
        reckoner.answer(c.Answer(who=table.id("Anna"), choice=choice))
        for choice in (Choice.TAKE, Choice.DEFEND)
    )
    assert (take.hit, take.keeps, take.effect) == (1, None, None)
    assert defend.hit == Fraction(4, 9)
