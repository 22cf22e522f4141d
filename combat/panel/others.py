"""The tabs for everything but an attack."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from msgspec.structs import replace

from inventory.labels import held_label
from sns_site.rules.commands import Sprint, Task
from sns_site.tables.words import signed, word

from .controls import Chip, Chips, Hidden, Sitting, Tab
from .draft import Draft

OWN_TASK = "own"
SPRINTS = (3, 5, 8, 10)
WAITS = (1, 2, 3, 5)


def reload_tab(sitting: Sitting, draft: Draft) -> Tab:
    weapons = {weapon.id: weapon for weapon in sitting.fighter.weapons if weapon.can_be_reloaded}
    emptiest = min(weapons.values(), key=lambda w: (not w.jammed, w.loaded - w.magazine))
    weapon = weapons.get(draft.weapon or "", emptiest)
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
    listed = {str(index): task for index, task in enumerate(tasks)}
    chips = [Chip(key, word(t.title), _price(t, in_ticks=in_ticks)) for key, t in listed.items()]
    chips.append(Chip(OWN_TASK, _("Something else")))
    chosen = draft.listed if draft.listed in (*listed, OWN_TASK) else chips[0].value
    tab = Tab(draft=draft, label="", main=[Chips("listed", _("Task"), tuple(chips), (chosen,))])

    if task := listed.get(chosen):
        tab.label = word(task.title)
        values = {
            "errand": task.errand,
            "name": task.name,
            "extra_ip": task.modifier,
            "actions": task.cost,
        }
        tab.draft = replace(draft, **values)
        tab.main.append(Hidden(tuple((k, str(v)) for k, v in values.items() if v is not None)))
    else:
        tab.label = _("Do it")
        tab.draft = replace(draft, errand=None)
        price = sitting.input("extra_ip", 0) if in_ticks else sitting.input("actions", 1)
        tab.main += [sitting.input("name", None), price]
    _add_walk(sitting, tab)
    return tab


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
