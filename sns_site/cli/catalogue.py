import json
import sys
from argparse import Namespace

from inventory.spreadsheet.reader import read_items
from inventory.spreadsheet.sheets import MAX_BYTES, BadFile
from inventory.spreadsheet.vocabulary import FIELDS
from sns_site.rules.actions.changes import reading

from . import CommandFailed
from .files import read
from .setup import start_translations


def run(options: Namespace) -> None:
    start_translations()
    try:
        contents = read_items(read(options.file, MAX_BYTES), options.encoding)
    except BadFile as bad:
        raise CommandFailed("\n".join([f"cannot import {options.file}", *bad.args])) from None
    for remark in contents.remarks:
        print(remark, file=sys.stderr)
    items = [{field.value: reading(item, field) for field in FIELDS} for item in contents.items]
    print(json.dumps(items, ensure_ascii=False, indent=2))
