"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Option

Data = Annotated[
    Path | None,
    Option(envvar="BLEEDOUT_DATA", metavar="DIR", help="The data folder, if not the usual one."),
]
ANY_PORT = "0 picks a free port."
Port = Annotated[int, Option(min=0, max=65535, metavar="N", envvar="BLEEDOUT_PORT", help=ANY_PORT)]
FoundryData = Annotated[Path | None, Option(metavar="DIR", help="Foundry's user data folder.")]
