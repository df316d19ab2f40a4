"""The commands that copy and move worlds."""

import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, echo

from bleedout_bridge.data.database import open_for_reading, require_data
from bleedout_bridge.data.errors import Unusable
from bleedout_bridge.data.folder import DataFolder, require_absent, whole_file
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
            target = file if file and not file.is_dir() else folder.new_backup("manual", file)
            backups.back_up(folder.database, target)
    echo(f"Backed up to {target}." if target else "Nothing is new since the last backup.")


def restore(file: Path, data: Data = None) -> None:
    """Put a backup in place of the present data, which is kept. Stop the service first."""
    from bleedout_bridge.data import backups

    require_data(file)
    with progress_bar():
        replaced = backups.restore(DataFolder.at(data), file)
    echo(f"Restored {file}." + (f" The data that it replaced is {replaced}." if replaced else ""))


def export(
    world: Annotated[str, Argument(help="The world's id.")],
    file: Annotated[Path | None, Argument(help="By default, standard output.")] = None,
    creature: Annotated[
        str | None, Option(help="Write this creature's history as a scenario: its name or id.")
    ] = None,
    data: Data = None,
) -> None:
    """Write a world, history and all, as JSON. Safe while the service runs."""
    from bleedout_bridge.data.migration import upgraded_view
    from bleedout_bridge.data.transfer.exporting import export_creature, export_world

    if file:
        require_absent(file)
    # A bar would be drawn through the export itself.
    bar = nullcontext() if file is None and sys.stdout.isatty() else progress_bar()
    path = DataFolder.at(data).database
    with (
        bar,
        open_for_reading(path) as reader,
        upgraded_view(reader, path, world) as database,
    ):
        pieces = (
            export_world(database, world)
            if creature is None
            else [export_creature(database, world, creature)]
        )
        if file is None:
            sys.stdout.writelines(pieces)
            sys.stdout.flush()
            return
        with whole_file(file) as unfinished, unfinished.open("w", encoding="utf-8") as output:
            output.writelines(pieces)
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

    with progress_bar():
        imported = importing.import_world(DataFolder.at(data), file, name, replace)
    echo(f"Imported {imported.name!r} with {imported.entries} journal entries.")
