"""Starting at log-in, by each system's own mechanism."""

import os
import plistlib
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from bleedout_bridge.data.errors import Unusable
from bleedout_bridge.data.folder import DataFolder, whole_file

NAME = "Bleedout"


def start_command(folder: DataFolder, port: int) -> list[str]:
    if folder.is_demo:
        raise Unusable("The demo keeps nothing, so it cannot start at log-in.")
    program = Path(sys.executable)
    # macOS runs a download from a place that is gone by the next log-in.
    if "AppTranslocation" in program.parts:
        raise Unusable("Press Quit, move Bleedout to Applications, and open it from there first.")
    if getattr(sys, "frozen", False):
        bleedout = [str(program)]
    else:
        # pythonw opens no console window. -P keeps the working folder off the import path.
        python = program.with_name("pythonw.exe") if sys.platform == "win32" else program
        bleedout = [str(python), "-P", "-m", "bleedout_bridge"]
    return [*bleedout, "app", "--no-browser", "--data", str(folder.path), "--port", str(port)]


def launch_agent(command: list[str]) -> bytes:
    return plistlib.dumps({"Label": NAME, "ProgramArguments": command, "RunAtLoad": True})


def desktop_entry(command: list[str]) -> bytes:
    """Its specification escapes twice: in each argument, and then in the whole value."""
    quoted = " ".join('"{}"'.format(re.sub(r'["`$\\]', r"\\\g<0>", each)) for each in command)
    value = quoted.replace("\\", "\\\\").replace("\n", "\\n").replace("%", "%%")
    return f"[Desktop Entry]\nType=Application\nName={NAME}\nExec={value}\n".encode()


if sys.platform == "win32":
    import winreg

    RUN_KEY = r"Software\Microsoft\Windows\CurrentVersion\Run"

    def is_on() -> bool:
        with (
            winreg.CreateKey(winreg.HKEY_CURRENT_USER, RUN_KEY) as key,
            suppress(FileNotFoundError),
        ):
            return bool(winreg.QueryValueEx(key, NAME))
        return False

    def turn_on(command: list[str]) -> None:
        with winreg.CreateKey(winreg.HKEY_CURRENT_USER, RUN_KEY) as key:
            winreg.SetValueEx(key, NAME, 0, winreg.REG_SZ, subprocess.list2cmdline(command))

    def turn_off() -> None:
        with (
            winreg.CreateKey(winreg.HKEY_CURRENT_USER, RUN_KEY) as key,
            suppress(FileNotFoundError),
        ):
            winreg.DeleteValue(key, NAME)

else:

    def _entry() -> Path:
        if sys.platform == "darwin":
            return Path.home() / "Library" / "LaunchAgents" / f"{NAME}.plist"
        settings = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config")
        return settings / "autostart" / "bleedout.desktop"

    def is_on() -> bool:
        return _entry().exists()

    def turn_on(command: list[str]) -> None:
        _entry().parent.mkdir(parents=True, exist_ok=True)
        with whole_file(_entry()) as file:
            file.write_bytes((launch_agent if sys.platform == "darwin" else desktop_entry)(command))

    def turn_off() -> None:
        _entry().unlink(missing_ok=True)
