"""Hypothesis strategies for tables, and for commands that mostly fit the state they meet."""

from contextlib import suppress

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from msgspec import inspect
from msgspec.structs import replace

from sns_site.rules import commands as c
from sns_site.rules.actions.answer import Choice
from sns_site.rules.actions.attack import can_aim, modes_of
from sns_site.rules.actions.base import Action, Edit
from sns_site.rules.engine import preview
from sns_site.rules.model.checks import Secrecy
from sns_site.rules.model.conditions import ListedCondition
from sns_site.rules.model.fighters import Aim, Answers, Fighter, Out, Side, Skill, Skills
from sns_site.rules.model.house_rules import HouseRules
from sns_site.rules.model.icons import Icon
from sns_site.rules.model.items import Item, Kind, Mode, RepairClass, Speed
from sns_site.rules.model.own_values import OwnValue
from sns_site.rules.model.pictures import Backdrop
from sns_site.rules.model.state import STASH, Errand, Options, PlayerEdits
from sns_site.rules.model.trader import TRADER
from sns_site.rules.presets import PRESETS
from sns_site.rules.visibility.viewer import GM, Viewer
from sns_site.rules.wording.event_kinds import Field
from sns_site.rules.wording.refusals import Refused
from tests.support.table import Table, armour, gun, sword

NAMES = ("Anna", "anna", "Boris", "Wache", "Wache 2", "x" * 80)

CLIMB = OwnValue("own-climb", "Climb")
WEAPONS = (
    sword(bonus=2, damage=1, wear=8, price=45, repair=RepairClass.SIMPLE_WEAPON),
    sword(name="Knife", speed=Speed.SHORT, count=3, modes=frozenset({Mode.AIMED, Mode.THROW})),
    sword(name="Knuckles", kind=Kind.KNUCKLES, bonus=1),
    gun(bonus=1, price=70, ammo="Rounds", loaded=4, wear=3, repair=RepairClass.COMPLEX_WEAPON),
    gun(name="Rifle", speed=Speed.RIFLE, damage=2),
    sword(name="Longsword", speed=Speed.BASTARD),
)
PACKED = (
    *(replace(weapon, equipped=False) for weapon in WEAPONS),
    armour(1, equipped=False, wear=4, wear_known=False, repair=RepairClass.CLOTHING),
    Item(name="Grenade", kind=Kind.GRENADE, count=2, damage=3),
    Item(name="Rounds", kind=Kind.AMMO, count=5),
    Item(name="Chair"),
    Item(name="Buckler", kind=Kind.SHIELD, bonus=1),
    Item(name="Tonic", price=5, heal=3, count=2),
    Item(name="Firepot", grants="burning"),
)
SUPPLIES = (
    Item(name="Toolbox", kind=Kind.TOOL, level=3),
    Item(name="scrap", kind=Kind.PART, count=3),
    Item(name="parts_a", kind=Kind.PART, material="parts_a"),
)

GEAR_COMMANDS = (
    c.Equip,
    c.Unequip,
    c.Drop,
    c.Take,
    c.Give,
    c.Split,
    c.Appraise,
    c.Loot,
    c.MoveItem,
)
TRADE_COMMANDS = (c.Buy, c.Sell, c.Pay, c.TakeMoney, c.ShareMoney, c.AppraiseAll, c.SetTrader)
ALL_COMMANDS = tuple(kind for kind in c.COMMANDS if kind is not c.Supply)
FIGHTING = (c.Attack,) * 8 + (c.Answer,) * 10 + (c.Start,) * 4 + (c.Resume, c.NextRound, c.Pass) * 2
_TRIES = 12


def examples(count):
    """Settings that give the same cases on every run."""
    return settings(
        max_examples=count,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=[HealthCheck.too_slow],
    )


def some_fighter(chance):
    held = chance.sample(WEAPONS, chance.choice((0, 1, 1, 2, 2)))
    if sum(weapon.hands for weapon in held) > 2:
        held.pop()
    worn = chance.choice(((), (armour(2, wear=9, repair=RepairClass.ARMOUR),)))
    return Fighter(
        name=chance.choice(NAMES),
        side=chance.choice(list(Side)),
        hidden=chance.random() < 0.2,
        sheet_open=chance.random() < 0.2,
        health=chance.choice((3, 10, 30)),
        focus=chance.choice((0, 8)),
        reflexes=chance.randint(4, 11),
        die=chance.choice((2, 6, 10)),
        skills=Skills(**{str(skill): chance.randint(0, 6) for skill in Skill}),
        exhaustion=chance.choice((0, 0, 1)),
        money=chance.choice((0, 7, 200)),
        items=(*held, *worn, *chance.sample(PACKED, 3)),
    )


def some_house(chance, changes=25):
    """House rules with many numbers a little off, down to the least that each allows."""
    numbers = [f for f in inspect.type_info(HouseRules).fields if isinstance(f.default, int)]
    while True:
        values = {}
        for field in chance.sample(numbers, changes):
            kind = getattr(field.type, "type", field.type)
            if isinstance(field.default, bool):
                values[field.name] = not field.default
            else:
                near = field.default + chance.choice((-2, -1, 1, 2))
                values[field.name] = max(kind.ge, min(near, kind.le))
        house = HouseRules(**values)
        with suppress(Refused):
            house.check()
            return house


def _some_options(chance):
    switches = {name: chance.random() < 0.3 for name in ("late_defence", "gm_advances", "counter")}
    field = {"field": chance.random() < 0.5, "opening": chance.choice((1, 4, 15))}
    field["skills"] = chance.choice(((), (CLIMB,)))
    return switches | field | {"player_edits": chance.choice(list(PlayerEdits))}


def some_condition(chance):
    """The fields of one, with a few of its numbers set."""
    numbers = {"attack": -1, "defence": 2, "cover": 1, "ip": -9, "ends_on_move": True}
    numbers |= {"health": chance.choice((-2, 1)), "every": chance.choice((1, 3))}
    chosen = dict(chance.sample(sorted(numbers.items()), 3))
    return {"name": "Bleeding", "duration": chance.choice((None, 2, 12))} | chosen


def some_command(chance, state, kinds=ALL_COMMANDS + FIGHTING):
    """A command and who gives it. Now and then it is not even checked against the state."""
    for _ in range(_TRIES):
        command = _build(chance, state, chance.choice(kinds))
        actor = _some_actor(chance, state, command)
        unchecked = isinstance(command, c.Undo | c.Redo) or chance.random() < 0.04
        if unchecked or not isinstance(preview(state, command, actor), Refused):
            break
    return command, actor


def _some_actor(chance, state, command):
    if chance.random() < 0.95 and not isinstance(command, Action | Edit):
        return GM
    party = frozenset(who for who, f in state.fighters.items() if f.side is Side.PARTY)
    return chance.choice((GM, Viewer(fighters=party)))


def _build(chance, state, kind):
    pick = chance.choice
    preset = PRESETS[state.rules]
    everyone = list(state.fighters.values()) or [Fighter(name="Nobody", id="gone")]
    likely = []
    if state.fight and issubclass(kind, Action):
        likely = (preset.clock.waiting if kind is c.Answer else preset.clock.able)(state)
    fighter, other = pick(likely or everyone), pick(everyone)
    who, count = fighter.id, pick((None, None, 1, 2))
    owner = pick((who, other.id, STASH))

    secret, now = chance.random() < 0.3, state.fight.now if state.fight else 0
    due = preset.clock.due(state) if state.fight else ()

    def id_among(things):
        return pick(things).id if things else "gone"

    def item_of(holder):
        return id_among(state.items_of(holder) if holder != "gone" else ())

    wares = state.trader.wares if state.trader else ()

    def point_near(someone, spread):
        x, y = someone.at or (0, 0)
        return x + chance.randint(-spread, spread), y + chance.randint(-spread, spread)

    def walk():
        if chance.random() < 0.6:
            return {"who": who}
        return {"who": who} | ({"to": point_near(fighter, 6)} if fighter.at else {"walk": 3})

    def attack():
        weapon = pick((None, *fighter.items, *fighter.weapons * 4))
        mode = pick(modes_of(preset.resolution, weapon))
        rule = preset.resolution.modes(state.house)[mode]
        named = pick((0, 1, 1, 1, 1, 1, 3 if rule.area else rule.shots))
        spot = point_near(other, 3) if rule.area and fighter.at and chance.random() < 0.8 else None
        return walk() | {
            "weapon": weapon and weapon.id,
            "spot": spot,
            "mode": mode,
            "aim": pick((None, *Aim)) if can_aim(rule, weapon, mode) else None,
            "targets": tuple(pick(everyone).id for _ in range(0 if spot else named)),
            "distance": pick((None, None, None, 5) if fighter.at else (0, 5, 20)),
            "modifier": pick((0, 0, 4, -2)),
        }

    own = {"who": who, "item": item_of(who)}
    owned = {"owner": owner, "item": item_of(owner)}
    check = {"skill": pick((Skill.DODGE, Skill.ATHLETICS, CLIMB.key)), "threshold": count}
    sheet_changes = (
        {"own": {CLIMB.key: pick((0, 3))}},
        *({"health": health} for health in (0, 7, 9999)),
        *({flag: pick((True, False))} for flag in ("down", "hidden", "sheet_open", "attacked")),
        {"next": pick((0, 5, 40))},
        {"actions": pick((0, 3))},
        {"at": point_near(other, 9)},
        {"name": pick(NAMES)},
        {"side": pick(list(Side))},
        {"answers": pick(list(Answers))},
        {"parked": pick((True, False, False))},
        {"max_focus": pick((0, 4))},
        {"crippled": ("Arm",), "skills": {Skill.DODGE: 3}},
    )
    item_changes = (
        *({Field.WEAR: wear} for wear in (0, 5, 9999, -1)),
        {Field.COUNT: pick((2, 9999))},
        {Field.JAMMED: True},
        {Field.EQUIPPED: True},
        {Field.KIND: str(pick(list(Kind)))},
        {Field.MODES: ("burst", "throw")},
    )
    fields = {
        c.Attack: attack,
        c.Answer: lambda: {"who": who, "choice": pick(list(Choice))},
        c.Task: lambda: (
            walk()
            | {
                "name": pick(("", Errand.LOCK.word)),
                "cost": pick((0, 1, 3, 5)),
            }
        ),
        c.Sprint: lambda: (
            {"who": who}
            | ({"to": point_near(other, 9)} if fighter.at else {"metres": pick((0, 4, 12))})
        ),
        c.Move: lambda: {"who": who, "to": fighter.at and point_near(fighter, 9)},
        c.Wait: lambda: walk() | {"cost": pick((0, 1, 6, 30))},
        c.Done: lambda: {"who": who, "others": (other.id,), "done": not fighter.turn.done},
        c.Lapse: lambda: {"fighters": tuple(f.id for f in due)},
        c.Reload: walk,
        c.TakeCover: walk,
        c.FirstAid: lambda: walk() | {"target": other.id},
        c.Use: lambda: own | {"target": other.id},
        c.Withdraw: lambda: {"who": who, "how": pick(list(Out))},
        c.Cripple: lambda: {"who": who, "limb": pick(("arm", "leg"))},
        c.Afflict: lambda: {
            "targets": (who, other.id),
            "health": pick((0, -4, 2)),
            "condition": pick((None, ListedCondition(**some_condition(chance)))),
            "secret": secret,
        },
        c.SetScene: lambda: {pick(("field", "has_cover")): pick((True, False))},
        c.Equip: lambda: own | {"beside": pick((True, False)), "two_hands": pick((True, False))},
        c.Drop: lambda: own | {"count": count},
        c.Take: lambda: owned | {"who": who, "count": count},
        c.MoveItem: lambda: owned | {"to": pick((who, STASH)), "count": count},
        c.RemoveItem: lambda: own | {"count": count},
        c.Give: lambda: own | {"to": other.id, "count": count},
        c.Split: lambda: own | {"count": 1},
        c.Set: lambda: {"who": who} | pick(sheet_changes),
        c.AddItem: lambda: {"who": owner, "item": pick(PACKED), "roll_wear": pick((True, False))},
        c.SetItem: lambda: {"who": owner, "item": owned["item"], "changes": pick(item_changes)},
        c.SetToken: lambda: {
            "who": who,
            "icon": pick(list(Icon)),
            "portrait": pick(("", "c0ffee")),
        },
        c.SetBackdrop: lambda: {
            "backdrop": pick((None, Backdrop(picture="bed", pixels=(4, 3), width=pick((9, 40)))))
        },
        c.RevealWear: lambda: owned,
        c.HandOut: lambda: {"who": owner, "items": tuple(chance.sample(PACKED, 2))},
        c.AppraiseAll: lambda: {"who": who, "owner": pick((owner, TRADER))},
        c.Pay: lambda: {"who": who, "to": owner, "amount": pick((1, 7, 150))},
        c.TakeMoney: lambda: {"who": who, "amount": pick((1, 30))},
        c.SetStashMoney: lambda: {"money": pick((0, 35))},
        c.SetTrader: lambda: {"name": pick((None, "Mags")), "open": chance.random() < 0.85},
        c.Stock: lambda: {"items": tuple(chance.sample(PACKED, 4))},
        c.SetPrice: lambda: {"item": id_among(wares), "price": pick((0, 3, 90))},
        c.Buy: lambda: {"who": who, "item": id_among(wares), "count": count or 1},
        c.Sell: lambda: pick((own, own, owned)) | {"who": who, "count": count or 1},
        c.Join: lambda: {
            "fighter": some_fighter(chance),
            "count": pick((1, 1, 2)),
            **pick(({}, {}, {}, {"arrives": now + 2}, {"waits": True})),
            "places": pick(((), (), ((9, -4),))),
        },
        c.BringIn: lambda: {"who": id_among([f for f in state.fighters.values() if f.arrival])},
        c.StepClock: lambda: {"to": pick(("tick", "fighter"))},
        c.AddCondition: lambda: some_condition(chance) | {"who": who, "secret": secret},
        c.RemoveCondition: lambda: {"who": who, "condition": id_among(fighter.conditions)},
        c.AddMarker: lambda: {"name": "Boiler", "at": now + pick((1, 9)), "secret": secret},
        c.RemoveMarker: lambda: {"marker": id_among(state.fight.markers if state.fight else ())},
        c.Charge: lambda: {"attackers": tuple(f.id for f in due), "target": other.id},
        c.Deploy: lambda: {"groups": (c.Join(some_fighter(chance), 2),)},
        c.Rest: lambda: {"amount": count, "rolled": pick((True, False))},
        c.Check: lambda: {"who": who, "target": pick((None, other.id))} | check,
        c.AskCheck: lambda: {"targets": pick(((), (who,))), "secrecy": pick(list(Secrecy))} | check,
        c.AnswerCheck: lambda: {"who": who, "check": id_among(state.checks)},
        c.FinishCheck: lambda: {"check": id_among(state.checks)},
        c.CloseCheck: lambda: {"check": id_among(state.checks)},
        c.SetNote: lambda: {"who": pick((who, None)), "key": pick("ab"), "secret": secret},
        c.SetRules: lambda: {"options": Options(**_some_options(chance))},
    }
    if kind in fields:
        return kind(**fields[kind]())
    if kind in (c.Appraise, c.Repair, c.Salvage):
        return kind(who=who, **owned)
    return kind(**{key: value for key, value in own.items() if key in kind.__struct_fields__})


def chances():
    """Seeded generators: a game makes far more choices than Hypothesis can track one by one."""
    return st.randoms(use_true_random=True)


@st.composite
def tables(draw):
    """A `Table` of any preset and options, mostly with a fight just begun."""
    chance = draw(chances())
    fighters = [some_fighter(chance) for _ in range(chance.randint(2, 5))]
    house = some_house(chance) if chance.random() < 0.4 else None
    rules, options = chance.choice(list(PRESETS)), _some_options(chance)
    table = Table(rules, *fighters, stash=SUPPLIES, house=house, **options)
    return table.do(c.Start()) if chance.random() < 0.8 else table


@st.composite
def played_tables(draw, steps=25):
    """A `Table` somewhere in the middle of play."""
    table, chance = draw(tables()), draw(chances())
    for _ in range(chance.randint(0, steps)):
        command, actor = some_command(chance, table.state)
        table.attempt(command, by=actor)
    return table
