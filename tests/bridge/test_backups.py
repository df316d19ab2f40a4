"""Backups by hand and by the service, and putting one back."""

import json
import os
import signal
import sqlite3
import time
from contextlib import closing
from datetime import datetime, timedelta

import pytest

from bleedout_bridge.data.backups import back_up_if_due
from bleedout_bridge.data.folder import DataFolder
from bleedout_bridge.data.transfer.importing import import_world
from tests.support.service import PATIENCE, bleedout
from tests.support.steps import add, hit, pools


def entries_in(file):
    with closing(sqlite3.connect(file)) as database:
        return database.execute("SELECT count(*) FROM entries").fetchone()[0]


def automatic(data):
    return DataFolder.at(data).backups_of("automatic")


def zero_eight_bytes(file):
    """In the reason that was given for entry 4."""
    file.write_bytes(file.read_bytes().replace(b'"wrong t', bytes(8)))


def test_a_backup_taken_while_serving_can_be_restored(service, campaign, tmp_path):
    copy = tmp_path / "copy.sqlite3"
    assert bleedout("backup", copy, "--data", service.data).returncode == 0
    assert "already exists" in bleedout("backup", copy, "--data", service.data).stderr
    before = pools(campaign, "cleric")
    campaign.command(hit(5, who="cleric"))
    assert "Stop it first" in bleedout("restore", copy, "--data", service.data).stderr
    service.kill()
    assert bleedout("restore", copy, "--data", service.data).returncode == 0
    assert pools(service.start().connect(), "cleric") == before

    service.kill()
    (replaced,) = (service.data / "backups").glob("replaced-*.sqlite3")
    assert bleedout("restore", replaced, "--data", service.data).returncode == 0
    assert pools(service.start().connect(), "cleric") == (3, 14, 0)


def test_the_newest_backup_holds_the_evening_after_each_clean_stop(service):
    service.connect().command(add())
    service.stop()
    gm = service.start().connect()
    gm.command(hit(1))
    gm.command(hit(1))
    service.stop()
    service.start().connect()
    service.stop()
    assert [entries_in(file) for file in automatic(service.data)] == [1, 3]


if hasattr(signal, "SIGHUP"):

    @pytest.mark.parametrize("hang_up", [signal.SIG_DFL, signal.SIG_IGN], ids=["plain", "nohup"])
    def test_closing_its_terminal_is_a_clean_stop_unless_under_nohup(new_service, hang_up):
        inherited = f"import signal; signal.signal(signal.SIGHUP, signal.{hang_up.name})"
        service = new_service(prelude=inherited).start()
        gm = service.connect()
        gm.command(add())
        service.process.send_signal(signal.SIGHUP)
        if hang_up == signal.SIG_IGN:
            assert [gm.command(hit(1))["seq"] for _ in range(3)] == [2, 3, 4]
        else:
            assert service.process.wait(PATIENCE) == 0
            assert [entries_in(file) for file in automatic(service.data)] == [1]


def test_what_a_crash_left_without_a_backup_gets_one_while_play_goes_on(service):
    service.connect().command(add())
    service.kill()
    service.start()
    while "Backed up" not in (log := service.log.read_text(encoding="utf-8")):
        assert "failed" not in log
        time.sleep(0.05)
    assert [entries_in(file) for file in automatic(service.data)] == [1]
    assert service.connect().command(hit(1))["seq"] == 2


def test_the_newest_copies_are_kept_with_the_last_of_each_day_of_play(data, exported, tmp_path):
    folder, file = DataFolder.at(data), tmp_path / "world.json"
    file.write_text(exported, encoding="utf-8")
    automatic(data)[0].unlink()
    noon = datetime.now().replace(hour=12, minute=0, second=0, microsecond=0)
    played = [(90, 0), (60, 0), (30, 0), (9, 0), (9, 1), (2, 0), *((1, n) for n in range(5))]
    moments = [noon - timedelta(days=days_ago, hours=-hour) for days_ago, hour in played]
    for number, moment in enumerate(moments):
        import_world(folder, file, f"world {number}", replace=False)
        os.utime(back_up_if_due(folder), (moment.timestamp(),) * 2)
        assert back_up_if_due(folder) is None
    import_world(folder, file, "today's", replace=False)
    today = back_up_if_due(folder)
    *older, newest = automatic(data)
    kept = [datetime.fromtimestamp(copy.stat().st_mtime) for copy in older]
    assert (kept, newest) == ([moments[n] for n in (2, 4, 5, 9, 10)], today)


def test_damage_inside_a_row_is_never_backed_up_and_pushes_no_copy_out(data, new_service):
    (good,) = automatic(data)
    zero_eight_bytes(data / "bleedout.sqlite3")
    for command in ("doctor", "backup"):
        refused = bleedout(command, "--data", data)
        said = refused.stdout + refused.stderr
        assert refused.returncode == 1
        assert f"{data / 'bleedout.sqlite3'} is damaged: in the world 'world', entry 4" in said
        assert f'restore "{good}"' in said

    service = new_service(data=data).start()
    service.connect("another").command(add())
    assert service.stop() == 0
    logged = map(json.loads, service.log.read_text(encoding="utf-8").splitlines())
    assert {"entry 4" in line["cause"] for line in logged if line["level"] == "error"} == {True}
    assert automatic(data) == [good]


def test_a_backup_with_damage_inside_a_row_is_not_restored(data):
    (backup,) = automatic(data)
    zero_eight_bytes(backup)
    before = (data / "bleedout.sqlite3").read_bytes()
    refused = bleedout("restore", backup, "--data", data)
    assert (refused.returncode, "entry 4 cannot be read" in refused.stderr) == (1, True)
    assert (data / "bleedout.sqlite3").read_bytes() == before


def test_the_other_worlds_are_still_backed_up_while_one_is_damaged(data, new_service):
    (good,) = automatic(data)
    zero_eight_bytes(data / "bleedout.sqlite3")
    service = new_service(data=data).start()
    service.connect("another").command(add(), hit(3))
    service.stop()
    refused = bleedout("backup", "--automatic", "--data", data)
    (partial,) = set((data / "backups").iterdir()) - {good}
    assert (refused.returncode, automatic(data)) == (1, [good])
    assert f"{partial} is newer" in refused.stderr
    assert bleedout("restore", partial, "--data", data).returncode == 0
    assert pools(service.start().connect("another")) == (5, 14, 0)
