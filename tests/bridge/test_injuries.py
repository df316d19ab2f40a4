"""Injuries in the service: revisions, prompts, rest, rulesets, and where their table is kept."""

import json
import sqlite3
from contextlib import closing

import msgpack
import pytest

from bleedout_rules import RULESETS
from tests.support.service import bleedout
from tests.support.steps import add, clock, do, hit, kinds, rejected, rolls

RIBS = {"name": "Ribs", "days": 3, "cured_by": 2, "text": "Every breath hurts."}
CALF = {"name": "Calf", "days": 5, "cured_by": 3}
SCAR = {"name": "Scar"}
STURDY = {"hp": 10_000}


def use(gm, *table, **more):
    option = {"when": ["critical_hit"], "table": list(table), **more}
    return gm.command({"do": "settings", "options": {"injuries": option}})


def turn_off(gm):
    return gm.command({"do": "options", "options": {"injuries": None}})


def crit(*dice, **fields):
    return hit(1, *dice, critical=True, **fields)


def names(gm):
    return gm.creatures["aldric"]["injuries"]


def days(client):
    return {each["name"]: each["days"] for each in client.details["aldric"]["injuries"]}


def undo(gm, result):
    return gm.ask(type="undo", seq=result["seq"])


def numbered(count, **fields):
    return [{"name": f"Injury {n}", **fields} for n in range(1, count + 1)]


def full_table():
    return [each | {"text": each["name"].ljust(2_000, "𓀀")} for each in numbered(500)]


@pytest.fixture
def gm(join):
    gm = join()
    gm.command(add(sheet=STURDY, player=True))
    use(gm, RIBS, CALF, SCAR)
    return gm


def test_undoing_a_blow_takes_its_injury_and_a_redo_brings_the_same_one(gm):
    use(gm, *numbered(200))
    blow = gm.command(crit())
    taken = names(gm)
    assert (len(taken), rolls(blow)[0]["dice"]) == (1, "1d200")
    undo(gm, blow)
    assert (names(gm), days(gm)) == ([], {})
    gm.ask(type="redo", seq=blow["seq"])
    assert names(gm) == taken
    gm.ask(type="recast", seq=blow["seq"], into="correction")
    assert names(gm) == []
    gm.ask(type="recast", seq=blow["seq"], into="blow")
    assert names(gm) == taken


@pytest.mark.parametrize("size", [5, 200])
def test_later_blows_keep_their_injuries_though_an_undo_changes_their_dice(gm, size):
    use(gm, *numbered(size))
    first = gm.command(crit(1))
    gm.command(crit(2), crit(), crit(), crit())
    taken = names(gm)
    assert taken[:2] == ["Injury 1", "Injury 3"]
    undo(gm, first)
    assert names(gm) == taken[1:]
    gm.ask(type="redo", seq=first["seq"])
    assert names(gm) == taken


def test_a_blow_draws_again_if_a_redo_gives_the_creature_that_injury_first(gm):
    first = gm.command(crit(3))
    undo(gm, first)
    gm.command(crit(3))
    gm.ask(type="redo", seq=first["seq"])
    assert names(gm) in (["Scar", "Ribs"], ["Scar", "Calf"])


def test_the_gm_can_replace_the_die_that_picked(gm):
    blow = gm.command(crit(1))
    roll = {"type": "replace_roll", "seq": blow["seq"], "who": "aldric"}
    with rejected("invalid", "A d3 cannot show 4"):
        gm.ask(**roll, roll=rolls(blow)[0]["key"], faces=[4])
    replaced = gm.ask(**roll, roll=rolls(blow)[0]["key"], faces=[2])
    assert names(gm) == ["Calf"]
    undo(gm, replaced)
    assert names(gm) == ["Ribs"]


@pytest.mark.parametrize("face", [1, 199])
def test_the_injury_that_the_gms_die_gave_outlasts_the_undo_or_redo_of_an_earlier_one(gm, face):
    use(gm, *numbered(200))
    first, second = gm.command(crit(1)), gm.command(crit(50))
    roll = {"seq": second["seq"], "who": "aldric", "roll": rolls(second)[0]["key"]}
    replaced = gm.ask(type="replace_roll", **roll, faces=[face])
    chosen = f"Injury {face + 1}"
    assert names(gm) == ["Injury 1", chosen]
    undo(gm, first)
    assert names(gm) == [chosen]
    undo(gm, replaced)
    assert names(gm) == ["Injury 51"]
    gm.ask(type="redo", seq=replaced["seq"])
    gm.ask(type="redo", seq=first["seq"])
    assert names(gm) == ["Injury 1", chosen]


def test_an_injury_that_a_replay_first_drew_outlasts_later_replays(gm):
    use(gm, *numbered(400), save=15)
    first, second = gm.command(crit(1, 1)), gm.command(crit(20))
    roll = {"seq": second["seq"], "who": "aldric", "roll": rolls(second)[0]["key"]}
    gm.ask(type="replace_roll", **roll, faces=[1])
    _, taken = names(gm)
    undo(gm, first)
    assert names(gm) == [taken]


def test_no_edit_of_the_table_changes_an_injury_even_in_a_replay(gm):
    scratch = gm.command(hit(1))
    gm.command(crit(1))
    edit = use(gm, SCAR, RIBS | {"days": 30, "text": "Worse."})
    assert (kinds(edit), edit["creatures"]) == (["injuries_changed"], {})
    gm.command(crit())
    undo(gm, edit)
    assert kinds(turn_off(gm)) == ["injuries_off"]
    gm.command(crit())
    undo(gm, scratch)
    assert names(gm) == ["Ribs", "Scar"]
    gm.command(do("mend", name="Scar"))
    (ribs,) = gm.details["aldric"]["injuries"]
    assert (ribs["days"], ribs["text"]) == (3, RIBS["text"])


@pytest.mark.parametrize(
    ("change", "after"),
    [
        (do("reroll_injury", name="Ribs", dice=[2]), {"Scar": None}),
        (do("swap_injury", name="Ribs", to="calf"), {"Calf": 5}),
        (do("write_injury", name="Limp", days=9, replaces="Ribs"), {"Limp": 9}),
        (do("set_injury_days", name="Ribs", days=8), {"Ribs": 8}),
        (do("mend", name="Ribs"), {}),
    ],
    ids=lambda value: value.get("do", ""),
)
def test_each_change_is_one_entry_and_goes_with_its_blow(gm, change, after):
    blow = gm.command(crit(1))
    with rejected("invalid", "Only the GM"):
        gm.command(change, origin="player")
    changed = gm.command(change, origin="gm")
    assert days(gm) == after
    undo(gm, changed)
    assert days(gm) == {"Ribs": 3}
    gm.ask(type="redo", seq=changed["seq"])
    undo(gm, blow)
    assert days(gm) == {}
    gm.ask(type="redo", seq=blow["seq"])
    assert days(gm) == after


def test_players_roll_the_save_in_a_ruleset_that_has_no_other(novus):
    gm = novus
    gm.command(add(sheet=STURDY | {"fort": 2}, player=True), {"do": "settings", "rolls": "players"})
    assert "fort" not in gm.welcome["manifest"]["from_actor"]
    assert "manifest" not in use(gm, RIBS)
    assert not gm.world["players_can_roll"]
    assert use(gm, *numbered(200), save=15)["manifest"]["from_actor"]["fort"] == "fort"
    assert gm.world["players_can_roll"]

    def save(face):
        blow = gm.command(crit())
        prompt = gm.details["aldric"]["prompt"]
        assert (prompt["purpose"], prompt["bonus"], prompt["target"]) == ("injury_save", 2, 15)
        gm.command(do("answer", prompt=prompt["id"], faces=[face]), origin="player")
        assert gm.details["aldric"]["prompt"] is None
        return blow

    save(13)
    assert names(gm) == []
    first, _ = save(12), save(12)
    taken = names(gm)
    undo(gm, first)
    assert (len(taken), names(gm)) == (2, taken[1:])
    assert "fort" not in turn_off(gm)["manifest"]["from_actor"]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_nights_and_downtime_count_each_day_once(join, ruleset):
    gm = join(ruleset=ruleset)
    use(gm, RIBS, CALF, SCAR, {"name": "Arm", "days": 40})
    gm.command(add(sheet=STURDY), clock(0))
    gm.command(*(do("injure", name=name) for name in ("Ribs", "Calf", "Scar", "Arm")))
    plans = {"aldric": {}}
    assert gm.ask(type="recovery", plans=plans)["recovery"]["aldric"] == {
        "chance": 1,
        "days": 40,
        "injuries": {"Ribs": 3, "Calf": 5, "Arm": 40},
    }
    gm.command(do("report", happening={"kind": "slept"}))
    assert days(gm) == {"Ribs": 2, "Calf": 4, "Scar": None, "Arm": 39}

    # That night is the first of these four days.
    rest = gm.command({"do": "downtime", "days": 4, "plans": plans})
    healed = [each["facts"] for each in rest["events"] if each["kind"] == "injury_healed"]
    assert healed == [{"injury_name": "Ribs", "day": 3}]
    assert days(gm) == {"Calf": 1, "Scar": None, "Arm": 36}
    gm.command({"do": "downtime", "days": 10, "plans": plans, "until_well": True})
    assert days(gm) == {"Scar": None, "Arm": 26}
    rest = gm.command({"do": "downtime", "days": 100, "plans": plans, "until_well": True})
    assert (names(gm), rest["events"][-1]["facts"]) == (["Scar"], {"seconds": 26 * 86_400})


def test_an_active_downtime_heals_none_and_the_forecast_says_so(gm):
    gm.command(crit(1))
    plans = {"aldric": {"activity": "active"}}
    forecast = gm.ask(type="recovery", plans=plans)["recovery"]["aldric"]
    assert (forecast["days"], forecast["injuries"]) == (None, {"Ribs": None})
    assert "injuries_need_rest" in kinds(gm.command({"do": "downtime", "days": 9, "plans": plans}))
    assert names(gm) == ["Ribs"]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_healing_spell_mends_by_its_level(join, ruleset):
    gm = join(ruleset=ruleset)
    use(gm, RIBS, CALF, SCAR)
    gm.command(add(sheet=STURDY), crit(1), crit(1), crit())

    def heal(**cure):
        happening = {"kind": "healed", "amount": 1, "cure": {"spell": "light", **cure}}
        result = gm.command(do("report", happening=happening), origin="player")
        assert not any(event["refused"] for event in result["events"])
        assert len(result["entry"]["steps"]) == 1
        return result

    heal()
    heal(level=1)
    assert names(gm) == ["Ribs", "Calf", "Scar"]
    spell = heal(level=2)
    assert names(gm) == ["Calf", "Scar"]
    undo(gm, spell)
    assert names(gm) == ["Ribs", "Calf", "Scar"]


def test_a_spell_that_the_gm_gives_by_hand_mends_as_the_game_systems_does(gm):
    gm.command(crit(1), crit(1), crit())
    gm.command(do("restore", amount=1), do("cure", spell="light"))
    assert names(gm) == ["Ribs", "Calf", "Scar"]
    spell = gm.command(do("cure", spell="moderate"), origin="gm")
    assert (names(gm), spell["entry"]["steps"]) == (["Calf", "Scar"], ["cure"])
    gm.command(do("cure", spell="light", level=3))
    assert names(gm) == ["Scar"]


def test_injuries_and_their_table_follow_a_change_of_ruleset(gm):
    ribs = gm.command(crit(1))
    gm.command(crit(1))
    gm.command({"do": "ruleset", "ruleset": "novus"})
    gm.command(do("track", sheet=STURDY, name="Aldric", player=True))
    assert days(gm) == {"Ribs": 3, "Calf": 5}
    assert gm.details["aldric"]["injuries"][0]["text"] == RIBS["text"]
    gm.command(crit(), do("mend", name="Calf"), do("slept"))

    back = gm.command({"do": "ruleset", "ruleset": "birthright"})
    assert days(gm) == {"Ribs": 2, "Scar": None}
    undo(gm, back)
    gm.command(do("slept"))
    gm.ask(type="redo", seq=back["seq"])
    assert days(gm) == {"Ribs": 1, "Scar": None}
    undo(gm, ribs)
    assert names(gm) == ["Scar"]


def test_turning_injuries_off_loses_no_table(join):
    gm = join()
    assert gm.ask(type="last_injuries")["injuries"] is None
    table = use(gm, RIBS)["world"]["options"]["injuries"]
    assert use(gm, RIBS)["world"] is None
    undo(gm, use(gm, CALF))
    assert turn_off(gm)["world"]["options"]["injuries"] is None
    assert gm.ask(type="last_injuries")["injuries"] == table


def test_a_table_past_its_limits_is_refused_and_changes_nothing(gm):
    with rejected("invalid", "at most 500 entries, not 501"):
        use(gm, *numbered(501))
    with rejected("invalid", "entry 2 of injuries.table must have at most 2,000 characters"):
        use(gm, SCAR, RIBS | {"text": "x" * 2_001})
    gm.command(crit(1))
    assert names(gm) == ["Ribs"]


def test_a_full_table_is_stored_once_sent_once_and_survives_an_export(
    service, new_service, tmp_path
):
    gm, table = service.connect(), full_table()
    gm.command(add(sheet=STURDY), clock(0))
    use(gm, *table)
    assert gm.command(crit(7))["details"]["aldric"]["injuries"][0]["text"] == table[6]["text"]
    gm.command(do("write_injury", name="Limp", text="Walks with a stick."))
    replies = [
        gm.command(hit(1)),
        gm.command(add("ogre", STURDY)),
        gm.command(clock(10**5)),
        gm.command({"do": "settings", "options": {"natural_saves": True}}),
        gm.ask(type="history"),
    ]
    assert replies[2]["world"]
    assert not [reply for reply in replies if "𓀀".encode() in msgpack.packb(reply)]
    service.stop()
    with closing(sqlite3.connect(service.data / "bleedout.sqlite3")) as database:
        dump = "".join(database.iterdump())
    assert dump.count(table[6]["text"]) == 1

    file, other = tmp_path / "world.json", new_service()
    file.write_text(bleedout("export", "world", "--data", service.data).stdout, encoding="utf-8")
    assert bleedout("import", file, "--data", other.data).returncode == 0
    gm = other.start().connect()
    kept = gm.world["options"]["injuries"]["table"]
    assert [each["text"] for each in kept] == [each["text"] for each in table]
    texts = [each["text"] for each in gm.details["aldric"]["injuries"]]
    assert texts == [table[6]["text"], "Walks with a stick."]

    world = json.loads(file.read_text(encoding="utf-8"))
    world["injury_data"] = [row for row in world["injury_data"] if "stick" not in row["data"]]
    file.write_text(json.dumps(world), encoding="utf-8")
    refused = bleedout("import", file, "--data", tmp_path / "third")
    assert "an injury's text is missing" in " ".join(refused.stderr.split())


def test_a_creatures_scenario_plays_its_injuries_again(gm, tmp_path):
    gm.command(crit(), do("write_injury", name="Limp", days=4, text="A secret."))
    gm.command({"do": "ruleset", "ruleset": "novus"})
    gm.command(add(sheet=STURDY), {"do": "settings", "options": {"death_margin": 5}})
    use(gm, *numbered(200, days=2, text="A secret."), save=30)
    first = gm.command(crit())
    gm.command(crit(), do("slept"))
    gm.command(do("reroll_injury", name=names(gm)[-1]))
    undo(gm, first)
    turn_off(gm)
    gm.command(crit(), do("slept"))
    text = gm.ask(type="scenario", who="aldric")["text"]
    assert (len(names(gm)), "secret" in text) == (3, False)
    (tmp_path / "aldric.yaml").write_text(text, encoding="utf-8")
    played = bleedout("play", tmp_path / "aldric.yaml")
    assert played.returncode == 0, played.stdout + played.stderr
