"""The page's upkeep. Each connection carries one request, and ends with `done` or an error."""

from typing import Annotated, Literal

from pydantic import Field, WithJsonSchema

from bleedout_rules.core import Model

from . import limits
from .fields import Name
from .replies import Failure, Worlds


class Simple(Model):
    type: Literal["overview", "doctor", "back_up", "module_zip", "upgrade_without_damaged", "quit"]


class RenameWorld(Model):
    type: Literal["rename_world"]
    world: Name
    title: Name


class WorldJob(Model):
    type: Literal["export_world", "delete_world"]
    world: Name


class ImportWorld(Model):
    """The file follows, in binary frames that add up to `size`. A `progress` asks for each."""

    type: Literal["import_world"]
    file_name: Annotated[str, Field(max_length=limits.PATH_LENGTH)]
    size: Annotated[int, Field(ge=0, le=limits.UPLOAD_BYTES)]
    world: Name | None = None
    """An id in place of the file's."""
    replace: bool = False


class RestoreBackup(Model):
    type: Literal["restore"]
    backup: Name


class InstallModule(Model):
    type: Literal["install_module"]
    folder: Annotated[str, Field(max_length=limits.PATH_LENGTH)] | None = None


class SetAutostart(Model):
    type: Literal["autostart"]
    on: bool


UpkeepRequest = Annotated[
    Simple | RenameWorld | WorldJob | ImportWorld | RestoreBackup | InstallModule | SetAutostart,
    Field(discriminator="type"),
]


class Backup(Model):
    name: str
    kind: str
    at: float
    size: int


class Machine(Model):
    """Only for a browser on the service's own machine."""

    foundry_data: str | None
    module_version: str | None
    autostart: bool


class Overview(Model):
    version: str
    worlds: Worlds
    has_table: bool
    """A Foundry world has been paired."""
    has_hit: bool
    """Such a world has had a hit."""
    problem: str | None
    """Why the data cannot be opened."""
    is_upgrade_blocked: bool
    """The problem is one that `upgrade_without_damaged` would end."""
    backups: list[Backup]
    """Newest first."""
    machine: Machine | None


class Finding(Model):
    check: str
    ok: bool
    text: str


class Progress(Model):
    type: Literal["progress"] = "progress"
    stage: str
    done: int
    total: int


class FilePart(Model):
    type: Literal["part"] = "part"
    data: Annotated[bytes, WithJsonSchema({"tsType": "Uint8Array<ArrayBuffer>"})]


class Done(Model):
    type: Literal["done"] = "done"
    overview: Overview
    """As things stand after the request."""
    findings: list[Finding] = []


UpkeepReply = Progress | FilePart | Done | Failure
