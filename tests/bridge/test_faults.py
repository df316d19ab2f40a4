"""Crashes, full disks, and clients and worlds that misbehave."""

import os
import random
import signal
import sqlite3
import subprocess
import threading
import time
from contextlib import closing, suppress

import psutil
import pytest
from websockets.exceptions import ConnectionClosed

from bleedout_bridge.protocol.errors import Close
from tests.support.service import BLEEDOUT, ON_WINDOWS, PATIENCE, bleedout
from tests.support.steps import add, do, hit, pools, rejected

KILLS = int(os.environ.get("BLEEDOUT_KILLS", "5"))
FULL = 1_000_000


def test_ctrl_c_stops_it_cleanly_and_a_restart_loses_nothing(service):
    before = service.connect()
    before.command(add(), hit(10))
    assert service.stop() == 0
    assert "Traceback" not in service.log.read_text(encoding="utf-8")
    after = service.start().connect()
    assert (after.seq, after.creatures, after.details) == (1, before.creatures, before.details)


def test_ctrl_c_held_down_stops_it_as_cleanly(service):
    service.connect().command(add())
    while service.process.poll() is None:
        service.process.send_signal(signal.CTRL_BREAK_EVENT if ON_WINDOWS else signal.SIGINT)
        with suppress(subprocess.TimeoutExpired):
            service.process.wait(timeout=0.002)
    assert service.stop() == 0
    assert "Traceback" not in service.log.read_text(encoding="utf-8")


@pytest.mark.timeout(120 + 10 * KILLS)
def test_every_hit_applies_once_and_in_order_through_kills_at_any_moment(service):
    chance, pair = random.Random(6), ["kara", "bran"]
    service.connect(ruleset="novus").command(add(pair, {"hp": FULL}))
    answered = 0

    def send_next(client):
        nonlocal answered
        result = client.command(hit(1, who=pair), id=f"hit {answered}")
        answered += 1
        assert result["seq"] == 1 + answered
        assert [view["hp"] for view in result["creatures"].values()] == [FULL - answered] * 2

    for _ in range(KILLS):
        client = service.connect()
        assert client.seq - 1 in (answered, answered + 1)
        # It may be one that was stored and not answered. However slow, each run gets this far.
        send_next(client)
        killer = threading.Timer(chance.uniform(0, 0.08), service.kill)
        killer.start()
        with suppress(ConnectionClosed):
            while True:
                send_next(client)
        killer.join()
        service.start()
    send_next(service.connect())
    assert service.connect().creatures["bran"]["hp"] == FULL - answered


def test_a_failed_write_is_an_error_and_leaves_memory_equal_to_disk(service):
    gm = service.connect()
    gm.command(add(), hit(3))
    # It fails on the last row of the transaction, after the others have been written.
    trap = "CREATE TRIGGER trap BEFORE INSERT ON timeline BEGIN SELECT RAISE(FAIL, 'I/O'); END"
    with closing(sqlite3.connect(service.data / "bleedout.sqlite3")) as database:
        database.execute(trap)
        with rejected("storage", "Nothing changed"):
            gm.command(hit(4), id="second")
        assert pools(service.connect()) == (5, 14, 0)
        database.execute("DROP TRIGGER trap")
    assert gm.command(hit(4), id="second")["seq"] == 2
    service.kill()
    assert pools(service.start().connect()) == (1, 14, 0)


if hasattr(psutil, "RLIMIT_FSIZE"):

    def test_a_disk_with_no_room_is_an_error_until_there_is_room(service):
        gm = service.connect(ruleset="novus")
        gm.command(add(sheet={"hp": FULL}))
        process = psutil.Process(service.process.pid)
        unlimited = process.rlimit(psutil.RLIMIT_FSIZE)
        process.rlimit(psutil.RLIMIT_FSIZE, (300_000, unlimited[1]))
        replies = [gm.request(type="command", steps=[hit(1)]) for _ in range(100)]
        taken = sum(reply["type"] == "result" for reply in replies)
        assert (replies[-1]["code"], taken > 0) == ("storage", True)
        assert service.connect().creatures["aldric"]["hp"] == FULL - taken
        process.rlimit(psutil.RLIMIT_FSIZE, unlimited)
        gm.command(hit(1))
        service.kill()
        assert service.start().connect().creatures["aldric"]["hp"] == FULL - taken - 1


def test_a_second_service_on_the_same_data_is_refused(service):
    second = bleedout("serve", "--port", 0, "--data", service.data)
    assert (second.returncode, "already running" in second.stderr) == (1, True)
    assert service.connect().seq == 0


def test_a_port_in_use_gets_a_plain_error(service, tmp_path):
    second = bleedout("serve", "--port", service.port, "--data", tmp_path / "other")
    assert second.returncode == 1
    assert second.stderr.startswith(f"Error: Port {service.port} is already in use")


def test_a_client_that_stops_reading_is_dropped_and_holds_up_nobody(service):
    stuck = service.connect(role="table", max_queue=1, close_timeout=0)
    heir = service.connect(role="table")
    crowd = [f"goblin {number}" for number in range(100)]
    heir.command(add(crowd))
    wordy = do("override", crowd, set={"hp": 1, "temp_hp": 1, "wp": 1}, reason="🩸" * 1000)
    for _ in range(100):
        heir.command(wordy)
        if heir.lease:
            break
    assert heir.lease
    assert stuck.seq == 0


def test_a_world_that_cannot_be_read_stops_no_other(service):
    for world in ("sound", "broken"):
        service.connect(world).command(add(), hit(3))
    service.stop()
    with closing(sqlite3.connect(service.data / "bleedout.sqlite3")) as database, database:
        database.execute("UPDATE timeline SET record = '{' WHERE creature = 2")
    service.start()
    with pytest.raises(ConnectionClosed) as closed:
        service.connect("broken")
    assert closed.value.rcvd.code == Close.WORLD_UNREADABLE
    assert pools(service.connect("sound")) == (5, 14, 0)
    assert "damaged: in the world 'broken'" in bleedout("doctor", "--data", service.data).stdout


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_the_odds_worker_does_not_outlive_a_killed_service(new_service):
    service = new_service(command=BLEEDOUT).start()
    gm = service.connect()
    gm.command(add(), hit(23, 10))
    gm.ask(type="odds", who=["aldric"])
    children = psutil.Process(service.process.pid).children()
    service.kill()
    assert children
    deadline = time.monotonic() + PATIENCE
    while lingering := list(filter(is_alive, children)):
        assert time.monotonic() < deadline, lingering
        time.sleep(0.02)
