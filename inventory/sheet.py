"""A character's numbers, and the choice of whose to look at."""

from sns_site.rules.actions.changes import reading
from sns_site.rules.checks import skills_of
from sns_site.rules.model.fighters import Fighter, Side
from sns_site.rules.model.limits import Id
from sns_site.rules.protocols import Preset
from sns_site.rules.visibility.view import View
from sns_site.rules.wording.event_kinds import Field
from sns_site.tables.live.fragments import Fragment
from sns_site.tables.live.scene import Scene
from sns_site.tables.live.tokens import Token, token_of
from sns_site.tables.sheets.in_use import used_fields
from sns_site.tables.wording import word

from .labels import in_currency


class People(Fragment, frozen=True):
    template = "inventory/people.html"

    table: str
    # The name of the page that each link leads to.
    page: str
    chosen: Id
    people: tuple[tuple[Id, str, Token], ...]


def attribute_values(fighter: Fighter, preset: Preset) -> tuple[tuple[str, str], ...]:
    values = [(word(Field.HEALTH), f"{fighter.health}/{fighter.max_health}")]
    if fighter.max_focus:
        values.append((word(Field.FOCUS), f"{fighter.focus}/{fighter.max_focus}"))
    attributes = used_fields(preset, (Field.REFLEXES, Field.DIE, Field.WITS, Field.EXHAUSTION))
    return (*values, *((word(each), str(reading(fighter, each))) for each in attributes))


def sheet_values(fighter: Fighter, view: View) -> tuple[tuple[str, str], ...]:
    skills = skills_of(view.preset, view.state).values()
    return (
        *attribute_values(fighter, view.preset),
        *((word(skill.name), str(skill.level(fighter))) for skill in skills),
        (word(Field.MONEY), in_currency(view.state, fighter.money)),
        *((each.name, str(fighter.own(each.key))) for each in view.state.options.counters),
    )


def people(scene: Scene, page: str = "gear") -> People:
    view = scene.view
    shown = [f for f in view.state.fighters.values() if f.id in view.open_sheets]
    shown.sort(key=lambda f: (f.id not in view.viewer.fighters, f.side is not Side.PARTY))
    listed = tuple((f.id, f.name, token_of(scene.table, f)) for f in shown)
    return People(scene.table, page, scene.subject, listed)
