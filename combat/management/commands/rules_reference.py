from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from combat.rulebook.reference import reference


class Command(BaseCommand):
    help = "Write the rules of all presets as Markdown, from the text of the rules page."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", nargs="?", type=Path, default=Path("docs/rules.md"))

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(reference(), encoding="utf-8", newline="\n")
        self.stdout.write(f"Wrote {file}")
