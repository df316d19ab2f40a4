"""The commands that copy and move worlds."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, echo

from bleedout_bridge import limits
from bleedout_bridge.cli.options import Data
from bleedout_bridge.errors import Unusable
from bleedout_bridge.storage import backups
from bleedout_bridge.storage.database import open_for_reading, open_for_writing, verify
from bleedout_bridge.storage.folder import DataFolder


def backup(
    file: Annotated[Path | None, Argument(help="By default, in the data's backups.")] = None,
    data: Data = None,
) -> None:
    """Copy every world to one file. Safe while the service runs."""
    folder = DataFolder.at(data)
    verify(folder.database, thoroughly=False)
    target = file if file and not file.is_dir() else backups.dated(file or folder.backups, "manual")
    backups.back_up(folder.database, target)
    echo(f"Backed up to {target}.")


def restore(file: Path, data: Data = None) -> None:
    """Put a backup in place of the present data, which is kept. Stop the service first."""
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
    from bleedout_bridge import transfer

    if file and file.exists():
        raise Unusable(f"{file} already exists. Choose another name.")
    with open_for_reading(DataFolder.at(data).database) as database:
        # One read transaction, so that a running service cannot change the world half-way.
        database.execute("BEGIN")
        if creature is None:
            text = transfer.export_world(database, world)
        else:
            text = transfer.export_creature(database, world, creature)
    if file:
        file.write_text(text, encoding="utf-8")
        echo(f"Wrote {file}.")
    else:
        echo(text, nl=False)


def import_world(
    file: Path,
    name: Annotated[str | None, Option("--as", metavar="ID", help="Another id for it.")] = None,
    replace: Annotated[
        bool, Option("--replace", help="Replace a world with that id, after a backup.")
    ] = False,
    data: Data = None,
) -> None:
    """Read a world that `export` wrote. Stop the service first."""
    from bleedout_bridge import transfer
    from bleedout_bridge.storage.journal import Journal

    folder = DataFolder.at(data)
    exported = transfer.read_export(file)
    name = name or exported.id
    if len(name) > limits.NAME_LENGTH:
        raise Unusable(f"A world's id has {limits.NAME_LENGTH} characters at most.")
    with folder.held(), open_for_writing(folder.database) as database:
        if Journal.find(database, name):
            if not replace:
                raise Unusable(f"There is a world {name!r} already. Use --as ID or --replace.")
            backups.back_up(folder.database, backups.dated(folder.backups, "before-import"))
        transfer.import_world(database, exported, name)
    echo(f"Imported {name!r} with {len(exported.entries)} journal entries.")
