"""Data that must be refused, and left as it is."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bleedout_bridge.data.errors import Unusable
from bleedout_bridge.data.soundness import check_file
from tests.support.service import bleedout
from tests.support.steps import add, hit, pools


def make_newer(file):
    with closing(sqlite3.connect(file)) as database:
        database.execute("PRAGMA user_version=99")


def scribble(file):
    content = bytearray(file.read_bytes())
    content[4096 * 5 : 4096 * 7] = b"\xff" * 8192
    file.write_bytes(content)


@pytest.mark.parametrize(
    ("harm", "words"),
    [
        (make_newer, "newer Bleedout"),
        (scribble, "damaged"),
        (lambda file: file.write_bytes(file.read_bytes()[:9000]), "damaged"),
        (lambda file: file.write_bytes(b"not a database at all"), "damaged"),
        (lambda file: file.write_bytes(b""), "damaged"),
    ],
    ids=["newer", "scribbled on", "cut short", "something else", "emptied"],
)
def test_a_newer_or_damaged_file_is_refused_by_name_and_left_alone(data, harm, words):
    file = data / "bleedout.sqlite3"
    harm(file)
    content = file.read_bytes()
    refused = bleedout("serve", "--port", 0, "--data", data)
    assert refused.returncode == 1
    assert str(file) in refused.stderr
    assert words in refused.stderr
    assert file.read_bytes() == content


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["restore", "world.json", "--data", "data"], "use `bleedout import`"),
        (["import", "data/bleedout.sqlite3", "--data", "data"], "use `bleedout restore`"),
        (["import", "world.json", "--as", "x" * 201, "--data", "data"], "200 characters"),
        (["backup", "nowhere/copy", "--data", "data"], "no folder nowhere"),
        (["backup", "--data", "nowhere"], "no Bleedout data"),
        (["doctor", "--data", "data/bleedout.sqlite3"], "Give the folder"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_slip_on_the_command_line_is_named(data, exported, monkeypatch, arguments, words):
    monkeypatch.chdir(data.parent)
    Path("world.json").write_text(exported, encoding="utf-8")
    refused = bleedout(*arguments)
    assert (refused.returncode, words in refused.stderr) == (1, True), refused.stderr
    assert not Path("nowhere").exists()


def test_a_file_that_was_taken_from_its_log_is_asked_for_and_loses_nothing(service, tmp_path):
    service.connect().command(add(), hit(3))
    service.kill()
    file = service.data / "bleedout.sqlite3"
    moved = file.rename(tmp_path / "moved")
    assert "Put the file back" in bleedout("serve", "--port", 0, "--data", service.data).stderr
    moved.rename(file)
    assert pools(service.start().connect()) == (5, 14, 0)


def test_an_emptied_file_is_refused_with_its_log_left_beside_it(service):
    service.connect().command(add(), hit(3))
    service.kill()
    file, log = service.data / "bleedout.sqlite3", service.data / "bleedout.sqlite3-wal"
    logged = log.read_bytes()
    file.write_bytes(b"")
    for command in (["serve", "--port", 0], ["doctor"], ["backup"]):
        refused = bleedout(*command, "--data", service.data)
        assert "left untouched" in refused.stdout + refused.stderr
        assert (file.read_bytes(), log.read_bytes()) == (b"", logged)


def test_a_log_that_is_missing_after_a_crash_is_named_with_every_way_out(service, tmp_path):
    service.connect().command(add(), hit(3))
    service.stop()
    (backup,) = (service.data / "backups").iterdir()
    service.start().connect().command(hit(4))
    service.kill()
    log = service.data / "bleedout.sqlite3-wal"
    moved = log.rename(tmp_path / "log")
    for command in (["doctor"], ["serve", "--port", 0], ["backup"]):
        refused = bleedout(*command, "--data", service.data)
        said = refused.stdout + refused.stderr
        assert (refused.returncode, f"{log}, which held its latest entries" in said) == (1, True)
        assert f'restore "{backup}"' in said
    restored, resigned = (shutil.copytree(service.data, tmp_path / name) for name in "ab")
    assert bleedout("restore", backup, "--data", restored).returncode == 0
    (resigned / "bleedout.open").unlink()
    assert [check_file(data / "bleedout.sqlite3") for data in (restored, resigned)] == [1, 1]

    moved.rename(log)
    assert pools(service.start().connect()) == (1, 14, 0)


@pytest.mark.parametrize(
    ("table", "column"),
    [
        ("worlds", "state"),
        ("world_moves", "step"),
        *(("entries", column) for column in ("summary", "request")),
        ("results", "frame"),
        *(("timeline", column) for column in ("moves", "events", "record")),
    ],
)
def test_eight_bytes_overwritten_inside_any_row_are_found(data, table, column):
    file = data / "bleedout.sqlite3"
    with closing(sqlite3.connect(file, isolation_level=None)) as database:
        as_bytes, kind = (
            f"CAST({column} AS BLOB)",
            "BLOB" if column in ("record", "frame") else "TEXT",
        )
        change = f"UPDATE {table} SET {column} = CAST(? AS {kind}) WHERE {as_bytes} = ?"
        rows = f"SELECT {as_bytes} FROM {table} WHERE length({column}) > 20"
        stored = database.execute(rows).fetchall()
        for (value,) in stored:
            for filling, at in ((b"\0", 4), (b"\xff", 4), (b"\0", len(value) // 2)):
                harmed = value[:at] + filling * 8 + value[at + 8 :]
                database.execute(change, (harmed, value))
                with pytest.raises(Unusable, match="damaged: in the world 'world'"):
                    check_file(file)
                database.execute(change, (value, harmed))
    assert (len(stored) > 0, check_file(file)) == (True, 1)


def test_an_index_that_disagrees_with_its_table_is_found(data):
    file = data / "bleedout.sqlite3"
    with closing(sqlite3.connect(file)) as database:
        query = "SELECT rootpage FROM sqlite_master WHERE name = 'sqlite_autoindex_worlds_1'"
        (page,) = database.execute(query).fetchone()
    content = bytearray(file.read_bytes())
    place = content.index(b"world", (page - 1) * 4096)
    content[place : place + 5] = b"other"
    file.write_bytes(content)
    with pytest.raises(Unusable, match="missing from index"):
        check_file(file)


def test_doctor_names_a_blanked_log_and_a_file_that_is_gone(service):
    service.connect().command(add())
    service.stop()
    service.start().connect().command(hit(1))
    service.kill()
    file, log = (service.data / f"bleedout.sqlite3{ending}" for ending in ("", "-wal"))
    entries = log.read_bytes()

    def problem():
        report = bleedout("doctor", "--data", service.data)
        assert report.returncode == 1
        return report.stdout

    log.write_bytes(bytes(len(entries)))
    assert "is missing or damaged" in problem()
    log.write_bytes(entries)
    file.unlink()
    assert "beside it holds its latest entries" in problem()
    log.unlink()
    assert "puts the newest backup in its place" in problem()
