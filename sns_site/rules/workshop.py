"""Repair, salvage and appraisal (W6 to W8)."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from .commands import Appraise, RevealWear, Salvage
from .gear import check_usable, empty_magazine
from .model.dice import D6, Purpose
from .model.events import Event, Term, add_up, event
from .model.fighters import Fighter, Skill, Work
from .model.items import Item, Kind, Material, RepairClass, material_key, material_name
from .model.limits import MAX_NUMBER, Id
from .model.state import STASH, State
from .play import Play
from .stacks import change_item, put_in, single_out, take_out
from .wording.event_kinds import EventKind, Part
from .wording.refusals import Reason, Refused


class Craft(Struct, frozen=True):
    """What a repair class asks for. Without a `part` it takes the item's own material."""

    skill: Skill
    level: int
    tool: int
    part: Material | None = None


CRAFTS = {
    RepairClass.SIMPLE_WEAPON: Craft(Skill.CRAFT, 1, tool=1, part=Material.SCRAP),
    RepairClass.CLOTHING: Craft(Skill.CRAFT, 1, tool=1),
    RepairClass.ARMOUR: Craft(Skill.CRAFT, 2, tool=2),
    RepairClass.COMPLEX_WEAPON: Craft(Skill.TECH, 2, tool=2, part=Material.PARTS_A),
    RepairClass.HIGHTECH_ARMOUR: Craft(Skill.TECH, 3, tool=3),
    RepairClass.HIGHTECH_WEAPON: Craft(Skill.TECH, 3, tool=3, part=Material.PARTS_B),
}
REPAIR_IP = 5
REPAIR_ACTIONS = 2
APPRAISAL_THRESHOLD = 4


def find_tool(items: Iterable[Item], level: int) -> Item | None:
    tools = (item for item in items if item.kind is Kind.TOOL and not item.destroyed)
    return next((tool for tool in tools if tool.level >= level), None)


def find_part(items: Iterable[Item], material: str) -> Item | None:
    parts = (item for item in items if item.kind is Kind.PART)
    return next(
        (part for part in parts if material_key(part.material) == material_key(material)), None
    )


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
        return cls(state, worker, item, CRAFTS[item.repair])

    @classmethod
    def for_salvage(cls, state: State, worker: Fighter, item: Item) -> "Bench":
        if state.fight:
            raise Refused(Reason.IN_FIGHT)
        _check_known(item)
        if item.kind is Kind.PART:
            raise Refused(Reason.ALREADY_A_PART, item=item.name)
        if item.repair is None and item.can_be_equipped and item.kind is not Kind.KNUCKLES:
            raise Refused(Reason.NO_REPAIR_CLASS, item=item.name)
        return cls(state, worker, item, CRAFTS[item.repair or RepairClass.ARMOUR])

    @property
    def material(self) -> str:
        return str(self.craft.part or self.item.material)

    @property
    def lacks_skill(self) -> bool:
        return self.worker.skills[self.craft.skill] < self.craft.level

    @property
    def lacks_tool(self) -> bool:
        return find_tool(self.worker.items + self.state.stash, self.craft.tool) is None

    @property
    def part(self) -> tuple[Id, Item] | None:
        """The part that a repair would use, and who holds it."""
        for holder in (self.worker.id, STASH):
            if part := find_part(self.state.items_of(holder), self.material):
                return holder, part
        return None

    @property
    def wear_after(self) -> int:
        return max(0, self.item.wear - self.worker.skills[self.craft.skill])

    @property
    def most_yield(self) -> int:
        return self.item.wear_limit - self.item.wear if self.item.wear_limit else D6

    def repair_effect(self, keeper: Id | None = None) -> Event:
        part = material_name(self.material)
        return event(
            EventKind.REPAIR_EFFECT,
            keeper=keeper,
            old=self.item.wear,
            new=self.wear_after,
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

    def check_repair(self) -> tuple[Id, Item]:
        """Returns the part that it takes."""
        self.check_able()
        if (part := self.part) is None:
            name = material_name(self.material)
            raise Refused(Reason.LACKS_PART, who=self.worker.name, part=name)
        return part


def _check_known(item: Item) -> None:
    if not item.wear_known:
        raise Refused(Reason.WEAR_UNKNOWN, item=item.name)
    check_usable(item)


def repair(play: Play, worker: Fighter, work: Work) -> None:
    bench = Bench.for_repair(play.state, worker, play.state.item(work.source, work.item))
    take_out(play, *bench.check_repair(), count=1)
    item = single_out(play, work.source, play.state.item(work.source, work.item))
    change_item(play, work.source, item, wear=bench.wear_after)
    effect = bench.repair_effect(worker.keeper)
    play.log(
        event(EventKind.REPAIRS, effect, keeper=play.keeper(work.source), who=worker, item=item)
    )


def salvage(play: Play, command: Salvage) -> None:
    worker = play.fighter(command.who)
    bench = Bench.for_salvage(play.state, worker, play.state.item(command.holder, command.item))
    bench.check_able()
    face = play.roll_die(Purpose.YIELD, worker, bench.most_yield)
    amount = min(max(1, face + command.modifier), MAX_NUMBER)
    if bench.item.can_be_unloaded:
        empty_magazine(play, worker, command.holder, bench.item)
    take_out(play, command.holder, play.state.item(command.holder, command.item), 1)
    material = bench.material
    like = find_part(play.state.items_of(worker.id), material)
    like = like or Item(name=material, kind=Kind.PART, material=material)
    put_in(play, worker.id, replace(like, id=play.new_id(), count=amount))
    keeper = play.keeper(command.holder)
    play.log(
        event(
            EventKind.SALVAGES,
            bench.expected_yield(),
            event(EventKind.MODIFIER, amount=command.modifier) if command.modifier else None,
            keeper=worker.keeper if keeper is None else keeper,
            who=worker,
            item=bench.item,
            amount=amount,
            part=material_name(material),
        )
    )


def appraise(play: Play, command: Appraise) -> None:
    """Each fighter has one try at an item; otherwise the roll would decide nothing."""
    fighter = play.fighter(command.who)
    item = play.state.item(command.holder, command.item)
    if play.state.fight:
        raise Refused(Reason.IN_FIGHT)
    if item.wear_known:
        raise Refused(Reason.NO_CHANGE)
    if fighter.id in item.appraised_by:
        raise Refused(Reason.ALREADY_APPRAISED, who=fighter.name, item=item.name)
    roll = add_up(
        fighter.keeper,
        Term(play.roll_die(Purpose.APPRAISAL, fighter, fighter.wits), sides=fighter.wits),
        Term(fighter.skills.trade, Skill.TRADE.word),
        Term(command.modifier, Part.MODIFIER.word),
    )
    details = (
        event(EventKind.ROLL, sum=roll),
        event(EventKind.AGAINST, threshold=APPRAISAL_THRESHOLD),
    )
    keeper = play.keeper(command.holder)
    if roll.total >= APPRAISAL_THRESHOLD:
        wear = _make_known(play, command.holder, item)
        play.log(event(EventKind.APPRAISES, *details, wear, keeper=keeper, who=fighter, item=item))
    else:
        tried = (who for who in item.appraised_by if who in play.state.fighters)
        change_item(play, command.holder, item, appraised_by=(*tried, fighter.id))
        play.log(event(EventKind.CANNOT_TELL, *details, keeper=keeper, who=fighter, item=item))


def reveal_wear(play: Play, command: RevealWear) -> None:
    item = play.state.item(command.owner, command.item)
    if item.wear_known:
        raise Refused(Reason.NO_CHANGE)
    wear = _make_known(play, command.owner, item)
    play.log(event(EventKind.WEAR_REVEALED, wear, keeper=play.keeper(command.owner), item=item))


def _make_known(play: Play, holder: Id, item: Item) -> Event:
    change_item(play, holder, item, wear_known=True)
    return event(EventKind.WEAR_NOW, wear=item.wear, limit=item.wear_limit)
