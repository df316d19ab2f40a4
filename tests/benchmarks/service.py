"""The service's speed. Each ratio's two sides are sampled in turn, so that noise falls on both."""

import asyncio
import random
import secrets
import sys
import uuid
from contextlib import AsyncExitStack
from itertools import count
from statistics import median, quantiles
from time import perf_counter

import msgpack
import psutil
from websockets.asyncio.client import connect

from bleedout_bridge.data.backups import back_up_if_due
from bleedout_bridge.data.database import open_for_reading, open_for_writing
from bleedout_bridge.data.folder import DataFolder
from bleedout_bridge.engine.storage.journal import RESULTS_KEPT
from bleedout_bridge.engine.world.world import World
from bleedout_bridge.protocol.requests import Command
from tests.benchmarks.figures import Figure, ratio
from tests.support.service import BLEEDOUT, Service
from tests.support.steps import ALDRIC, add, clock, combat, do, hit

# Every hit takes a wound point and stuns, and there are points enough for any number of them.
SHEET = ALDRIC | {"wp": 1_000_000, "current_hp": 0}
YEAR = 365 * 24 * 600


def names(count):
    return [f"Scene.{uuid.uuid4().hex[:16]}.Token.{number:016}" for number in range(count)]


class Bench:
    def __init__(self, folder, exits, scale):
        self.folder, self.exits, self.scale = folder, exits, scale

    def count(self, full):
        return max(3, int(full * self.scale))

    def service(self, name, command=None, **options):
        """A fork starts sooner than a real process, so only a quick run may use one."""
        command = command or (BLEEDOUT if self.scale >= 1 else None)
        service = Service(self.folder / name, command=command, **options)
        self.exits.callback(service.close)
        return service

    async def join(self, service, world="world", creatures=()):
        """Returns a function that sends a command and gives the seconds until its result."""
        opening = connect(service.socket_address, proxy=None, max_size=None, compression=None)
        socket = await self.exits.enter_async_context(opening)
        hello = {"type": "hello", "protocol": 1, "token": service.token, "world": world}
        await socket.send(msgpack.packb(hello))
        await socket.recv()

        async def timed(*steps, **fields):
            command = {"type": "command", "id": uuid.uuid4().hex, "steps": steps, **fields}
            frame, start = msgpack.packb(command), perf_counter()
            await socket.send(frame)
            reply = await socket.recv()
            seconds = perf_counter() - start
            assert msgpack.unpackb(reply)["type"] == "result", reply
            return seconds

        if creatures:
            await timed(add(creatures, SHEET))
        return timed

    async def in_turn(self, samples, *sides):
        times = [[await side() for side in sides] for _ in range(self.count(samples))]
        return [median(column) for column in zip(*times, strict=True)]


async def one_hit(bench):
    floor = bench.service("floor", command=[sys.executable, "-m", "tests.benchmarks.floor"])
    bare = await bench.join(floor.launch([str(bench.folder / "floor.sqlite3")]))
    (who,) = names(1)
    ours = await bench.join(bench.service("hit").start(), creatures=[who])
    blow, track = hit(1, who=who), do("track", who, name=who, sheet=SHEET)

    def as_the_module_sends_it():
        return ours(track, blow, receipts=[None, uuid.uuid4().hex], joins=uuid.uuid4().hex)

    sides = lambda: bare(blow), lambda: ours(blow), as_the_module_sends_it
    floor_time, plain, dressed = await bench.in_turn(2000, *sides)
    yield ratio("one hit, to the floor", plain, floor_time, 1.5)
    yield ratio("the same with its sheet and receipt, to the floor", dressed, floor_time, 3)


async def disk(bench):
    service, crowd, hits = bench.service("disk").start(), names(20), bench.count(5000)
    timed = await bench.join(service, creatures=crowd)

    def plain(who):
        return timed(hit(1, who=who))

    def in_combat(who):
        steps = [
            clock(0, combat(1, 0, *crowd[:8])) | {"past": True},
            do("track", who, name="Goblin", sheet=SHEET),
            do("report", who, happening={"kind": "blow", "amount": 1}),
        ]
        return timed(*steps, receipts=[None, None, uuid.uuid4().hex], joins=uuid.uuid4().hex)

    for what, send in (
        ("disk for each hit", plain),
        ("the same with its combat and sheet", in_combat),
    ):
        before = file_size(service)
        for _ in range(hits):
            await send(random.choice(crowd))
        yield Figure(what, (file_size(service) - before) / hits / 1000, 1.5, " KB")


async def injuries(bench):
    crowd, fresh = names(20), names(max(100, bench.count(2000)))
    services = [bench.service(name).start() for name in ("no table", "full table")]
    plain, full = [await bench.join(service, creatures=crowd + fresh) for service in services]
    table = [
        {"name": f"Injury {n}", "text": secrets.token_hex(1000)} for n in range(bench.count(500))
    ]
    option = {"when": ["critical_hit", "big_hit", "down"], "table": table}
    await full({"do": "settings", "options": {"injuries": option}})
    for timed in (plain, full):
        await timed(hit(1, who=crowd[:10], critical=True))
        # Until these are overwritten, the results above would free their pages during the count.
        for _ in range(RESULTS_KEPT):
            await timed(hit(1, who=random.choice(crowd)))

    async def compare(what, targets, **fields):
        before = list(map(file_size, services))
        blows = (hit(1, who=who, **fields) for who in targets)
        times = [(await plain(blow), await full(blow)) for blow in blows]
        base, seconds = map(median, zip(*times, strict=True))
        none, size = (
            (file_size(service) - was) / len(times) / 1000
            for service, was in zip(services, before, strict=True)
        )
        on_disk = Figure(
            "the same on disk", size / none, 1.2, "×", f"{size:.3g} KB to {none:.3g} KB"
        )
        return ratio(what, seconds, base, 1.2), on_disk

    hit_often = random.choices(crowd, k=max(100, bench.count(3000)))
    for figure in (
        *await compare("a hit with a full injury table, to one with none", hit_often),
        *await compare(
            "a hit that takes an injury from it, to one with none", fresh, critical=True
        ),
    ):
        yield figure


def file_size(service):
    """With what is still in the write-ahead log, and without pages that are free for use again."""
    with open_for_reading(DataFolder.at(service.data).database) as database:
        query = """SELECT (page_count - freelist_count) * page_size
                   FROM pragma_page_count, pragma_freelist_count, pragma_page_size"""
        return database.execute(query).fetchone()[0]


async def combat_turn(bench):
    service, living, dead = bench.service("turns").start(), names(8), names(bench.count(2000))

    async def fight(world, corpses, order):
        """Returns a function that passes the turn to the next of the living."""
        timed, turns = await bench.join(service, world, [*living, *corpses]), count()
        await timed(hit(1, who=living))
        if corpses:
            await timed(do("override", corpses, fate="kill"))

        def next_turn():
            rounds, turn = divmod(next(turns), len(living))
            return timed(clock(0, combat(rounds + 1, turn, *order)))

        return next_turn

    none, outside = await fight("none", [], living), await fight("outside", dead, living)
    base, among = await bench.in_turn(1000, none, outside)
    yield ratio(
        "a combat turn with 2,000 dead creatures in play, to one with none", among, base, 1.2
    )
    for listed in (20, 2000):
        inside = await fight(f"{listed} inside", dead, [*living, *dead[:listed]])
        base, among = await bench.in_turn(200, none, inside)
        yield ratio(f"the same with {listed:,} of them still in the tracker", among, base, 1.2)


async def many_creatures(bench):
    service, crowd = bench.service("crowds").start(), names(100)
    timed = await bench.join(service, "fireball", crowd)
    sides = lambda: timed(hit(1, who=crowd[0])), lambda: timed(hit(1, who=crowd))
    single, hundred = await bench.in_turn(200, *sides)
    yield ratio("a command that hits 100 creatures, to one hit", hundred, single, 30)

    patients = await bench.join(service, "ward", crowd)
    await patients(do("override", crowd, set={"wp": 1}), do("override", crowd, fate="stabilise"))
    await patients(do("advance", None, rounds=1))
    single, everyone, named = await bench.in_turn(
        200,
        lambda: timed(hit(1, who=crowd[0])),
        lambda: patients(do("advance", None, rounds=YEAR)),
        lambda: patients(do("advance", crowd, rounds=YEAR)),
    )
    yield ratio("a year for 100 stable creatures, to one hit", everyone, single, 10)
    yield ratio("the same, naming each of them", named, single, 10)

    few, many = names(20), names(bench.count(2000))
    small, large = await bench.join(service, "few", few), await bench.join(service, "many", many)
    base, crowded = await bench.in_turn(
        2000,
        lambda: small(hit(1, who=random.choice(few))),
        lambda: large(hit(1, who=random.choice(many))),
    )
    yield ratio("a hit among 2,000 creatures, to one among 20", crowded, base, 1.2)


async def write_journal(service, crowd, entries):
    folder = DataFolder.at(service.data)
    folder.make()
    with open_for_writing(folder.database) as database:
        # Only to build the journal sooner; the service that is measured opens it as usual.
        database.execute("PRAGMA synchronous=OFF")
        world = await World.open(database, "world", "birthright", None)
        for number in range(entries):
            step = hit(1, who=crowd[number % len(crowd)]) if number else add(crowd, SHEET)
            command = {"type": "command", "id": uuid.uuid4().hex, "steps": [step]}
            await world.change(Command.model_validate(command))
    # As a clean stop leaves it.
    back_up_if_due(folder)


async def long_journal(bench):
    crowd, short, long = names(20), bench.service("short"), bench.service("long")
    await write_journal(short, crowd, bench.count(1000))
    await write_journal(long, crowd, bench.count(100_000))

    async def start_up(service):
        start = perf_counter()
        client = service.start().connect()
        seconds = perf_counter() - start
        client.close()
        service.stop()
        return seconds

    quick, slow = await bench.in_turn(15, lambda: start_up(short), lambda: start_up(long))
    yield ratio("start-up with 100,000 entries, to 1,000", slow, quick, 1.2)
    young, old = await bench.join(short.start()), await bench.join(long.start())
    base, aged = await bench.in_turn(
        2000,
        lambda: young(hit(1, who=random.choice(crowd))),
        lambda: old(hit(1, who=random.choice(crowd))),
    )
    yield ratio("a hit with 100,000 entries, to 1,000", aged, base, 1.2)


async def many_worlds(bench):
    service, crowd = bench.service("worlds").start(), names(20)
    worlds = [await bench.join(service, f"world {n}", crowd) for n in range(bench.count(200))]

    async def play(timed):
        times = []
        for _ in range(bench.count(20)):
            pause = random.random()
            await asyncio.sleep(pause)
            times.append(await timed(hit(1, who=random.choice(crowd))))
            await asyncio.sleep(1 - pause - times[-1])
        return times

    times = [time for world in await asyncio.gather(*map(play, worlds)) for time in world]
    slowest = quantiles(times, n=100, method="inclusive")[-1] * 1000
    resident = psutil.Process(service.process.pid).memory_info().rss / 1e6
    yield Figure("200 worlds, each a hit a second: 99th percentile", slowest, 50, " ms")
    yield Figure("the same: resident memory", resident, 150, " MB")


def measure_service(folder, scale, only, report):
    async def measure(benchmark):
        async with AsyncExitStack() as exits:
            async for figure in benchmark(Bench(folder, exits, scale)):
                report(figure)

    for benchmark in (
        one_hit,
        disk,
        injuries,
        combat_turn,
        many_creatures,
        long_journal,
        many_worlds,
    ):
        if only in benchmark.__name__:
            asyncio.run(measure(benchmark))
