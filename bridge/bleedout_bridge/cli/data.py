"""The commands that copy and move worlds."""

import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, echo

from bleedout_bridge.data.database import require_data
from bleedout_bridge.data.errors import Unusable
from bleedout_bridge.data.folder import DataFolder
from bleedout_bridge.data.progress import progress_bar

from .options import Data


def backup(
    file: Annotated[Path | None, Argument(help="By default, in the data's backups.")] = None,
    automatic: Annotated[
        bool, Option("--automatic", help="As the service does: if anything is new, in rotation.")
    ] = False,
    data: Data = None,
) -> None:
    """Check every world and copy them to one file. Safe while the service runs."""
    from bleedout_bridge.data import backups

    if automatic and file:
        raise Unusable("An automatic backup chooses its own file. Leave out FILE or --automatic.")
    folder = DataFolder.at(data)
    require_data(folder.database)
    with progress_bar():
        if automatic:
            target = backups.back_up_if_due(folder)
        else:
            target = backups.back_up_by_hand(folder, file)
    echo(f"Backed up to {target}." if target else "Nothing is new since the last backup.")


def restore(file: Path, data: Data = None) -> None:
    """Put a backup in place of the present data, which is kept. Stop the service first."""
    from bleedout_bridge.data import backups

    require_data(file)
    folder = DataFolder.at(data)
    with folder.held(), progress_bar():
        replaced = backups.restore(folder, file)
    echo(f"Restored {file}." + (f" The data that it replaced is {replaced}." if replaced else ""))


def upgrade(
    without_damaged: Annotated[
        bool, Option("--without-damaged", help="Leave out any world too damaged to upgrade.")
    ] = False,
    data: Data = None,
) -> None:
    """Upgrade the data of an older Bleedout, as `serve` does. The old file is kept as a backup."""
    from bleedout_bridge.data.migration import upgrade_file

    folder = DataFolder.at(data)
    require_data(folder.database)
    with folder.held(), progress_bar():
        upgrade_file(folder, without_damaged=without_damaged)
    echo(f"The data is up to date. Any older file is kept in {folder.backups}.")


def export(
    world: Annotated[str, Argument(help="The world's id.")],
    file: Annotated[Path | None, Argument(help="By default, standard output.")] = None,
    creature: Annotated[
        str | None, Option(help="Write this creature's history as a scenario: its name or id.")
    ] = None,
    data: Data = None,
) -> None:
    """Write a world, history and all, as JSON. Safe while the service runs."""
    from bleedout_bridge.data.transfer.exporting import export_to, export_to_file

    folder = DataFolder.at(data)
    # A bar would be drawn through the export itself.
    with nullcontext() if file is None and sys.stdout.isatty() else progress_bar():
        if file is None:
            export_to(folder, world, sys.stdout, creature)
            return
        export_to_file(folder, world, file, creature)
    echo(f"Wrote {file}.")


def import_world(
    file: Path,
    name: Annotated[str | None, Option("--as", metavar="ID", help="Another id for it.")] = None,
    replace: Annotated[
        bool, Option("--replace", help="Replace a world with that id, after a backup.")
    ] = False,
    data: Data = None,
) -> None:
    """Read a world that `export` wrote. Stop the service first."""
    from bleedout_bridge.data.transfer import importing

    folder = DataFolder.at(data)
    with folder.held(), progress_bar():
        imported = importing.import_world(folder, file, name, replace)
    echo(f"Imported {imported.name!r} with {imported.entries} journal entries.")
