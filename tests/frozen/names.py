"""Every key, tag and enum value that can stand in a stored state, event or command."""

from pathlib import Path

from msgspec import inspect

from sns_site.rules.commands import COMMANDS
from sns_site.rules.model.events import Events
from sns_site.rules.model.state import State
from sns_site.rules.wording.labels import LABELS

FOLDER = Path(__file__).parent


def stored_names():
    seen, names = set(), set()

    def walk(kind, path):
        if isinstance(kind, inspect.StructType) and kind.cls not in seen:
            seen.add(kind.cls)
            path = kind.tag or path
            names.add(path)
            for field in kind.fields:
                names.add(f"{path}/{field.encode_name}")
                walk(field.type, f"{path}/{field.encode_name}")
        elif isinstance(kind, inspect.EnumType) and kind.cls not in seen:
            seen.add(kind.cls)
            names.update(f"{path}={member.value}" for member in kind.cls)
        for part in ("type", "key_type", "item_type", "value_type"):
            if inner := getattr(kind, part, None):
                walk(inner, path)
        for inner in getattr(kind, "types", ()):
            walk(inner, path)

    for path, stored in (("state", State), ("events", Events), *(("", each) for each in COMMANDS)):
        walk(inspect.type_info(stored), path)
    return sorted(names | LABELS.keys())
