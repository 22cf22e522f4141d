"""Turning the plain JSON of one stored format into that of the next."""

import json
from itertools import islice
from typing import Any

import msgspec
from msgspec.structs import replace

from sns_site.rules.default_icons import default_icon
from sns_site.rules.model.dice import BY_GM, Purpose
from sns_site.rules.model.events import GM_ONLY
from sns_site.rules.model.fighters import Fighter
from sns_site.rules.model.limits import MAX_COMMAND, MAX_FIGHTERS, MAX_ITEMS, MAX_NAME, MAX_NOTE
from sns_site.rules.presets import PRESETS
from sns_site.rules.protocols import Feature

Json = dict[str, Any]
# Numbers that these events did not record while they were no house rules.
_ONCE_FIXED = {"start_roll": {"factor": 2}, "repair_effect": {"count": 1}}


def item_to_2(item: Json) -> Json:
    """A part without a material was scrap; now it is what it is called."""
    tried = item.get("appraised_by", [])
    tried = [who for who in tried if isinstance(who, str) and len(who) <= MAX_NAME]
    return {"material": "scrap", **item, "appraised_by": tried[-MAX_FIGHTERS:]}


def fighter_to_2(fighter: Json) -> Json:
    turn = fighter.get("turn", {})
    if turn.get("work"):
        turn = turn | {"work": _work_to_2(turn["work"], fighter["id"])}
    return {**fighter, "items": list(map(item_to_2, fighter.get("items", ()))), "turn": turn}


def state_to_2(state: Json) -> Json:
    fighters = {who: fighter_to_2(each) for who, each in state.get("fighters", {}).items()}
    upgraded = {
        **state,
        "fighters": _with_icons(fighters),
        "stash": list(map(item_to_2, state.get("stash", ()))),
        "questions": [
            _pending_roll_to_2(pending, fighters)
            for pending in state.get("questions", ())
            if len(pending.get("command", "")) <= MAX_COMMAND
        ],
        "highest_numbers": dict(islice(state.get("highest_numbers", {}).items(), MAX_ITEMS)),
    }
    if (fight := state.get("fight")) is not None:
        markers = [{**m, "name": _as_name(m["name"])} for m in fight.get("markers", ())]
        in_ticks = Feature.TICKS in PRESETS[state["rules"]].offers
        shown = _tick_shown(fight, fighters) if in_ticks else None
        upgraded["fight"] = {**fight, "markers": markers, "shown": shown}
    return upgraded


def events_to_2(value: Any) -> Any:
    """The GM's own had the empty keeper, and texts had no limit. No form's text is cut."""
    match value:
        case {"saying": "start_roll" | "repair_effect" as kind, "values": {**values}} if (
            not _ONCE_FIXED[kind].keys() & values
        ):
            return events_to_2(value | {"values": values | _ONCE_FIXED[kind]})
        case {"keeper": ""}:
            return events_to_2(value | {"keeper": GM_ONLY})
        case str():
            return value[:MAX_NOTE]
        case list():
            return list(map(events_to_2, value))
        case dict():
            return {key: events_to_2(each) for key, each in value.items()}
    return value


def _with_icons(fighters: dict[str, Json]) -> dict[str, Json]:
    """Each gets the icon that it would get on joining."""
    joined: dict[str, Fighter] = {}
    for who, fighter in fighters.items():
        sheet = msgspec.convert(fighter, Fighter)
        joined[who] = replace(sheet, icon=default_icon(sheet, joined.values()))
    return {who: fighter | {"icon": joined[who].icon} for who, fighter in fighters.items()}


def _work_to_2(work: Json, who: str) -> Json:
    """An unfinished action now holds its command."""
    job, source, to = work["job"], work.get("source"), work.get("to")
    item, count = {"item": work.get("item")}, {"count": work.get("count") or None}
    taken = to == who
    fields = {
        "reload": {"weapon": work.get("item")},
        "task": {},
        "sprint": {"metres": work.get("cost", 0)},
        "equip": item | {key: work.get(key, False) for key in ("beside", "two_hands")},
        "unequip": item,
        "hand_over": item | count | ({"do": "take"} if taken else {"do": "give", "to": to}),
        "repair": item | {"owner": source},
    }[job]
    return {
        **{key: work[key] for key in ("name", "cost", "paid") if key in work},
        "job": {"type": "Word", "key": f"Job.{job}"},
        "command": json.dumps({"do": job, "who": who} | fields),
        "all_out": job == "sprint",
    }


def _command_to_2(written: str) -> str:
    """A task that the app supplies is now named like any other."""
    command = json.loads(written)
    if errand := command.pop("errand", None):
        command.setdefault("name", {"type": "Word", "key": f"Errand.{errand}"})
    return json.dumps(command)


def _as_name(text: str) -> str:
    return "".join(filter(str.isprintable, text[:MAX_NAME])) or "?"


def _pending_roll_to_2(pending: Json, fighters: dict[str, Json]) -> Json:
    """A roll now says what it is for, and the GM's own are no longer the stash's."""
    roll = pending["roll"]
    purpose = next((each for each in Purpose if each == roll["name"]), Purpose.START)
    who = roll["who"] if roll["who"] in fighters else BY_GM
    subject = fighters[who]["name"] if who in fighters else ""
    return {
        **pending,
        "command": _command_to_2(pending["command"]),
        "about": events_to_2(pending.get("about")),
        "roll": {
            **roll,
            "who": who,
            "purpose": msgspec.to_builtins(purpose.word),
            "subject": subject,
        },
        "fighters": [BY_GM if each == "stash" else each for each in pending["fighters"]],
    }


def _tick_shown(fight: Json, fighters: dict[str, Json]) -> int | None:
    """The tick that players saw while only secrets were due. It was not stored."""
    now = fight.get("now", 0)
    standing = [f for f in fighters.values() if not (f.get("down") or f.get("parked"))]
    stops = [(m["at"], m.get("secret")) for m in fight.get("markers", ())]
    for fighter in standing:
        turn = fighter.get("turn", {})
        stops.append((now if turn.get("stays_due") else turn.get("next", 0), fighter.get("hidden")))
    urgent = (attack for attack in fight.get("attacks", ()) if not attack.get("late"))
    stops += [(now, fighters[attack["target"]].get("hidden")) for attack in urgent]
    reached = [secret for tick, secret in stops if tick <= now]
    public = [tick for tick, secret in stops if not secret]
    return min(public, default=0) if reached and all(reached) else None
