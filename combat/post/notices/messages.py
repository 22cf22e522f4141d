"""What a notice says. It is worded as it is sent, from calls, which hold no secret."""

from datetime import datetime

from django.conf import settings
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from msgspec import Struct

from sns_site.tables.addresses import url
from sns_site.tables.journal.snapshot import Snapshot
from sns_site.tables.models import Role

from ..calls import Awaited, Call

# With these, the longest message stays within Discord's 2,000 characters and a push's 4 kB.
MAX_LINES = 8
LONGEST_NAME = 32


class NoticeLine(Struct, frozen=True):
    text: str
    deadline: datetime | None = None
    discord_user: str = ""


class Message(Struct, frozen=True):
    """`link` opens the table only for those who have a seat there."""

    table: str
    title: str
    lines: tuple[NoticeLine, ...]
    link: str
    by_post: bool


def message_for(table: Snapshot, lines: list[NoticeLine], *, by_post: bool) -> Message:
    link = settings.PUBLIC_URL + url("fight", table.table) if settings.PUBLIC_URL else ""
    return Message(table.table, _short(table.name), tuple(lines), link, by_post)


def line_for(call: Call, table: Snapshot, discord_user: str) -> NoticeLine:
    if call.seat(table) == Role.GM:
        return NoticeLine(_("The table waits for the GM."), call.deadline, discord_user)
    texts = {
        Awaited.TURN: _("Your turn, {name}."),
        Awaited.ANSWER: _("{name} is attacked and must answer."),
        Awaited.DIE: _("Roll your dice, {name}."),
        Awaited.CHECK: _("The GM asks {name} for a check."),
    }
    name = _short(table.state.fighters[call.who].name)
    return NoticeLine(texts[call.kind].format(name=name), call.deadline, discord_user)


def trial_line() -> NoticeLine:
    return NoticeLine(_("This is a test. Notices reach you here."))


def _short(name: str) -> str:
    # The slice is for combining marks, which the truncator does not count.
    return Truncator(name).chars(LONGEST_NAME)[:LONGEST_NAME]
