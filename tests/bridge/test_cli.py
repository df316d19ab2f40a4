"""The commands for setting up: install-module, doctor and demo."""

import json
import os
import socket
import sys
import zipfile

import pytest

from bleedout_bridge import VERSION
from bleedout_bridge.data.folder import DataFolder
from bleedout_bridge.server.upkeep import foundry
from bleedout_rules import RULESETS
from tests.support.service import ServiceError, bleedout


@pytest.fixture
def user_data(built, tmp_path):
    (tmp_path / "Foundry VTT" / "Data" / "modules").mkdir(parents=True)
    return tmp_path / "Foundry VTT"


def doctor(service, user_data, *arguments, **variables):
    places = ("--data", service.data, "--foundry-data", user_data)
    result = bleedout("doctor", *places, *arguments, **variables)
    problems = [line for line in result.stdout.splitlines() if line.startswith("PROBLEM")]
    assert result.returncode == bool(problems), result.stderr
    return "\n".join(problems)


@pytest.mark.parametrize("typed", [".", "Data", "Data/modules"])
def test_the_module_is_installed_from_any_of_foundrys_folders(user_data, typed):
    module = user_data / "Data" / "modules" / "bleedout"
    module.mkdir()
    (module / "stale.js").touch()
    assert bleedout("install-module", "--foundry-data", user_data / typed).returncode == 0
    manifest = json.loads((module / "module.json").read_bytes())
    assert (manifest["id"], manifest["version"]) == ("bleedout", VERSION)
    named = [*manifest["esmodules"], manifest["styles"][0]["src"], manifest["languages"][0]["path"]]
    assert all((module / name).is_file() for name in named)
    assert not (module / "stale.js").exists()


@pytest.mark.parametrize(
    ("platform", "usual"),
    [("win32", "Local"), ("darwin", "Library/Application Support"), ("linux", ".local/share")],
)
def test_foundry_is_found_on_each_platform_even_when_moved(monkeypatch, user_data, platform, usual):
    home = user_data.parent
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(home))
    monkeypatch.setenv("LOCALAPPDATA", str(home / "Local"))
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    monkeypatch.setattr(sys, "platform", platform)
    folder = home / usual / "FoundryVTT"
    (folder / "Data").mkdir(parents=True)
    assert foundry.find_data(None, DataFolder(home)) == folder / "Data"
    (folder / "Config").mkdir()
    (folder / "Config" / "options.json").write_text(json.dumps({"dataPath": str(user_data)}))
    assert foundry.find_data(None, DataFolder(home)) == user_data / "Data"


def test_a_mistyped_folder_is_named_and_not_made(built, tmp_path):
    refused = bleedout("install-module", "--foundry-data", tmp_path / "Fuondry")
    assert (refused.returncode, "Fuondry is not a folder" in refused.stderr) == (1, True)
    assert list(tmp_path.iterdir()) == []


def test_the_zip_has_the_manifest_at_its_root(built, tmp_path):
    assert bleedout("install-module", "--zip", tmp_path / "module.zip").returncode == 0
    names = zipfile.ZipFile(tmp_path / "module.zip").namelist()
    assert {"module.json", "bleedout.js", "lang/en.json"} <= set(names)


def test_the_doctor_passes_a_sound_set_up_and_names_each_problem(service, user_data):
    assert "It is not installed" in doctor(service, user_data)
    bleedout("install-module", "--foundry-data", user_data)
    assert doctor(service, user_data) == ""
    assert "refuses this token" in doctor(service, user_data, BLEEDOUT_TOKEN="another")

    service.stop()
    assert doctor(service, user_data) == ""
    with socket.create_server(("127.0.0.1", 0)) as other:
        assert "another program" in doctor(service, user_data, "--port", other.getsockname()[1])
    (user_data / "Data/modules/bleedout/module.json").write_text('{"version": "0.0.1"}')
    assert "Version 0.0.1 is installed" in doctor(service, user_data)
    (service.data / "bleedout.sqlite3").write_text("scribble")
    assert "damaged" in doctor(service, user_data)
    if os.name == "posix":
        (service.data / "token").chmod(0o644)
        assert "Other users can read" in doctor(service, user_data)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_demo_has_a_party_in_mid_fight(new_service, ruleset):
    demo = new_service().launch(["demo", "--no-browser", "--ruleset", ruleset])
    assert demo.pairing.endswith("&world=demo")
    details = demo.connect("demo").details.values()
    assert (len(details), sum(each["player"] for each in details)) == (16, 4)
    assert sum(each["player"] and each["status"]["at_risk"] for each in details) == 2
    with pytest.raises(ServiceError, match="The demo keeps nothing"):
        demo.upkeep("autostart", on=True)
    assert demo.stop() == 0
