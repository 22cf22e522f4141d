"""`python -m tests.benchmarks [NAME ...]` prints the figures of docs/performance.md."""

import json
import subprocess
import sys
from importlib import import_module

NAMES = (
    "phones",
    "actions",
    "departures",
    "growth",
    "crowd",
    "hosted",
    "chores",
    "features",
    "transfer",
    "odds",
    "simulator",
    "ready",
)

if sys.argv[1:2] == ["--here"]:
    print(json.dumps(import_module(f"{__package__}.{sys.argv[2]}").run()))
else:
    if unknown := set(sys.argv[1:]) - set(NAMES):
        sys.exit(f"There is no benchmark {', '.join(unknown)}. Choose from {', '.join(NAMES)}.")
    for name in sys.argv[1:] or NAMES:
        # Each sets Django up on its own database, so each gets its own process.
        command = [sys.executable, "-m", __package__, "--here", name]
        rows = json.loads(subprocess.check_output(command).splitlines()[-1])
        print(f"\n## {name}\n\n| What | Figure |\n|---|---|")
        print("\n".join(f"| {label} | {figure} |" for label, figure in rows), flush=True)
