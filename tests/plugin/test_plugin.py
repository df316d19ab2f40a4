"""A ruleset in a package of its own plays with no change to Bleedout, and may go missing."""

import json
import os
import re
import subprocess
import sys
import zipfile

import pytest
from websockets.exceptions import ConnectionClosed

from bleedout_rules.installed import BUILT_IN
from tests.support.plugin import GRIT, on_path
from tests.support.service import bleedout, environment
from tests.support.steps import add, do, hit, kinds, rejected

PAGE = (GRIT.parents[2] / "docs" / "adding-a-ruleset.md").read_text(encoding="utf-8")
ADA, BO = add("ada", {"hp": 10}, player=True), add("bo", {"hp": 10, "medic": 4}, player=True)


@pytest.mark.parametrize(
    "file", ["pyproject.toml", "bleedout_grit/__init__.py", "bleedout_grit/words.json", "fall.yaml"]
)
def test_the_manual_shows_the_example_as_it_is(file):
    assert f"\n{(GRIT / file).read_text(encoding='utf-8')}```\n" in PAGE


def test_the_manuals_commands_print_what_it_shows(with_grit):
    sessions = re.findall(r"```console\n\$ bleedout (\w+) fall.yaml\n(.*?)```", PAGE, re.DOTALL)
    assert [command for command, _ in sessions] == ["play", "odds"]
    for command, shown in sessions:
        result = bleedout(command, GRIT / "fall.yaml", **with_grit)
        assert (result.returncode, result.stdout) == (0, shown)


def test_the_library_plays_and_words_it_even_if_it_is_imported_first(with_grit):
    script = """import bleedout_grit
from bleedout_rules import Game, words
game = Game("grit")
game.add("Ada", {"hp": 10, "current_hp": 0})
print(words.say_event(game.play({"do": "advance", "dice": [11]}).events[0]))"""
    printed = subprocess.check_output([sys.executable, "-c", script], env=environment(**with_grit))
    assert printed.decode().strip() == "Ada rallies, with 1 hit point."


def test_it_plays_in_the_service(new_service, with_grit):
    gm = new_service(**with_grit).start().connect(ruleset="grit")
    assert gm.welcome["rulesets"][-1]["title"] == "Grit"
    gm.command(ADA, BO)
    blow = gm.command(do("report", "ada", happening={"kind": "blow", "amount": 12}))
    assert gm.creatures["ada"]["conditions"] == ["fading"]

    # It dies of three failed saves at even odds. Bo adds two even tries between them.
    reply = gm.ask(type="odds", who=["ada"])
    chances = [choice["survives"] for choice in reply["odds"]["ada"]["choices"]]
    assert (chances, reply["assignment"]) == (pytest.approx([7 / 8, 31 / 32]), {"ada": "bo"})
    ada = gm.ask(type="deadliness", ruleset="grit", options={"save_dc": 16})["party"][0]
    assert list(ada["now"].values()) == pytest.approx([10, 7 / 8, "bo", 31 / 32])
    assert ada["proposed"]["alone"] == pytest.approx(1 - 0.75**3)

    gm.command(do("settings", None, rolls="players"), hit(1, who="ada"), hit(1, who="ada"))
    gm.command(do("start_turn", "ada"))
    gm.command(do("answer", "ada", prompt=gm.details["ada"]["prompt"]["id"], faces=[10]))
    death = gm.details["ada"]["prompt"]
    assert (death["kind"], death["view"]["strikes"]) == ("death", 3)
    gm.command(do("answer", "ada", prompt=death["id"], approve=False))
    assert (gm.creatures["ada"]["hp"], gm.creatures["ada"]["conditions"]) == (1, [])

    gm.ask(type="undo", seq=blow["seq"])
    assert gm.creatures["ada"]["hp"] == 8
    plans = {"ada": {}}
    assert gm.ask(type="recovery", plans=plans)["recovery"]["ada"] == {"chance": 1, "days": 1}
    assert "restored" in kinds(gm.command(do("downtime", None, days=1, plans=plans)))

    gm.command(do("settings", None, options={"save_dc": 1}), hit(10, who="ada"))
    gm.command(do("assign", "ada", healer="bo"), do("triage", None))
    assert gm.creatures["ada"]["hp"] == 1

    gm.command(do("override", "bo", force={"fading": True}))
    assert gm.creatures["bo"]["conditions"] == ["fading"]


def test_it_has_a_demo(new_service, with_grit):
    demo = new_service(**with_grit).launch(["demo", "--no-browser", "--ruleset", "grit"])

    assert demo.connect("demo").creatures["Aldric"]["conditions"] == ["fading"]


def test_its_icons_are_installed_with_the_module(built, with_grit, tmp_path):
    archive = tmp_path / "bleedout.zip"
    bleedout("install-module", "--foundry-data", tmp_path, "--zip", archive, **with_grit)

    icon = (GRIT / "bleedout_grit" / "icons" / "fading.svg").read_bytes()
    assert (tmp_path / "Data/modules/bleedout/icons/grit/fading.svg").read_bytes() == icon
    assert zipfile.ZipFile(archive).read("icons/grit/fading.svg") == icon


BROKEN = {
    "crashes": ("raise RuntimeError('out of dice')", "RuntimeError: out of dice"),
    "quits": ("raise SystemExit(3)", "SystemExit: 3"),
    "misnamed": ("from bleedout_grit import Grit as Rules", "whose name is 'misnamed'"),
    "wordless": (
        "from bleedout_grit import Grit\nclass Rules(Grit): name = 'wordless'",
        "words.json",
    ),
    "novus": ("from bleedout_grit import Grit as Rules", "Another ruleset has that name"),
}


def test_plug_ins_that_fail_are_named_and_stop_nothing(new_service, with_grit, tmp_path):
    info = tmp_path / "site" / "broken-1.0.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text("Name: broken\nVersion: 1.0\n")
    entries = (f"{name} = broken_{name}:Rules\n" for name in BROKEN)
    (info / "entry_points.txt").write_text("[bleedout.rulesets]\n" + "".join(entries))
    for name, (source, _) in BROKEN.items():
        (info.parent / f"broken_{name}").mkdir()
        (info.parent / f"broken_{name}" / "__init__.py").write_text(source)
    variables = on_path(info.parent, with_grit["PYTHONPATH"].split(os.pathsep)[0])

    service = new_service(**variables).start()
    gm = service.connect(ruleset="novus")
    assert [each["name"] for each in gm.welcome["rulesets"]] == [
        *(r.name for r in BUILT_IN),
        "grit",
    ]
    with rejected("invalid", "'crashes' could not be loaded .*out of dice"):
        gm.command(do("ruleset", None, ruleset="crashes"))
    with rejected("invalid", "Did you mean 'grit'"):
        gm.command(do("ruleset", None, ruleset="grid"))
    with pytest.raises(ConnectionClosed, match=r"4400.*'quits' could not be loaded"):
        service.connect("new", ruleset="quits")

    lines = map(json.loads, service.log.read_text(encoding="utf-8").splitlines())
    logged = {line["ruleset"]: line["cause"] for line in lines if "ruleset" in line}
    doctor = bleedout("doctor", "--data", service.data, **variables)
    assert doctor.returncode == 1
    for name, (_, cause) in BROKEN.items():
        assert cause in logged[name]
        assert logged[name] in doctor.stdout


def test_a_world_whose_ruleset_is_missing_says_so_and_stays_whole(new_service, with_grit, tmp_path):
    before = new_service(**with_grit).start()
    gm, moved_on = before.connect(ruleset="grit"), before.connect("moved on", ruleset="grit")
    for each in (gm, moved_on):
        each.command(ADA, hit(12, who="ada"), do("settings", None, options={"save_dc": 12}))
    gm.command(do("settings", None, rolls="players"), do("start_turn", "ada"))
    change = moved_on.command(do("ruleset", None, ruleset="birthright"))
    before.stop()
    data, copy = ("--data", before.data), tmp_path / "copy"
    exported = bleedout("export", "world", *data, **with_grit).stdout

    without = new_service(data=before.data).start()
    with pytest.raises(ConnectionClosed, match=r"4500.*'grit' is not installed"):
        without.connect()
    moved_on = without.connect("moved on")
    setting = moved_on.command(add(), do("settings", None, approval="all"))
    moved_on.ask(type="undo", seq=setting["seq"])
    assert len(moved_on.history()) == 4
    with rejected("conflict", "'grit' is not installed"):
        moved_on.ask(type="undo", seq=change["seq"])
    without.stop()

    doctor = bleedout("doctor", *data).stdout
    assert "is sound" in doctor
    assert "The world 'world' plays 'grit', which is not available" in doctor
    assert bleedout("backup", *data).returncode == 0
    assert bleedout("export", "world", *data).stdout == exported
    (tmp_path / "world.json").write_text(exported, encoding="utf-8")
    assert bleedout("import", tmp_path / "world.json", "--data", copy).returncode == 0

    again = new_service(data=copy, **with_grit).start().connect()
    assert (again.creatures, again.details, again.world) == (gm.creatures, gm.details, gm.world)
