"""The `sns` command. Each subcommand is imported only when it runs, to start quickly."""

import argparse
import io
import os
import sys
from importlib import import_module
from keyword import iskeyword
from pathlib import Path

from django.db import DatabaseError

from sns_site.text import CODE_PAGES, USUAL_CODE_PAGE

from .terminal import printable

DEFAULT_PORT = 8000
PIPE_CLOSED = 141  # What a shell reports for a program that SIGPIPE ended.


class CommandFailed(Exception):
    """Ends a command with this message and no traceback."""


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="sns", description="A live combat tracker.")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def add(name: str, summary: str, *, data: bool = True) -> argparse.ArgumentParser:
        command = commands.add_parser(name, help=summary, description=summary)
        if data:
            command.add_argument(
                "--data-dir", type=Path, metavar="DIR", help="default: the user's data folder"
            )
        return command

    serve = add("serve", "Start the server.")
    serve.add_argument(
        "--host", help="default: every network of this machine, or 127.0.0.1 with SNS_PUBLIC_URL"
    )
    serve.add_argument("--port", type=_port, help=f"default: {DEFAULT_PORT}, or the next free one")
    serve.add_argument("--no-browser", action="store_true", help="do not open the first page")

    add("tables", "Print every table's links.")

    demo = add("demo", "Save a scenario as a live table and print its links as JSON.")
    demo.add_argument("file", type=Path, nargs="?", metavar="FILE", help="default: the demo")

    replay = add("replay", "Play a scenario and print its log.", data=False)
    replay.add_argument("file", type=Path, metavar="FILE")
    replay.add_argument("--json", action="store_true", help="print each step's facts instead")
    replay.add_argument("--seed", type=int, help="for the rolls that the file leaves open")

    simulate = add("simulate", "Play a scenario's fighters against each other.", data=False)
    simulate.add_argument("file", type=Path, metavar="FILE")
    simulate.add_argument("--runs", type=int, default=2000, help="default: %(default)s")
    simulate.add_argument("--seed", type=int, help="the same seed gives the same result")
    simulate.add_argument("--jobs", type=int, metavar="N", help="processes; default: one a core")
    simulate.add_argument("--distance", type=int, metavar="M", help="between the sides at first")
    simulate.add_argument("--surprised", choices=("party", "enemies"), help="who starts late")
    simulate.add_argument(
        "--field", action=argparse.BooleanOptionalAction, help="default: as the scenario has it"
    )
    simulate.add_argument("--json", action="store_true", help="print the result as JSON")

    export = add("export", "Write a whole table to standard output.")
    export.add_argument("table", metavar="TABLE", help="its id, as `sns tables` prints it")

    import_ = add("import", "Make a new table from an export and print its links as JSON.")
    import_.add_argument("file", type=Path, metavar="FILE")

    restore = add("restore", "List the backups, or bring tables back from one. Nothing is lost.")
    restore.add_argument("backup", nargs="?", metavar="BACKUP", help="its name, date or path")
    restore.add_argument("table", nargs="?", metavar="TABLE", help="its id or name; default: all")

    catalogue = add("catalogue", "Print the items of a CSV or XLSX file as JSON.", data=False)
    catalogue.add_argument("file", type=Path, metavar="FILE")
    catalogue.add_argument(
        "--encoding",
        choices=CODE_PAGES,
        default=USUAL_CODE_PAGE,
        help="of a CSV file that is not Unicode (default: %(default)s)",
    )
    return parser


def main(arguments: list[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", line_buffering=True)
    module = options.command + "_" * iskeyword(options.command)
    try:
        status: int | None = import_module(f"{__name__}.{module}").run(options)
    except BrokenPipeError:
        # The reader has had enough, as `head` does. Python would fail again, flushing at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED
    except CommandFailed as failure:
        problem = str(failure)
    except DatabaseError as error:
        problem = _database_problem(error)
    else:
        return status or 0
    # A message may quote a user's file.
    print("sns:", "\n".join(map(printable, problem.split("\n"))), file=sys.stderr)
    return 2


def _database_problem(error: DatabaseError) -> str:
    from django.conf import settings

    from sns_site.tables.journal.storage import is_corruption

    if not is_corruption(error):
        return f"cannot use the database: {error}"
    return (
        f"the database in {settings.DATA_DIR} is damaged ({error}). `sns restore` brings a backup "
        "back. Or move it away and import your exports."
    )
