from argparse import Namespace

from sns_site.rules.model.limits import MAX_NAME
from sns_site.rules.presets import DEFAULT_PRESET, PRESETS

from .files import read_scenario
from .setup import open_data


def run(options: Namespace) -> None:
    scenario = options.file and read_scenario(options.file)
    open_data(options.data_dir)
    from sns_site.home import new_tables

    from .links import print_paths

    if scenario:
        print_paths(new_tables.scenario_table(options.file.stem[:MAX_NAME], scenario))
    else:
        print_paths(new_tables.demo_table(PRESETS[DEFAULT_PRESET]))
