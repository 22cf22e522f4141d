"""The tabs for everything but an attack."""

import zlib

from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from msgspec.structs import replace

from inventory.labels import held_label
from sns_site.rules.commands import Sprint, Task
from sns_site.rules.deeds import most_in_need
from sns_site.rules.wording.refusals import Reason
from sns_site.tables.wording import signed, word

from .controls import Chip, Chips, Hidden, Sitting, Tab
from .draft import OWN_TASK, Draft

SPRINTS = (3, 5, 8, 10)
WAITS = (1, 2, 3, 5)


def reload_tab(sitting: Sitting, draft: Draft) -> Tab:
    weapons = {weapon.id: weapon for weapon in sitting.fighter.weapons if weapon.can_be_reloaded}
    weapon = weapons.get(draft.weapon or "")
    weapon = weapon or most_in_need(sitting.view.state, sitting.fighter, weapons.values())
    assert weapon is not None
    chips = tuple(Chip(each.id, held_label(each)) for each in weapons.values())
    tab = Tab(
        draft=replace(draft, weapon=weapon.id),
        label=_("Reload {item}").format(item=weapon.name),
        main=[Chips("weapon", _("Weapon"), chips, (weapon.id,))],
    )
    _add_walk(sitting, tab)
    return tab


def sprint_tab(sitting: Sitting, draft: Draft) -> Tab:
    metres = draft.metres if "metres" in sitting.typed else SPRINTS[1]
    shortcuts = [(_("{metres} m").format(metres=n), n, n == metres) for n in SPRINTS]
    return Tab(
        draft=replace(draft, metres=metres),
        label=_("Sprint {metres} m").format(metres=metres or 0),
        main=[sitting.input("metres", metres, *shortcuts)],
        more=[sitting.input("modifier", None)],
        summary=_("Modifier"),
    )


def wait_tab(sitting: Sitting, draft: Draft) -> Tab:
    cost = draft.wait if "wait" in sitting.typed else WAITS[0]
    return Tab(
        draft=replace(draft, wait=cost),
        label=_("Wait {cost} IP").format(cost=cost or 0),
        main=[sitting.input("wait", cost, *((str(n), n, n == cost) for n in WAITS))],
    )


def task_tab(sitting: Sitting, draft: Draft) -> Tab:
    clock = sitting.view.preset.clock
    in_ticks = Sprint in clock.handlers
    tasks = clock.listed_tasks(sitting.view.state, draft.who)
    listed = {_key(task): task for task in tasks}
    chips = [Chip(key, word(t.title), _price(t, in_ticks=in_ticks)) for key, t in listed.items()]
    chips.append(Chip(OWN_TASK, _("Something else")))
    # A chosen task that has left the list stays chosen, so that no other is done unasked.
    chosen = draft.listed or chips[0].value
    tab = Tab(draft=draft, label="", main=[Chips("listed", _("Task"), tuple(chips), (chosen,))])

    if task := listed.get(chosen):
        tab.label = word(task.title)
        values = {
            "errand": task.errand,
            "name": task.name,
            "extra_ip": task.modifier,
            "actions": task.cost,
        }
        tab.draft = replace(draft, listed=chosen, **values)
        tab.main.append(Hidden(tuple((k, str(v)) for k, v in values.items() if v is not None)))
    elif chosen != OWN_TASK:
        tab.label, tab.problem = _("Do it"), _(Reason.UNLISTED.value)
        tab.main.insert(0, Hidden((("listed", chosen),)))
    else:
        tab.label = _("Do it")
        tab.draft = replace(draft, errand=None)
        price = sitting.input("extra_ip", 0) if in_ticks else sitting.input("actions", 1)
        tab.main += [sitting.input("name", None), price]
    _add_walk(sitting, tab)
    return tab


def _key(task: Task) -> str:
    """Names a listed task by what it is, since its place in the list may change."""
    return f"{zlib.crc32(repr((task.title, task.modifier, task.cost)).encode()):x}"


def _price(task: Task, *, in_ticks: bool) -> str:
    if in_ticks:
        return _("{amount} IP").format(amount=signed(task.modifier))
    if not task.cost:
        return _("Free")
    return ngettext("{count} action", "{count} actions", task.cost).format(count=task.cost)


def _add_walk(sitting: Sitting, tab: Tab) -> None:
    if Sprint in sitting.view.preset.clock.handlers:
        tab.more.append(sitting.input("walk", None))
        tab.summary = _("Walk meanwhile")
