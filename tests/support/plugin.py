"""The manual's example of a ruleset, built into a wheel and unpacked as pip would leave it."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

GRIT = Path(__file__).parents[1] / "plugin" / "grit"


def install_grit(site):
    """Returns the variables that make a command find it."""
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", site]
    subprocess.run(build, cwd=GRIT, check=True, capture_output=True)
    (wheel,) = site.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(site)
    return on_path(site)


def on_path(*folders):
    inherited = filter(None, [os.environ.get("PYTHONPATH")])
    return {"PYTHONPATH": os.pathsep.join([*map(str, folders), *inherited])}
