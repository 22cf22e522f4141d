"""A character's numbers, and the choice of whose to look at."""

from sns_site.rules.actions.edit import reading
from sns_site.rules.model.fighters import Fighter, Side, Skill
from sns_site.rules.model.limits import Id
from sns_site.rules.protocols import Preset
from sns_site.rules.wording.event_kinds import Field
from sns_site.tables.live.fragments import Fragment
from sns_site.tables.live.scene import Scene
from sns_site.tables.sheets import used_fields
from sns_site.tables.wording import word

from .gear import subject_of


class People(Fragment, frozen=True):
    template = "inventory/people.html"

    table: str
    chosen: Id
    people: tuple[tuple[Id, str, Side], ...]


class Sheet(Fragment, frozen=True):
    template = "inventory/sheet.html"

    table: str
    who: Id
    name: str
    values: tuple[tuple[str, str], ...]
    editable: bool


def sheet_values(fighter: Fighter, preset: Preset) -> tuple[tuple[str, str], ...]:
    values = [(word(Field.HEALTH), f"{fighter.health}/{fighter.max_health}")]
    if fighter.max_focus:
        values.append((word(Field.FOCUS), f"{fighter.focus}/{fighter.max_focus}"))
    attributes = used_fields(preset, (Field.REFLEXES, Field.DIE, Field.WITS, Field.EXHAUSTION))
    settings: list[Field | Skill] = [*attributes, *preset.skills]
    return (*values, *((word(each), str(reading(fighter, each))) for each in settings))


def people(scene: Scene) -> People:
    view = scene.view
    shown = [f for f in view.state.fighters.values() if f.id in view.open_sheets]
    shown.sort(key=lambda f: (f.id not in view.viewer.fighters, f.side is not Side.PARTY))
    return People(scene.table, scene.subject, tuple((f.id, f.name, f.side) for f in shown))


def sheet(scene: Scene) -> Sheet | None:
    if (fighter := subject_of(scene)) is None:
        return None
    values = sheet_values(fighter, scene.view.preset)
    return Sheet(scene.table, fighter.id, fighter.name, values, scene.view.viewer.plays(fighter))
