"""Puts the built module where Foundry will find it."""

import json
import os
import shutil
import sys
import zipfile
from pathlib import Path

from bleedout_bridge import BUILT
from bleedout_bridge.data.errors import Unusable
from bleedout_bridge.data.folder import DataFolder
from bleedout_rules import RULESETS

MODULE = BUILT / "module"


def usual_folders() -> list[Path]:
    home = Path.home()
    by_platform = {
        "win32": [Path(os.environ.get("LOCALAPPDATA", home / "AppData" / "Local"))],
        "darwin": [home / "Library" / "Application Support"],
    }
    linux = [Path(os.environ.get("XDG_DATA_HOME", home / ".local" / "share")), home, Path("/local")]
    return [parent / "FoundryVTT" for parent in by_platform.get(sys.platform, linux)]


def find_data(given: Path | None, ours: DataFolder) -> Path:
    """Foundry's `Data` folder, from its user data folder or from `Data` or `modules` themselves."""
    if given:
        given = given.expanduser().absolute()
        inside = [folder for folder in (given, given.parent) if folder.name == "Data"]
        if not given.is_dir():
            raise Unusable(f"{given} is not a folder. Give Foundry's user data folder.")
        return inside[0] if inside and not (given / "Data").is_dir() else given / "Data"
    last_used = (
        [Path(os.fsdecode(ours.foundry_data.read_bytes()))] if ours.foundry_data.exists() else []
    )
    for data in (*last_used, *(_moved_to(folder) / "Data" for folder in usual_folders())):
        if data.is_dir():
            return data
    raise Unusable(
        "Foundry's user data folder is not in its usual place.",
        in_terminal="Name it with `bleedout install-module --foundry-data DIR`, or for a hosted "
        "Foundry upload the file that `bleedout install-module --zip bleedout.zip` writes.",
        on_page="Type its User Data Path, which its setup screen shows under Configure.",
    )


def install_and_remember(ours: DataFolder, typed: str | None) -> None:
    """Windows puts a copied path in quotes."""
    data = find_data(Path(typed.strip().strip("\"'")) if typed else None, ours)
    if not data.is_dir():
        raise Unusable(f"{data.parent} has no Data folder, so it is not Foundry's User Data Path.")
    install_module(data)
    ours.foundry_data.write_bytes(os.fsencode(data))


def install_module(data: Path) -> Path:
    target = data / "modules" / "bleedout"
    # Copied beside the old one first, so that a failure leaves that one working.
    incoming = target.with_name(".bleedout-incoming")
    shutil.rmtree(incoming, ignore_errors=True)
    shutil.copytree(_built_module(), incoming)
    for place, icon in _plug_in_icons().items():
        (incoming / place).parent.mkdir(exist_ok=True)
        (incoming / place).write_bytes(icon)
    if target.is_symlink():
        target.unlink()
    elif target.exists():
        shutil.rmtree(target)
    return incoming.rename(target)


def write_zip(path: Path, module: Path | None = None) -> None:
    """Without `module`, it is the one built here, with the icons of the installed plug-ins."""
    icons = {} if module else _plug_in_icons()
    module = module or _built_module()
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for file in sorted(module.rglob("*")):
            archive.write(file, file.relative_to(module))
        for place, icon in icons.items():
            archive.writestr(place, icon)


def installed_version(data: Path) -> str | None:
    try:
        return str(json.loads((data / "modules/bleedout/module.json").read_bytes())["version"])
    except (OSError, ValueError, LookupError, TypeError):
        return None


def _plug_in_icons() -> dict[str, bytes]:
    return {
        f"icons/{ruleset.name}/{name}": icon.read_bytes()
        for ruleset in RULESETS.values()
        if ruleset.is_plug_in
        for name, icon in ruleset.icons.items()
    }


def _moved_to(folder: Path) -> Path:
    """A GM who moves the data leaves its new place in the options file of the usual one."""
    try:
        return Path(json.loads((folder / "Config" / "options.json").read_bytes())["dataPath"])
    except (OSError, ValueError, LookupError, TypeError):
        return folder


def _built_module() -> Path:
    if not (MODULE / "module.json").is_file():
        raise Unusable("This copy of Bleedout has no built module. Run `npm run build` in it.")
    return MODULE
