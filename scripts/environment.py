"""What run.py and check.py share. They run before anything is installed."""

import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def make_environment(folder: Path) -> Path:
    """Returns the folder of its programs."""
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Bleedout needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    programs = folder / ("Scripts" if sys.platform == "win32" else "bin")
    if not shutil.which("pip", path=programs):
        venv.create(folder, with_pip=True, symlinks=sys.platform != "win32")
    return programs


def pip_install(programs: Path, *arguments: str) -> None:
    quietly = ("--quiet", "--disable-pip-version-check")
    run(programs / "python", "-m", "pip", "install", *quietly, *arguments)


def run(program: str | Path, *arguments: str | Path, folder: Path = ROOT) -> None:
    """Stops the script if the program is missing or fails."""
    found = shutil.which(program) if isinstance(program, str) else program
    if found is None:
        sys.exit(f"{program} is not on the PATH.")
    if status := subprocess.call([found, *arguments], cwd=folder):
        sys.exit(f"Failed with status {status}: {' '.join(map(str, (program, *arguments)))}")
