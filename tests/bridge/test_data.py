"""The stored format, backups, and moving worlds."""

import json
import os
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from bleedout_bridge.storage.backups import KEPT, back_up_if_due
from bleedout_bridge.storage.database import open_for_reading
from bleedout_bridge.storage.folder import DataFolder
from bleedout_bridge.transfer import export_world
from tests.support.service import Service, bleedout
from tests.support.steps import ALDRIC, add, clock, combat, do, hit, pools

SAMPLES = Path(__file__).parent / "samples"


def play_a_campaign(gm):
    gm.command(add(name="Áldric 勇者", player=True), add("cleric", ALDRIC | {"heal": 9}), clock(0))
    slip = gm.command(hit(3), receipts=["slip"], by="Dana")
    gm.command(hit(17), do("assign", healer="cleric"))
    gm.ask(type="undo", seq=slip["seq"], reason="wrong token")
    gm.command({"do": "settings", "options": {"natural_saves": True}}, {"do": "triage"})
    gm.command(clock(10**6, combat(1, 0, "aldric")), do("override", set={"hp": 2}, reason="\x7f"))


@pytest.fixture
def campaign(service):
    gm = service.connect()
    play_a_campaign(gm)
    return gm


@pytest.fixture(scope="module")
def finished_campaign(built, tmp_path_factory):
    service = Service(tmp_path_factory.mktemp("campaign") / "data").start()
    try:
        play_a_campaign(service.connect())
        service.stop()
    finally:
        service.close()
    return service.data


@pytest.fixture
def data(finished_campaign, tmp_path):
    """A data folder that holds the campaign, with no service on it."""
    return shutil.copytree(finished_campaign, tmp_path / "data")


@pytest.fixture(scope="module")
def exported(finished_campaign):
    return bleedout("export", "world", "--data", finished_campaign).stdout


def same_world(one, other):
    views = [(c.seq, c.creatures, c.details, c.history(), c.world["held"]) for c in (one, other)]
    return views[0] == views[1]


@pytest.mark.parametrize("sample", ["format-1.sqlite3", "format-1.json"])
def test_what_format_1_stored_still_opens_whole(new_service, sample):
    """samples/README.md says what was played."""
    service = new_service()
    if sample.endswith(".json"):
        assert bleedout("import", SAMPLES / sample, "--data", service.data).returncode == 0
    else:
        service.data.mkdir()
        shutil.copy(SAMPLES / sample, service.data / "bleedout.sqlite3")
    gm = service.start().connect("sample")
    assert (pools(gm), pools(gm, "mira"), pools(gm, "ogre")) == ((0, 0, 1), (0, 6, 0), (8, 19, 0))
    assert gm.details["aldric"]["care"]["healer"] == "cleric"
    assert gm.details["aldric"]["status"]["reasons"]["wound"]["cause"]["facts"]["amount"] == 23
    assert (gm.world["settings"]["rolls"], gm.world["held"]["seconds"]) == ("players", 120)
    assert [entry["seq"] for entry in gm.history() if entry["undone"]] == [5]
    assert gm.command(hit(1), id="first blow")["seq"] == 4
    assert gm.command(hit(1), receipts=["first receipt"])["creatures"] == {}

    gm.command(do("answer", "mira", prompt=gm.details["mira"]["prompt"]["id"], faces=[20]))
    assert pools(gm, "mira") == (0, 5, 0)
    gm.ask(type="redo", seq=5)
    gm.ask(type="undo", seq=4)
    assert (pools(gm), pools(gm, "ogre")) == ((8, 14, 0), (1, 19, 0))
    gm.command({"do": "ruleset", "ruleset": "novus"})
    assert (gm.creatures["kara"]["hp"], gm.creatures["kara"]["bleeds"]) == (4, [2])


def make_newer(file):
    with closing(sqlite3.connect(file)) as database:
        database.execute("PRAGMA user_version=2")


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


def test_a_few_automatic_backups_are_kept_one_for_each_day_of_play(data):
    folder = DataFolder.at(data)
    first = back_up_if_due(folder)
    assert back_up_if_due(folder) is None
    for days_ago in range(KEPT + 3, 1, -1):
        newest = max(folder.backups.iterdir(), key=os.path.getmtime)
        os.utime(newest, (time.time() - days_ago * 86_400,) * 2)
        assert back_up_if_due(folder)
    kept = list(folder.backups.iterdir())
    assert len(kept) == KEPT
    assert min(map(os.path.getmtime, kept)) > time.time() - (KEPT + 1) * 86_400
    assert first.name.startswith("automatic-")


def test_a_world_moves_with_its_history(service, campaign, new_service, tmp_path):
    file, elsewhere = tmp_path / "world.json", new_service()
    assert bleedout("export", "world", file, "--data", service.data).returncode == 0
    assert "Áldric 勇者" in file.read_text(encoding="utf-8")
    assert bleedout("import", file, "--data", elsewhere.data).returncode == 0
    moved = elsewhere.start().connect()
    assert same_world(moved, campaign)
    assert bleedout("export", "world", "--data", elsewhere.data).stdout == file.read_text("utf-8")
    assert (
        moved.ask(type="redo", seq=2)["creatures"] == campaign.ask(type="redo", seq=2)["creatures"]
    )


def test_an_import_replaces_a_world_only_when_told_to(service, campaign, tmp_path):
    file = tmp_path / "world.json"
    text = bleedout("export", "world", "--data", service.data).stdout
    # As PowerShell's redirection saves it.
    file.write_text(text, encoding="utf-16", newline="\r\n")
    campaign.command(hit(5, who="cleric"))
    service.stop()
    assert "--replace" in bleedout("import", file, "--data", service.data).stderr
    assert bleedout("import", file, "--as", "twin", "--data", service.data).returncode == 0
    assert bleedout("import", file, "--replace", "--data", service.data).returncode == 0
    assert same_world(service.start().connect(), service.connect("twin"))
    assert pools(service.connect(), "cleric") == (8, 14, 0)
    assert list((service.data / "backups").glob("before-import-*"))


def first_state(world):
    return world["creatures"][0]["timeline"][0]["record"]


@pytest.mark.parametrize(
    ("harm", "words"),
    [
        (lambda world: world.update(bleedout=2), "newer Bleedout"),
        (lambda world: world.pop("bleedout"), "not a world"),
        (lambda world: world["entries"][1].pop("result"), "entries.1.result"),
        (lambda world: world["entries"].append(world["entries"][0]), "twice"),
        (lambda world: world["entries"].pop(), "entry 6 is missing"),
        (lambda world: world["state"]["clock"].update(time=float("nan")), "clock.time"),
        (lambda world: first_state(world)["profile"]["sheet"].update(size="big"), "'aldric'"),
        (lambda world: world["creatures"][0]["timeline"].pop(), "'aldric' at entry 6 is missing"),
        (lambda world: world["state"].update(options_by_ruleset={"novus": {"x": 1}}), "'x'"),
        (lambda world: first_state(world).clear(), "'aldric'"),
    ],
)
def test_a_bad_export_is_refused_and_replaces_nothing(data, exported, tmp_path, harm, words):
    world = json.loads(exported)
    harm(world)
    (tmp_path / "bad.json").write_text(json.dumps(world), encoding="utf-8")
    refused = bleedout("import", tmp_path / "bad.json", "--replace", "--data", data)
    assert (refused.returncode, words in refused.stderr) == (1, True), refused.stderr
    with open_for_reading(data / "bleedout.sqlite3") as database:
        assert export_world(database, "world") == exported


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


def test_a_creatures_history_exports_as_a_scenario_that_plays(service, campaign, tmp_path):
    file = tmp_path / "report.yaml"
    bleedout("export", "world", file, "--creature", "Áldric 勇者", "--data", service.data)
    assert file.read_text(encoding="utf-8") == campaign.ask(type="scenario", who="aldric")["text"]
    played = bleedout("play", file, "--json")
    assert played.returncode == 0, played.stderr
    last = json.loads(played.stdout.splitlines()[-1])
    assert list(last["creatures"].values()) == [campaign.creatures["aldric"]]


def test_a_file_that_was_taken_from_its_log_is_asked_for_and_loses_nothing(service, tmp_path):
    service.connect().command(add(), hit(3))
    service.kill()
    file = service.data / "bleedout.sqlite3"
    moved = file.rename(tmp_path / "moved")
    assert "Put the file back" in bleedout("serve", "--port", 0, "--data", service.data).stderr
    moved.rename(file)
    assert pools(service.start().connect()) == (5, 14, 0)
