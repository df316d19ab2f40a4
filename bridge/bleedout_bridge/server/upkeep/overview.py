"""How things stand, for the page. It asks every few seconds, so nothing here may be slow."""

import re
from contextlib import suppress
from pathlib import Path

from bleedout_bridge import VERSION
from bleedout_bridge.data.errors import Unusable
from bleedout_bridge.data.folder import DataFolder
from bleedout_bridge.protocol.upkeep import Backup, Machine, Overview

from ..open_data import OpenData
from . import autostart, foundry


def overview(data: OpenData, is_local: bool) -> Overview:
    has_table, has_hit = data.engine.first_run() if data.engine else (False, False)
    return Overview(
        version=VERSION,
        worlds=data.worlds(),
        has_table=has_table,
        has_hit=has_hit,
        problem=data.problem,
        is_upgrade_blocked=data.is_upgrade_blocked,
        backups=[_backup(file) for file in reversed(data.folder.finished_backups())],
        machine=_machine(data.folder) if is_local else None,
    )


def _backup(file: Path) -> Backup:
    kind = re.match("before-[a-z]+|[a-z]*", file.name)
    status = file.stat()
    return Backup(
        name=file.name, kind=kind[0] if kind else "", at=status.st_mtime, size=status.st_size
    )


def _machine(folder: DataFolder) -> Machine:
    data = None
    with suppress(Unusable, OSError):
        data = foundry.find_data(None, folder)
    return Machine(
        foundry_data=str(data.parent) if data else None,
        module_version=foundry.installed_version(data) if data else None,
        autostart=autostart.is_on(),
    )
