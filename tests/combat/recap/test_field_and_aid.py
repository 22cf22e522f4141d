import pytest

from combat.recap.summary import field_and_aid
from sns_site.rules import commands as c
from sns_site.rules.model.conditions import ListedCondition
from sns_site.rules.model.fighters import Out
from sns_site.rules.model.items import Item
from tests.support.table import enemy, hero, sword

from .journalled import Journalled

pytestmark = pytest.mark.django_db

BLEEDING = ListedCondition(name="Bleeding", health=-2)


def told(table, *viewer):
    return {name: list(field_and_aid(tally)) for name, tally in table.tallies(*viewer).items()}


@pytest.fixture
def skirmish():
    """Anna moves and patches Boris up. Both he and the thug bleed, and the thug gives up."""
    party = hero("Anna", at=(0, 0), medicine=3), hero("Boris", at=(8, 0), health=5, max_health=10)
    tonic = Item(name="Tonic", heal=1)
    table = Journalled("rounds", *party, enemy("Thug", tonic, at=(20, 0))).start()
    table.do(c.NextRound()).do(c.Move, "Anna", to=(7, 0))
    table.do(c.Afflict(targets=(table.id("Boris"), table.id("Thug")), condition=BLEEDING))
    table.do(c.NextRound()).do(c.FirstAid, "Anna", target="Boris").do(c.Use, "Thug", item="Tonic")
    return table.do(c.Withdraw, "Thug", how=Out.SURRENDERED)


def test_moves_aid_conditions_and_leaving_are_added_up(skirmish):
    assert told(skirmish) == {
        "Anna": ["7 m covered", "healing given: 3"],
        "Boris": ["health regained: 3", "health lost to Bleeding: 2"],
        "Thug": [
            "healing given: 1",
            "health regained: 1",
            "health lost to Bleeding: 2",
            "surrendered",
        ],
    }
    assert "surrendered" not in told(skirmish.do(c.Return, "Thug"))["Thug"]


def test_players_get_no_numbers_of_a_closed_sheet_on_the_page_or_in_a_download(skirmish):
    vague = "healing given: ? · health regained: ? · health lost to Bleeding: ? · surrendered"
    assert vague in skirmish.pictures("Anna")
    for markup in ("markdown", "bbcode"):
        assert vague in skirmish.download(markup)
        assert "Anna · damage dealt: 0 · suffered: 0 · 7 m covered" in skirmish.download(markup)
    assert "healing given: 1" in skirmish.download("markdown", secrets="")


def test_a_secret_condition_is_not_named():
    table = Journalled("rounds", hero("Anna"), enemy("Thug")).start().do(c.NextRound())
    table.do(c.Afflict(targets=(table.id("Anna"),), condition=BLEEDING, secret=True))
    table.do(c.NextRound())
    assert told(table)["Anna"] == ["health lost to Bleeding: 2"]
    assert told(table, table.player("Anna"))["Anna"] == []


def test_a_sprint_that_is_cut_short_counts_as_far_as_it_got():
    table = Journalled("ticks", hero("Anna", at=(0, 0)), enemy("Thug", sword(), at=(0, 5)))
    table.start(Thug=5).do(c.Sprint, "Anna", to=(20, 0))
    assert told(table)["Anna"] == ["20 m covered"]
    table.do(c.Wait, "Thug", cost=3, to=(0, 7)).do(c.Set, "Anna", down=True)
    assert 0 < table["Anna"].at[0] < 20
    assert told(table) == {"Anna": [f"{table['Anna'].at[0]} m covered"], "Thug": ["2 m covered"]}


def test_who_is_cleared_away_after_the_fight_was_there_to_its_end():
    table = Journalled("ticks", hero("Anna"), enemy("Thug")).start().do(c.Wait, "Anna", cost=9)
    table.do(c.Wait, "Thug", cost=20)
    last = table.do(c.Withdraw, "Thug", how=Out.SURRENDERED).now
    assert table.do(c.WrapUp()).tallies()["Thug"].left == last > 1
