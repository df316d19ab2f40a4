"""Installs Bleedout inside this folder if it has changed, and runs it.

With no command, it installs the module into Foundry and starts the service.
With one, it stands for `bleedout`, as in `python scripts/run.py demo`.
"""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

from environment import ROOT, make_environment, pip_install

HOME = ROOT / ".run"
SOURCES = ("bridge", "rules", "foundry-module")


def fingerprint() -> str:
    files = [ROOT / "pyproject.toml", ROOT / "package-lock.json"]
    files += [file for folder in SOURCES for file in sorted((ROOT / folder).rglob("*"))]
    digest = hashlib.sha256()
    for file in files:
        if file.is_file() and {"built", "__pycache__"}.isdisjoint(file.relative_to(ROOT).parts):
            digest.update(file.read_bytes())
    return digest.hexdigest()


def install() -> Path:
    programs = make_environment(HOME)
    stamp, sources = HOME / "installed", fingerprint()
    if not stamp.exists() or stamp.read_text(encoding="utf-8") != sources:
        print("Installing Bleedout. This takes about a minute, once.", file=sys.stderr)
        pip_install(programs, str(ROOT))
        stamp.write_text(sources, encoding="utf-8")
    return programs


def main(arguments: list[str]) -> None:
    bleedout = [str(install() / "python"), "-m", "bleedout_bridge"]
    if not arguments:
        # With no Foundry on this machine it says so, and the service is still of use.
        subprocess.call([*bleedout, "install-module"])
        print(flush=True)
    command = [*bleedout, *(arguments or ["serve"])]
    if sys.platform != "win32":
        os.execv(command[0], command)
    # Windows has no exec. The service gets the same Ctrl-C, and needs time to stop.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    main(sys.argv[1:])
