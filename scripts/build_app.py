"""Builds Bleedout as a program that needs no Python or Node."""

import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

from bleedout_bridge import VERSION
from environment import ROOT

START = ROOT / "scripts" / "app_main.py"
HOOKS = ROOT / "scripts" / "app_hooks"
SYSTEMS = {"win32": "windows", "darwin": "macos"}
UNUSED = ("hypothesis", "mypy", "pydantic.v1", "pydoc", "setuptools", "tkinter", "unittest")
"""Libraries mention these, and PyInstaller would take them along."""


def build_app(unpacked_wheel: Path, out: Path) -> Path:
    """Made from the wheel's own files, so that the two cannot differ."""
    work = unpacked_wheel / "app"
    options = [
        "--name=Bleedout",
        "--windowed",
        # An app of macOS is a folder that looks like one file.
        "--onedir" if sys.platform == "darwin" else "--onefile",
        "--copy-metadata=bleedout",
        f"--additional-hooks-dir={HOOKS}",
        *(f"--collect-data={package}" for package in ("bleedout_bridge", "bleedout_rules")),
        *(f"--exclude-module={name}" for name in UNUSED),
        *(f"--{name}path={work / name}" for name in ("dist", "work", "spec")),
        "--log-level=WARN",
    ]
    command = [sys.executable, "-m", "PyInstaller", *options, str(START)]
    subprocess.run(command, env=os.environ | {"PYTHONPATH": str(unpacked_wheel)}, check=True)

    system = SYSTEMS.get(sys.platform, sys.platform)
    name = out / f"Bleedout-{VERSION}-{system}-{platform.machine().lower()}"
    if sys.platform == "win32":
        return Path(shutil.copy(work / "dist" / "Bleedout.exe", f"{name}.exe"))
    # A bare download would lose its permission to run.
    program = "Bleedout.app" if sys.platform == "darwin" else "Bleedout"
    return Path(shutil.make_archive(str(name), "gztar", work / "dist", program))
