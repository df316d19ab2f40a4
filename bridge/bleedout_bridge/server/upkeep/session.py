"""One upkeep request of the page, from its arrival to its last reply."""

import asyncio
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from pydantic import TypeAdapter
from websockets.asyncio.server import ServerConnection, broadcast

from bleedout_bridge.data import backups, worlds
from bleedout_bridge.data.errors import EXPECTED, Unusable, explain_on_page
from bleedout_bridge.data.migration import upgrade_file
from bleedout_bridge.data.transfer.exporting import export_to_file
from bleedout_bridge.data.transfer.importing import import_world
from bleedout_bridge.protocol import upkeep
from bleedout_bridge.protocol.codec import pack, unpack, validate
from bleedout_bridge.protocol.errors import Rejected
from bleedout_bridge.protocol.replies import Failure

from ..job_process import run_job
from ..open_data import OpenData
from . import autostart, doctor, foundry
from .files import receive_file, scratch_file, send_file
from .overview import overview

Result = TypeVar("Result")
REQUEST: TypeAdapter[upkeep.UpkeepRequest] = TypeAdapter(upkeep.UpkeepRequest)
TOUCH_THE_MACHINE = ("install_module", "autostart", "quit")


class UpkeepSession:
    def __init__(
        self, connection: ServerConnection, data: OpenData, is_local: bool, stop: Callable[[], None]
    ) -> None:
        self._connection = connection
        self._data = data
        self._folder = data.folder
        self._is_local = is_local
        self._stop = stop
        self._findings: list[upkeep.Finding] = []

    async def run(self) -> None:
        try:
            request = validate(REQUEST, unpack(await self._connection.recv()))
            if request.type in TOUCH_THE_MACHINE and not self._is_local:
                raise Unusable("Only a browser on the service's own computer can do that.")
            await self._carry_out(request)
            await self._data.wait_for_job(self._report)
            done = upkeep.Done(
                overview=overview(self._data, self._is_local), findings=self._findings
            )
        except EXPECTED as error:
            code = error.code if isinstance(error, Rejected) else "conflict"
            failure = Failure(id=None, code=code, message=explain_on_page(error))
            await self._connection.send(pack(failure))
            return
        await self._connection.send(pack(done))
        if request.type == "quit":
            self._stop()

    async def _carry_out(self, request: upkeep.UpkeepRequest) -> None:
        folder = self._folder
        match request:
            case upkeep.Simple(type="doctor"):
                self._findings = await self._beside_play(
                    partial(doctor.findings, folder, on_page=True)
                )
            case upkeep.Simple(type="back_up"):
                await self._beside_play(partial(backups.back_up_by_hand, folder))
            case upkeep.Simple(type="module_zip"):
                await self._download(foundry.write_zip)
            case upkeep.Simple(type="upgrade_without_damaged"):
                await self._instead_of_play(partial(upgrade_file, folder, without_damaged=True))
            case upkeep.WorldJob(type="export_world", world=world):
                await self._download(partial(export_to_file, folder, world))
            case upkeep.WorldJob(world=world):
                await self._delete(world)
            case upkeep.RenameWorld(world=world, title=title):
                await self._instead_of_play(partial(worlds.rename_world, folder, world, title))
            case upkeep.ImportWorld():
                await self._import(request)
            case upkeep.RestoreBackup(backup=name):
                await self._instead_of_play(partial(backups.restore_by_name, folder, name))
            case upkeep.InstallModule(folder=typed):
                await asyncio.to_thread(foundry.install_and_remember, folder, typed)
            case upkeep.SetAutostart(on=on):
                self._set_autostart(on)

    def _set_autostart(self, on: bool) -> None:
        if on:
            port = self._connection.local_address[1]
            autostart.turn_on(autostart.start_command(self._folder, port))
        else:
            autostart.turn_off()

    async def _beside_play(self, job: Callable[[], Result]) -> Result:
        async with self._data.jobs:
            return await run_job(job, self._report)

    async def _instead_of_play(self, job: Callable[[], object]) -> None:
        def report(stage: str, done: int, total: int) -> None:
            for listener in (self._report, *self._data.waiting):
                listener(stage, done, total)

        async with self._data.jobs, self._data.out_of_play():
            await run_job(job, report)

    def _report(self, stage: str, done: int, total: int) -> None:
        """It cannot fail, so a job goes on to its end even if the page is closed."""
        broadcast([self._connection], pack(upkeep.Progress(stage=stage, done=done, total=total)))

    async def _download(self, write: Callable[[Path], None]) -> None:
        with scratch_file(self._folder) as file:
            await self._beside_play(partial(write, file))
            await send_file(self._connection, file)

    async def _delete(self, world: str) -> None:
        # Its client would connect again, and so make a new, empty world of that id.
        if self._data.is_in_use(world):
            raise Unusable("That world is open in Foundry or in another tab. Close it there first.")
        await self._instead_of_play(partial(worlds.delete_world, self._folder, world))

    async def _import(self, request: upkeep.ImportWorld) -> None:
        with scratch_file(self._folder) as file:
            await receive_file(self._connection, file, request.size, self._report)
            job = partial(import_world, self._folder, file, request.world, request.replace)
            try:
                await self._instead_of_play(job)
            except Unusable as error:
                raise Unusable(str(error).replace(str(file), request.file_name)) from None
