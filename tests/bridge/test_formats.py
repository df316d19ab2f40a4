"""What every released format stored opens whole. samples/README.md says what was played."""

import json

import pytest

from bleedout_bridge.data.database import FORMAT, open_for_reading, stored_format
from bleedout_bridge.data.errors import Unusable
from bleedout_bridge.data.folder import DataFolder
from bleedout_bridge.data.soundness import check_file
from bleedout_bridge.data.transfer.importing import import_world
from tests.support.samples import SAMPLES, place, place_with_damaged_worlds
from tests.support.service import bleedout
from tests.support.steps import do, hit, pools


def opened(service, sample):
    if sample.endswith(".json"):
        import_world(DataFolder.at(service.data), SAMPLES / sample, None, replace=False)
    else:
        place(service.data, sample)
    return service.start().connect("sample")


def format_of(file):
    with open_for_reading(file) as database:
        return stored_format(database)


def contents(file):
    with open_for_reading(file) as database:
        return list(database.iterdump())


@pytest.mark.parametrize("sample", ["format-1.sqlite3", "format-1.json"])
def test_what_format_1_stored_still_opens_whole(new_service, sample):
    gm = opened(new_service(), sample)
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


@pytest.mark.parametrize("ending", ["sqlite3", "json"])
@pytest.mark.parametrize("sample", ["format-1-revised", "format-2"])
def test_held_time_waits_and_revisions_go_on_where_they_were(new_service, sample, ending):
    service = new_service()
    gm = opened(service, f"{sample}.{ending}")

    def bleeding():
        return gm.creatures["kara"]["hp"], gm.creatures["tam"]["hp"], gm.world["held"]

    def revise(kind, seq):
        gm.ask(type=kind, seq=seq)
        return bleeding()

    held = {"seconds": 100, "who": ["kara"]}
    assert (bleeding(), gm.world["options"]["death_margin"]) == ((165, 165, held), 20)
    assert [entry["seq"] for entry in gm.history() if entry["undone"]] == [20, 6, 2]
    assert gm.command(hit(1), id="first blow")["seq"] == 5
    assert gm.command(hit(1), receipts=["first receipt"])["creatures"] == {}

    gm.command(do("answer", "bran", prompt=gm.details["bran"]["prompt"]["id"], approve=True))
    assert gm.creatures["bran"]["conditions"] == ["dead"]
    assert (revise("undo", 24), revise("redo", 24)) == ((170, 170, held), (165, 165, held))
    assert revise("redo", 20)[2] is None
    assert revise("undo", 20) == (165, 165, held)
    # 20 rounds at 1 + 2 a round.
    run = gm.command({"do": "held_time", "choice": "run"})
    assert bleeding() == (105, 165, None)
    gm.ask(type="undo", seq=run["seq"])
    assert revise("undo", 18) == (165, 165, {"seconds": 200, "who": ["kara"]})
    assert revise("undo", 16) == (185, 185, {"seconds": 300, "who": ["kara"]})
    gm.ask(type="undo", seq=12)
    assert gm.world["options"] == {"injuries": None, "death_margin": 11}

    gm.ask(type="undo", seq=11)
    assert (pools(gm), pools(gm, "ogre")) == ((0, 0, 1), (0, 14, 0))
    assert gm.details["ghost"]["tracked"] is False
    gm.ask(type="undo", seq=10)
    gm.ask(type="undo", seq=9)
    assert (gm.details["ghost"]["tracked"], pools(gm, "ogre")) == (True, (0, 12, 0))
    gm.ask(type="redo", seq=6)
    (blow,) = (entry for entry in gm.history() if entry["seq"] == 5)
    assert next(event["roll"]["faces"] for event in blow["events"] if event["roll"]) == [1]
    gm.ask(type="redo", seq=2)
    assert (gm.world["last_downtime"], gm.world["downtime_offer"]) == (2, 0)
    assert check_file(service.data / "bleedout.sqlite3") == 1


@pytest.mark.parametrize("ending", ["sqlite3", "json"])
def test_fifth_third_and_injuries_go_on_where_they_were(new_service, ending):
    gm = opened(new_service(), f"format-2-rulesets.{ending}")
    mira = gm.creatures["mira"]
    assert (mira["hp"], mira["failures"], mira["injuries"]) == (0, 2, ["Torn calf"])
    assert gm.details["mira"]["injuries"][0]["text"] == "Walks with a stick."
    assert (gm.creatures["goblin"]["hp"], bool(gm.details["bran"]["last_try"])) == (1, True)

    for seq in (9, 5):
        gm.ask(type="undo", seq=seq)
    assert gm.creatures["goblin"]["conditions"] == ["dead"]
    assert (gm.creatures["mira"]["hp"], gm.creatures["mira"]["injuries"]) == (9, [])
    gm.command({"do": "ruleset", "ruleset": "third"})
    assert (gm.creatures["ogre"]["hp"], gm.creatures["ogre"]["bleed"]) == (-5, 2)


def test_an_older_file_is_backed_up_as_it_was_and_upgraded_once(new_service):
    service = new_service()
    file = place(service.data, "format-1.sqlite3")
    for _ in range(2):
        service.start().stop()
    (backup,) = DataFolder.at(service.data).backups_of("before-upgrade")
    assert (format_of(file), format_of(backup)) == (FORMAT, 1)
    assert contents(backup) == contents(SAMPLES / "format-1.sqlite3")


def test_an_older_file_is_checked_copied_exported_and_restored_as_it_is(tmp_path):
    data, copy, export = tmp_path / "data", tmp_path / "copy", tmp_path / "world.json"
    file = place(data, "format-1-revised.sqlite3")
    assert "is sound. Worlds: 1" in bleedout("doctor", "--data", data).stdout
    assert bleedout("backup", copy, "--data", data).returncode == 0
    assert bleedout("export", "sample", export, "--data", data).returncode == 0
    assert file.read_bytes() == (SAMPLES / "format-1-revised.sqlite3").read_bytes()
    assert bleedout("restore", copy, "--data", data).returncode == 0
    assert contents(file) == contents(SAMPLES / "format-1-revised.sqlite3")
    assert import_world(DataFolder.at(data), export, "twin", replace=False).entries == 25
    assert check_file(file) == 2


def test_damaged_worlds_stop_an_upgrade_until_the_gm_goes_on_without_them(new_service):
    service = new_service()
    file = place_with_damaged_worlds(service.data)
    before = contents(file)
    refused = bleedout("serve", "--port", 0, "--data", file.parent).stderr
    assert "in the world 'Old road' ('road'), entry 1 cannot be read; in the world 'x'" in refused
    assert "bleedout upgrade --without-damaged" in refused
    assert (format_of(file), contents(file)) == (1, before)

    folder = DataFolder.at(service.data)
    folder.new_backup("automatic").write_bytes(b"from before the damage")
    assert bleedout("upgrade", "--without-damaged", "--data", file.parent).returncode == 0
    (sound,) = folder.backups_of("before-upgrade-automatic")
    assert (sound.read_bytes(), folder.backups_of("automatic")) == (b"from before the damage", [])
    (backup,) = folder.backups_of("before-upgrade-from")
    assert (contents(backup), check_file(file)) == (before, 1)
    assert pools(service.start().connect("sample"), "ogre") == (8, 19, 0)


@pytest.mark.parametrize(
    ("harm", "words"),
    [
        (lambda world: world["entries"][3]["summary"].pop("reversal"), "entry 4 cannot"),
        (lambda world: world["creatures"][0]["timeline"][1]["moves"][0].clear(), "'aldric'"),
        (lambda world: world["state"].update(held_rounds=[]), "cannot be read"),
        (lambda world: world.update(world_moves=[]), "has no 'world_moves'"),
    ],
)
def test_a_damaged_export_of_format_1_is_refused_plainly(tmp_path, harm, words):
    world = json.loads((SAMPLES / "format-1.json").read_bytes())
    harm(world)
    (tmp_path / "bad.json").write_text(json.dumps(world), encoding="utf-8")
    with pytest.raises(Unusable, match=words):
        import_world(DataFolder.at(tmp_path), tmp_path / "bad.json", None, replace=False)
    assert check_file(tmp_path / "bleedout.sqlite3") == 0
