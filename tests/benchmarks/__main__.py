"""Measures Bleedout against its targets, and prints the table in docs/performance.md."""

import argparse
import os
import platform
import random
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.browser import hit_to_icon
from tests.benchmarks.odds import exact_odds
from tests.benchmarks.service import measure_service

parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
parser.add_argument("--only", default="", help="run the benchmarks whose names hold this")
parser.add_argument("--scale", type=float, default=1, help="below 1, a quick and meaningless run")
options = parser.parse_args()
sys.stdout.reconfigure(encoding="utf-8")


def report(figure):
    print(figure.row(), flush=True)


random.seed(7)
print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, ", end="")
print(f"Python {platform.python_version()}\n\n| what | measured | target |\n|---|---|---|")
# In the checkout, since the usual temporary folder may be memory, where a commit costs nothing.
with tempfile.TemporaryDirectory(dir=".", prefix=".benchmark-") as scratch:
    measure_service(Path(scratch).absolute(), options.scale, options.only, report)
    for benchmark in (hit_to_icon, exact_odds):
        if options.only in benchmark.__name__:
            for figure in benchmark(Path(scratch).absolute(), options.scale):
                report(figure)
