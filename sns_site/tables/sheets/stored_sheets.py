"""Editing a stored sheet, such as a library enemy, with the pages and commands of any fighter.

Its id, such as `enemy-12`, stands where a fighter's would. A request that names one sees a state
with that fighter alone, and a command for one is played there and saved to its row. None of it is
a step, so the log and undo know nothing of it.
"""

import re
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from enum import Enum
from functools import cache
from random import SystemRandom
from typing import TypeVar

import msgspec
from django.apps import apps
from django.db.models import Q, QuerySet
from django.utils.translation import gettext_noop as _
from msgspec.structs import replace

from sns_site.rules.actions.base import Command
from sns_site.rules.engine import Accepted, apply
from sns_site.rules.model.conditions import Condition
from sns_site.rules.model.dice import Dice
from sns_site.rules.model.fighters import Fighter, Turn
from sns_site.rules.model.items import Item, fitted
from sns_site.rules.model.limits import MAX_OWN_ITEMS, Id
from sns_site.rules.model.state import State
from sns_site.rules.wording.refusals import Reason, Refused

from ..models import StoredSheet

ID_PATTERN = "[a-z]+-[0-9]{1,18}"

Part = TypeVar("Part", Item, Condition)


class SheetReason(Enum):
    NOT_IN_PLAY = _("That can be done only with someone who is at the table.")
    SPENT = _("{name} has no health or no focus, and would be down from the start.")


@cache
def _models() -> dict[str, type[StoredSheet]]:
    return {m.__name__.lower(): m for m in apps.get_models() if issubclass(m, StoredSheet)}


def is_stored(who: object) -> bool:
    matches = isinstance(who, str) and re.fullmatch(ID_PATTERN, who)
    return bool(matches) and str(who).partition("-")[0] in _models()


def id_of(row: StoredSheet) -> Id:
    return f"{type(row).__name__.lower()}-{row.pk}"


def _rows(table_id: str, kind: str) -> QuerySet[StoredSheet]:
    # Each model has its own key to the table, which the abstract one lacks.
    return _models()[kind]._default_manager.filter(Q(table=table_id))


def all_of(table_id: str) -> Iterator[StoredSheet]:
    for kind in _models():
        yield from _rows(table_id, kind)


def row_of(table_id: str, who: Id) -> StoredSheet | None:
    kind, pk = who.split("-")
    return _rows(table_id, kind).filter(pk=pk).first()


def state_for(row: StoredSheet, table: State) -> State:
    """This sheet alone, under the table's rules."""
    sheet, who = row.sheet, id_of(row)
    items = (fitted(item, table.house) for item in sheet.items)
    fighter = replace(sheet, id=who, items=_with_ids(items), conditions=_with_ids(sheet.conditions))
    options = replace(table.options, field=False)
    return State(rules=table.rules, options=options, house=table.house, fighters={who: fighter})


def _with_ids(parts: Iterable[Part]) -> tuple[Part, ...]:
    """An id follows from the content, so an outdated page cannot change another item."""
    seen: Counter[int] = Counter()
    named = []
    for part in parts:
        checksum = zlib.crc32(msgspec.json.encode(part, order="deterministic"))
        seen[checksum] += 1
        named.append(replace(part, id=f"s{checksum:x}-{seen[checksum]}"))
    return tuple(named)


def edit(table_id: str, table: State, who: Id, command: Command) -> None:
    """Play a command of the GM's and save the result. The table must be locked."""
    if (row := row_of(table_id, who)) is None:
        raise Refused(Reason.NO_SUCH_FIGHTER)
    before = state_for(row, table)
    outcome = apply(before, command, Dice(SystemRandom()))
    if not isinstance(outcome, Accepted):
        raise outcome
    old, new = before.fighters[who], outcome.state.fighters.get(who)
    if new and new.spent and not old.spent:
        raise Refused(SheetReason.SPENT, name=new.name)
    # Whatever went anywhere else, such as to the stash, would be lost.
    rest = replace(outcome.state, fighters=before.fighters, serial=0, highest_numbers={})
    if new is None or rest != before or new.hidden or new.down or new.parked or new.at:
        raise Refused(SheetReason.NOT_IN_PLAY)
    if len(new.items) > max(MAX_OWN_ITEMS, len(old.items)):
        raise Refused(Reason.TOO_MANY_OWN_ITEMS, limit=MAX_OWN_ITEMS)
    row.sheet = out_of_play(new)
    row.save()


def out_of_play(fighter: Fighter) -> Fighter:
    """A sheet, less all that ties it to a table."""
    return replace(
        fighter,
        id="",
        items=tuple(replace(item, id="", appraised_by=()) for item in fighter.items),
        conditions=tuple(replace(condition, id="") for condition in fighter.conditions),
        hidden=False,
        down=False,
        parked=False,
        treated=False,
        at=None,
        out=None,
        arrival=None,
        turn=Turn(),
        habit=None,
    )
