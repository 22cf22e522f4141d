"""What a repair or a salvage needs, and what comes of it (W6, W7)."""

from collections.abc import Iterable

from msgspec import Struct

from .gear import check_usable
from .model.events import Event, event
from .model.fighters import Fighter, Skill
from .model.house_rules import HouseRules
from .model.items import Item, Kind, Material, RepairClass, material_key, material_name
from .model.limits import Id
from .model.state import STASH, State
from .play import Play
from .wording.event_kinds import EventKind
from .wording.refusals import Reason, Refused


class Craft(Struct, frozen=True):
    """What a repair class asks for. Without a `part` it takes the item's own material."""

    skill: Skill
    level: int
    tool: int
    part: Material | None = None


_SKILL_AND_PART = {
    RepairClass.SIMPLE_WEAPON: (Skill.CRAFT, Material.SCRAP),
    RepairClass.CLOTHING: (Skill.CRAFT, None),
    RepairClass.ARMOUR: (Skill.CRAFT, None),
    RepairClass.COMPLEX_WEAPON: (Skill.TECH, Material.PARTS_A),
    RepairClass.HIGHTECH_ARMOUR: (Skill.TECH, None),
    RepairClass.HIGHTECH_WEAPON: (Skill.TECH, Material.PARTS_B),
}


def craft_of(house: HouseRules, kind: RepairClass) -> Craft:
    skill, part = _SKILL_AND_PART[kind]
    return Craft(skill, getattr(house.repair_skill, kind), getattr(house.repair_tool, kind), part)


def check_may_handle(play: Play, holder: Id) -> None:
    """A player may mend or appraise what lies in the stash or on a sheet that they can see."""
    if holder != STASH and not play.actor.knows(play.fighter(holder).keeper):
        raise Refused(Reason.NOT_YOURS)


def find_tool(items: Iterable[Item], level: int) -> Item | None:
    tools = (item for item in items if item.kind is Kind.TOOL and not item.destroyed)
    return next((tool for tool in tools if tool.level >= level), None)


def parts_of(items: Iterable[Item], material: str) -> list[Item]:
    key = material_key(material)
    return [item for item in items if item.kind is Kind.PART and material_key(item.material) == key]


class Bench(Struct, frozen=True):
    """One fighter's repair or salvage of one item."""

    state: State
    worker: Fighter
    item: Item
    craft: Craft

    @classmethod
    def for_repair(cls, state: State, worker: Fighter, item: Item) -> "Bench":
        _check_known(item)
        if not item.wear:
            raise Refused(Reason.NOT_WORN, item=item.name)
        if item.repair is None:
            raise Refused(Reason.NO_REPAIR_CLASS, item=item.name)
        return cls(state, worker, item, craft_of(state.house, item.repair))

    @classmethod
    def for_salvage(cls, state: State, worker: Fighter, item: Item) -> "Bench":
        state.check_no_fight()
        _check_known(item)
        if item.kind is Kind.PART:
            raise Refused(Reason.ALREADY_A_PART, item=item.name)
        if item.repair is None and item.can_be_equipped and item.kind is not Kind.KNUCKLES:
            raise Refused(Reason.NO_REPAIR_CLASS, item=item.name)
        return cls(state, worker, item, craft_of(state.house, item.repair or RepairClass.ARMOUR))

    @property
    def material(self) -> str:
        return str(self.craft.part or self.item.material)

    @property
    def lacks_skill(self) -> bool:
        return self.worker.skills[self.craft.skill] < self.craft.level

    @property
    def lacks_tool(self) -> bool:
        needed = self.craft.tool
        return needed > 0 and find_tool(self.worker.items + self.state.stash, needed) is None

    @property
    def parts(self) -> list[tuple[Id, Item, int]]:
        """The holder, stack and count of the parts that a repair would use. Empty if too few."""
        found, missing = [], self.state.house.repair_parts
        for holder in (self.worker.id, STASH):
            for stack in parts_of(self.state.items_of(holder), self.material):
                found.append((holder, stack, min(missing, stack.count)))
                missing -= stack.count
                if missing <= 0:
                    return found
        return []

    @property
    def wear_after(self) -> int:
        return max(0, self.item.wear - self.worker.skills[self.craft.skill])

    @property
    def most_yield(self) -> int:
        limit = self.item.wear_limit
        return limit - self.item.wear if limit else self.state.house.salvage_die

    def repair_effect(self, keeper: Id | None = None) -> Event:
        part = material_name(self.material)
        return event(
            EventKind.REPAIR_EFFECT,
            keeper=keeper,
            old=self.item.wear,
            new=self.wear_after,
            count=self.state.house.repair_parts,
            part=part,
        )

    def expected_yield(self) -> Event:
        return event(EventKind.YIELD, most=self.most_yield, part=material_name(self.material))

    def check_able(self) -> None:
        who, craft = self.worker.name, self.craft
        if self.lacks_skill:
            raise Refused(Reason.LACKS_SKILL, who=who, skill=craft.skill.word, level=craft.level)
        if self.lacks_tool:
            raise Refused(Reason.LACKS_TOOL, who=who, level=craft.tool)

    def check_repair(self) -> list[tuple[Id, Item, int]]:
        """Returns the parts that it takes."""
        self.check_able()
        if not (parts := self.parts):
            name, count = material_name(self.material), self.state.house.repair_parts
            raise Refused(Reason.LACKS_PART, who=self.worker.name, count=count, part=name)
        return parts


def _check_known(item: Item) -> None:
    if not item.wear_known:
        raise Refused(Reason.WEAR_UNKNOWN, item=item.name)
    check_usable(item)
