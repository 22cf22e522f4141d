"""The rulebook of all presets as one Markdown page."""

from collections.abc import Iterator, Sequence

from django.utils import translation

from sns_site.rules.model.house_rules import HouseRules
from sns_site.rules.model.state import Options
from sns_site.rules.presets import PRESETS
from sns_site.rules.protocols import Preset
from sns_site.tables.wording import word

from .book import ABOUT_RULINGS, CREDIT, Chapter, chapters_for
from .parts import Grid
from .settings import OPTIONS


def reference() -> str:
    with translation.override("en"):
        return "\n\n".join(_blocks()) + "\n"


def _blocks() -> Iterator[str]:
    presets = list(PRESETS.values())
    chapters = chapters_for(presets, HouseRules(), Options())
    yield "# Rules"
    yield "<!-- Written by `manage.py rules_reference` from combat/rulebook/. Edit that. -->"
    yield str(CREDIT)
    yield f"{ABOUT_RULINGS} Comments in the code refer to the rules by their marks, such as T10."
    yield "## Presets"
    rows: Grid = [("Preset", "Key", "Sections", "In short")]
    for preset in presets:
        letters = ", ".join(each.letter for each in chapters if preset in each.presets)
        rows.append((preset.label, f"`{preset.name}`", letters, preset.summary))
    yield _table(rows)
    yield from _options(presets)
    for chapter in chapters:
        yield from _chapter(chapter)


def _options(presets: list[Preset]) -> Iterator[str]:
    yield "## Options"
    rows: Grid = [("Option", "Presets", "At first", "Effect")]
    for name, hint in OPTIONS.items():
        users = [preset for preset in presets if name in preset.options] or presets
        value = getattr(Options(), name)
        default = {True: "on", False: "off"}.get(value) or word(value)
        rows.append((name.label, _labels(users), default, str(hint)))
    yield _table(rows)
    yield (
        "Every number below is a default, which the GM can [change](gm.md#house-rules). Under each "
        "rule stand the keys of its numbers in a scenario's `house` or `options`."
    )


def _chapter(chapter: Chapter) -> Iterator[str]:
    yield f"## {chapter.letter}. {chapter.title}"
    yield f"For {_labels(chapter.presets)}."
    for article in chapter.articles:
        yield f"### {article.mark} {article.title}"
        for paragraph in article.paragraphs:
            only = (
                "" if paragraph.presets == chapter.presets else f" ({_labels(paragraph.presets)})"
            )
            yield f"**Ruling{only}:** {paragraph.text}" if paragraph.is_ruling else paragraph.text
        if article.grid:
            yield _table(article.grid)
        if article.settings:
            yield "Keys: " + ", ".join(f"`{key}`" for key in article.settings)


def _labels(presets: Sequence[Preset]) -> str:
    return ", ".join(preset.label for preset in presets)


def _table(grid: Sequence[tuple[str, ...]]) -> str:
    head, *rows = grid
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, ("---",) * len(head), *rows))
