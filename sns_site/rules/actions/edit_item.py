"""Changing an item by hand (H1). The log names every change."""

import msgspec
from msgspec.structs import asdict

from ..gear import check_load
from ..model.events import GM_ONLY, event
from ..model.fighters import Skill
from ..model.items import Item, fitted
from ..model.limits import Id, Keyed
from ..play import Play
from ..stacks import change_item
from ..wording.event_kinds import EventKind, Field
from ..wording.refusals import Reason, Refused
from .base import Edit
from .changes import Setting, change_event, check_maximum, check_unchanged, differing

_ITEM_FIELDS: list[Field | Skill] = [field for field in Field if field in Item.__struct_fields__]


class SetItem(Edit, tag="set_item", frozen=True, kw_only=True):
    item: Id
    changes: dict[Field, Setting]
    was: Keyed[Id, Setting] = {}

    @property
    def is_for_the_gm(self) -> bool:
        return Field.EQUIPPED in self.changes

    def run(self, play: Play) -> None:
        before = play.state.item(self.who, self.item)
        fields: list[Field | Skill] = list(self.changes)
        if not (play.actor.gm or before.wear_known):
            raise Refused(Reason.WEAR_UNKNOWN, item=before.name)
        try:
            changes = {str(field): value for field, value in self.changes.items()}
            after = fitted(msgspec.convert(asdict(before) | changes, Item), play.house)
        except msgspec.ValidationError as error:
            raise Refused(Reason.BAD_VALUE, cause=str(error)) from None
        check_unchanged(before, fields, self.was)
        check_maximum(Field.WEAR, self.changes.get(Field.WEAR), Field.MAX_WEAR, after.wear_limit)
        check_maximum(Field.LOADED, self.changes.get(Field.LOADED), Field.MAGAZINE, after.magazine)
        if not (fields := differing(before, after, _ITEM_FIELDS)):
            raise Refused(Reason.NO_CHANGE)
        change_item(play, self.who, before, **asdict(after))
        if self.who in play.state.fighters:
            check_load(play.house, play.state.fighters[self.who])
        elif after.equipped:
            raise Refused(Reason.NOT_EQUIPPABLE, item=after.name)
        details = [change_event(before, after, field, None) for field in fields]
        keeper = play.keeper(self.who) if after.wear_known else GM_ONLY
        holder = play.holder(self.who)
        play.log(event(EventKind.ITEM_CHANGED, *details, keeper=keeper, who=holder, item=after))
