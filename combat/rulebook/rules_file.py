"""A table's house rules, optional rules and lists as a small file of their own."""

from typing import Annotated

import msgspec
from django.utils.translation import gettext as _
from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from sns_site.rules.actions.table_rules import SetRules
from sns_site.rules.model.house_rules import HouseRules
from sns_site.rules.model.state import Options, State
from sns_site.rules.wording.refusals import Reason, Refused
from sns_site.tables.journal.storage import FORMAT
from sns_site.tables.wording import reason
from sns_site.text import NotText, decode

KIND = "sns-combat house rules"
MAX_BYTES = 100_000
# How a group likes its screens is no rule of the game.
_PREFERENCES = ("odds", "player_edits")


class NoRulesFile(Exception):
    """Carries the reason, in the reader's language."""


class _Heading(Struct):
    kind: str
    format: Annotated[int, Meta(ge=2)]


class _File(_Heading, forbid_unknown_fields=True):
    house: HouseRules = HouseRules()
    options: Options = Options()


def write_rules(state: State) -> bytes:
    """With the defaults written out too, for whoever edits it by hand."""

    def in_full(struct: Struct) -> dict[str, object]:
        values = {k: v for k, v in asdict(struct).items() if k not in _PREFERENCES}
        return {k: in_full(v) if isinstance(v, Struct) else v for k, v in values.items()}

    file = _File(KIND, FORMAT, state.house, state.options)
    return msgspec.json.format(msgspec.json.encode(in_full(file)))


def read_rules(content: bytes, present: Options) -> SetRules:
    """Raises `NoRulesFile`."""
    foreign = NoRulesFile(_("This is not a file of house rules from sns-combat."))
    try:
        text = decode(content[:MAX_BYTES])
        heading = msgspec.json.decode(text, type=_Heading)
    except (NotText, msgspec.DecodeError, RecursionError):
        raise foreign from None
    if heading.kind != KIND:
        raise foreign
    if heading.format > FORMAT:
        raise NoRulesFile(_("A newer version of sns-combat wrote this file. Update to read it."))
    try:
        file = msgspec.json.decode(text, type=_File)
    except msgspec.ValidationError as error:
        raise NoRulesFile(reason(Refused(Reason.BAD_VALUE, cause=str(error)))) from None
    kept = {name: getattr(present, name) for name in _PREFERENCES}
    return SetRules(replace(file.options, **kept), file.house)
