"""The live parts of the Sheet page."""

from django.utils.translation import gettext as _
from msgspec import Struct

from inventory.gear import subject_of
from inventory.sheet import People, attribute_values, people
from sns_site.rules.actions.check import Check
from sns_site.rules.checks import Checked, skills_of
from sns_site.rules.model.fighters import Fighter
from sns_site.rules.model.house_rules import HouseRules
from sns_site.rules.model.limits import Id
from sns_site.tables.addresses import url
from sns_site.tables.condition_labels import condition_in_full
from sns_site.tables.live.fragments import Button, Fragment, encoded
from sns_site.tables.live.offers import edit_obstacle, obstacle_to
from sns_site.tables.live.scene import Scene
from sns_site.tables.live.tokens import Token, token_of
from sns_site.tables.wording import signed, word


class Profile(Fragment, frozen=True, kw_only=True):
    template = "combat/sheet/profile.html"

    name: str
    token: Token
    token_dialog: str
    values: tuple[tuple[str, str], ...]
    conditions: tuple[str, ...]
    buttons: tuple[Button, ...]


class FirstSteps(Fragment, frozen=True):
    template = "combat/sheet/first_steps.html"

    buttons: tuple[Button, ...]


class Tiles(Fragment, frozen=True, kw_only=True):
    """A card of values that can be tapped."""

    template = "combat/sheet/tiles.html"
    title: str
    tiles: tuple[Button, ...]
    remark: str
    buttons: tuple[Button, ...]


class NoteCard(Struct, frozen=True):
    title: str
    key: Id
    source: str
    # Empty if this viewer may only read it.
    editor: str
    secret: bool = False


class Notes(Fragment, frozen=True):
    template = "combat/sheet/notes.html"
    cards: tuple[NoteCard, ...]


def dice_of(house: HouseRules, fighter: Fighter, skill: Checked, modifier: int = 0) -> str:
    level = skill.level(fighter) + modifier
    if skill.is_pool:
        pool = max(0, min(level, house.max_pool))
        return _("{count}d{sides}").format(count=pool, sides=house.pool_die)
    die = _("d{sides}").format(sides=fighter.die)
    return f"{die} {signed(level)}" if level else die


def sheet_people(scene: Scene) -> People:
    return people(scene, "sheet")


def first_steps(scene: Scene) -> FirstSteps | None:
    """For a player who has started from the blank sheet, until the character owns something."""
    fighter = subject_of(scene)
    if not fighter or fighter.items or fighter.id not in scene.viewer.fighters:
        return None
    if edit_obstacle(scene.view):
        return None
    edit = Button(label=_("Set values"), dialog=url("fighter", scene.table, fighter.id))
    return FirstSteps(
        (edit, Button(label=_("Get gear"), link=url("gear", scene.table, fighter.id)))
    )


def profile(scene: Scene) -> Profile | None:
    if (fighter := subject_of(scene)) is None:
        return None
    view, at = scene.view, (scene.table, fighter.id)
    buttons = [Button(label=_("Sheet to print"), link=url("printable", *at))]
    if view.viewer.plays(fighter):
        buttons.insert(0, Button(label=_("Edit"), dialog=url("fighter", *at)))
    return Profile(
        name=fighter.name,
        token=token_of(scene.table, fighter),
        token_dialog=url("token", *at) if view.viewer.plays(fighter) else "",
        values=attribute_values(fighter, view.preset),
        conditions=tuple(condition_in_full(each, view) for each in fighter.conditions),
        buttons=tuple(buttons),
    )


def skills(scene: Scene) -> Tiles | None:
    if (fighter := subject_of(scene)) is None:
        return None
    view, table = scene.view, scene.table
    listed = skills_of(view.preset, view.state)
    plays = view.viewer.plays(fighter)
    obstacle = obstacle_to(view, Check(who=fighter.id, skill=next(iter(listed)))) if plays else ""
    rolls = plays and not obstacle
    tiles = (
        Button(
            label=word(skill.name),
            hint=dice_of(view.state.house, fighter, skill),
            command=encoded(Check(who=fighter.id, skill=key)) if rolls else "",
        )
        for key, skill in listed.items()
    )
    buttons = []
    if rolls:
        label = _("Opposed or modified check")
        buttons.append(Button(label=label, dialog=url("check", table, fighter.id)))
    if view.viewer.gm:
        buttons.append(Button(label=_("+ Skill"), dialog=url("own-skills", table), style="quiet"))
    remark = _("Tap a skill to roll it.") if rolls else obstacle
    return Tiles(title=_("Skills"), tiles=tuple(tiles), remark=remark, buttons=tuple(buttons))


def counters(scene: Scene) -> Tiles | None:
    view, listed = scene.view, scene.view.state.options.counters
    if (fighter := subject_of(scene)) is None or not (listed or view.viewer.gm):
        return None
    plays = view.viewer.plays(fighter)
    obstacle = edit_obstacle(view) if plays else ""
    editable = plays and not obstacle
    tiles = (
        Button(
            label=counter.name,
            hint=str(fighter.own(counter.key)),
            dialog=url("correct", scene.table, fighter.id, counter.key) if editable else "",
        )
        for counter in listed
    )
    add = Button(label=_("+ Counter"), dialog=url("counters", scene.table), style="quiet")
    return Tiles(
        title=_("Counters"),
        tiles=tuple(tiles),
        remark=obstacle
        if listed
        else _("Experience, luck, reputation: whatever your table counts."),
        buttons=(add,) if view.viewer.gm else (),
    )


def notes(scene: Scene) -> Notes:
    view, table, cards = scene.view, scene.table, []
    if fighter := subject_of(scene):
        at = table, fighter.id
        editor = url("edit-note", *at) if view.viewer.plays(fighter) else ""
        if fighter.note or (editor and fighter.keeper is None):
            cards.append(NoteCard(_("Notes"), fighter.note, url("note", *at), editor))
        if view.viewer.gm:
            title = _("GM's notes on {name}").format(name=fighter.name)
            cards.append(_secret_card(title, fighter.gm_note, *at))
    if view.viewer.gm:
        cards.append(_secret_card(_("GM's notes on the table"), view.state.gm_note, table))
    return Notes(tuple(cards))


def _secret_card(title: str, key: Id, *at: str) -> NoteCard:
    return NoteCard(title, key, url("gm-note", *at), url("edit-gm-note", *at), secret=True)
