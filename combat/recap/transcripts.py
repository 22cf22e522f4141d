"""A fight's log as text to post elsewhere."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby

from django.utils.translation import gettext as _
from msgspec import Struct

from sns_site.rules.protocols import Clock, TimeUnit
from sns_site.tables.live.log.entries import Line

# What means something anywhere in a line, and what would open a list or a rule at its start.
_MARKDOWN = re.compile(r"[\\`*_\[\]<>&#|~{}$]|^[-+=]|(?<=\d)[.)](?= |$)")
# Where an invisible space breaks up what forums and chats would make a smiley or a link of.
_SMILEY_OR_ADDRESS = re.compile(
    r"""(?<=[:;=@^<_])(?=\S)           # :D ;) :cool: ^_^ <3 https://x me@x
      | (?<=[8B])(?=-?\))              # 8) B-) and so (d8)
      | (?<=\S\.)(?=[^\W\d_])          # example.org
      | (?<=/)(?=/)                    # //example.org
      | (?<=www)(?=\.)""",
    re.VERBOSE | re.IGNORECASE,
)
ZERO_WIDTH_SPACE = "\u200b"


def _inert(text: str) -> str:
    return _SMILEY_OR_ADDRESS.sub(ZERO_WIDTH_SPACE, text)


def _markdown_text(text: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", _inert(text.strip()))


def _bbcode_text(text: str) -> str:
    """Forums agree on no way to escape a tag, but none reads a broken one."""
    return _inert(text).replace("[", "[" + ZERO_WIDTH_SPACE)


def _markdown_table(rows: Sequence[Sequence[str]]) -> str:
    head, *body = (f"| {' | '.join(row)} |" for row in rows)
    return "\n".join((head, "|" + "---|" * len(rows[0]), *body))


def _bbcode_table(rows: Sequence[Sequence[str]]) -> str:
    """On one line, since forums turn every line break into a blank line."""
    head, *body = rows
    cells = ([f"[b]{cell}[/b]" for cell in head], *body)
    lines = ("".join(f"[td]{cell}[/td]" for cell in row) for row in cells)
    return "[table]" + "".join(f"[tr]{line}[/tr]" for line in lines) + "[/table]"


class Markup(Struct, frozen=True, kw_only=True):
    label: str
    extension: str
    content_type: str
    text: Callable[[str], str]
    title: str
    heading: str
    line: str
    arithmetic: str
    post: str
    line_break: str
    table: Callable[[Sequence[Sequence[str]]], str]


MARKUPS = {
    "markdown": Markup(
        label="Markdown",
        extension="md",
        content_type="text/markdown",
        text=_markdown_text,
        title="# {}",
        heading="\n## {}\n",
        line="- {}",
        arithmetic="  - {}",
        post="\n> **{author}**  \n> {text}\n",
        line_break="  \n> ",
        table=_markdown_table,
    ),
    "bbcode": Markup(
        label="BBCode",
        extension="txt",
        content_type="text/plain",
        text=_bbcode_text,
        title="[b][u]{}[/u][/b]",
        heading="\n[b]{}[/b]",
        line="{}",
        arithmetic="[i]{}[/i]",
        post="[quote][b]{author}[/b]\n{text}[/quote]",
        line_break="\n",
        table=_bbcode_table,
    ),
}


def unit_name(clock: Clock) -> str:
    return _("Round") if clock.unit is TimeUnit.ROUND else _("Tick")


def transcript(markup: Markup, title: str, unit: str, lines: Iterable[Line]) -> str:
    def parts() -> Iterator[tuple[str, str]]:
        yield markup.title, title
        for at, together in groupby(lines, key=lambda line: line.at):
            yield markup.heading, f"{unit} {at}" if at else _("At the start")
            for line in together:
                yield markup.line, line.text
                if line.arithmetic:
                    yield markup.arithmetic, line.arithmetic

    return "".join(pattern.format(markup.text(text)) + "\n" for pattern, text in parts())
