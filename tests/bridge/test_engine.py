"""The engine alone: no socket, no file and no other process."""

import asyncio
import sqlite3
import uuid
from contextlib import AsyncExitStack, closing

import msgpack
import pytest

from bleedout_bridge.engine.engine import Engine
from bleedout_bridge.engine.storage.journal import RESULTS_KEPT, SCHEMA
from bleedout_bridge.protocol.errors import Close, HelloRefused
from bleedout_bridge.protocol.requests import Hello
from tests.support.steps import ALDRIC, add, clock, do, hit, kinds


async def run_here(job):
    return job()


class Host:
    def __init__(self, database, run_forecast=run_here):
        self.engine = Engine(database, run_forecast)

    async def join(self, world="world", **fields):
        peer, hello = Peer(), Hello(type="hello", protocol=1, token="", **fields)
        peer.client = await peer.exits.enter_async_context(
            self.engine.connect(world, hello, peer.hear)
        )
        peer.welcome = await peer.replies.get()
        return peer


class Peer:
    def __init__(self):
        self.exits, self.replies = AsyncExitStack(), asyncio.Queue()

    def hear(self, frame):
        self.replies.put_nowait(msgpack.unpackb(frame))

    def heard(self):
        return [self.replies.get_nowait() for _ in range(self.replies.qsize())]

    async def send(self, **request):
        await self.client.receive(msgpack.packb({"id": uuid.uuid4().hex} | request))

    async def command(self, *steps, **fields):
        await self.send(type="command", steps=steps, **fields)
        return self.heard()[-1]


def in_memory(test):
    """Runs an async test, and gives it a new database."""

    def run():
        with closing(sqlite3.connect(":memory:", isolation_level=None)) as database:
            database.executescript(SCHEMA)
            asyncio.run(test(database))

    return run


@in_memory
async def test_a_change_is_answered_told_to_its_world_alone_and_kept(database):
    host = Host(database)
    gm, panel, stranger = await host.join(), await host.join(), await host.join("other")
    result = await gm.command(add(), hit(10))
    assert (result["creatures"]["aldric"]["hp"], result["creatures"]["aldric"]["wp"]) == (0, 12)
    del result["id"]
    assert (panel.heard(), stranger.heard()) == ([result | {"type": "update"}], [])
    assert (await Host(database).join()).welcome["creatures"] == result["creatures"]
    assert [world.id for world in host.engine.worlds().worlds] == ["world", "other"]


@in_memory
async def test_the_lease_passes_to_the_next_table_which_may_then_report_the_clock(database):
    host = Host(database)
    panel, first, second = [await host.join(role=role) for role in ("panel", "table", "table")]
    assert [peer.welcome["lease"] for peer in (panel, first, second)] == [False, True, False]
    assert (await second.command(clock(0)))["code"] == "conflict"
    await first.exits.aclose()
    assert (panel.heard(), second.heard()) == ([], [{"type": "lease"}])
    assert (await second.command(clock(0)))["seq"] == 1
    assert first.heard() == []


@in_memory
async def test_a_world_is_read_again_once_its_last_client_has_left(database):
    host = Host(database)
    gm = await host.join()
    await gm.exits.aclose()
    del gm.client
    database.execute("UPDATE worlds SET state = '{'")
    with pytest.raises(HelloRefused) as refusal:
        await host.join()
    assert refusal.value.code == Close.WORLD_UNREADABLE


@in_memory
async def test_every_failure_is_a_reply_and_changes_nothing(database):
    gm = await Host(database).join()
    await gm.client.receive(b"\xc1")
    assert [(reply["id"], reply["code"]) for reply in gm.heard()] == [(None, "invalid")]
    assert (await gm.command(add(), hit(1, who="nobody")))["code"] == "unknown_creature"
    database.execute("PRAGMA query_only=ON")
    assert (await gm.command(add()))["code"] == "storage"
    database.execute("PRAGMA query_only=OFF")
    result = await gm.command(add())
    assert (result["seq"], kinds(result)) == (1, ["added"])


@in_memory
async def test_a_forecast_is_of_the_world_as_it_was_asked_and_delays_no_hit(database):
    may_run = asyncio.Event()

    async def run_later(job):
        await may_run.wait()
        return job()

    gm = await Host(database, run_later).join()
    await gm.command(add(), hit(23, 10))
    await gm.send(type="odds", who=["aldric"])
    assert (await gm.command(do("remove")))["removed"] == ["aldric"]
    may_run.set()
    odds = await gm.replies.get()
    assert (odds["type"], odds["seq"], list(odds["odds"])) == ("odds", 1, ["aldric"])


@in_memory
async def test_an_id_sent_again_gets_its_first_result_or_in_the_end_its_entry(database):
    gm = await Host(database).join()
    await gm.command(add(sheet=ALDRIC | {"hp": 1000}))
    first = await gm.command(hit(3), id="once")
    for _ in range(RESULTS_KEPT - 1):
        await gm.command(hit(1))
    restarted = await Host(database).join()
    assert await restarted.command(hit(3), id="once") == first
    await restarted.command(hit(1))
    bare = {"creatures": {}, "details": {}, "blows": []}
    assert await restarted.command(hit(3), id="once") == first | bare
    last = await restarted.command(hit(1))
    assert last["creatures"]["aldric"]["hp"] == 1000 - 3 - RESULTS_KEPT - 1


@in_memory
async def test_a_long_command_does_not_stall_another_world(database):
    host, crowd = Host(database), [f"guard {number}" for number in range(300)]
    busy, other = await host.join("busy"), await host.join("other")
    await busy.command(add(crowd))
    await other.command(add())
    long = asyncio.create_task(busy.command(*[do("start_turn", crowd)] * 24))
    for _ in range(5):
        await asyncio.sleep(0)
        assert (await other.command(hit(1)))["type"] == "result"
    assert not long.done()
    assert (await long)["type"] == "result"
