"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Option

Data = Annotated[
    Path | None,
    Option(envvar="BLEEDOUT_DATA", metavar="DIR", help="The data folder, if not the usual one."),
]
FoundryData = Annotated[Path | None, Option(metavar="DIR", help="Foundry's user data folder.")]
