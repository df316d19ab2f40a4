"""House rules as one entry, as a file, and before they are saved."""

import json
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bleedout_bridge.engine import house_rules
from bleedout_bridge.protocol import limits
from bleedout_bridge.protocol.requests import ReadHouseRules, WriteHouseRules
from bleedout_rules import RULESETS, InvalidInput, starter_injuries
from tests.support.steps import ALDRIC, add, hit, kinds, rejected

HERO = {"hp": 10, "con": 10}


def play(ruleset, **options):
    return {"do": "ruleset", "ruleset": ruleset, "options": options}


def test_options_that_a_ruleset_step_leaves_out_go_back_to_the_book(gm):
    book = gm.world["options"]
    gm.command(add(), {"do": "settings", "options": {"wp_per_size_step": 5, "light_below": 0.9}})
    before = gm.world["options"]
    change = gm.command(play("birthright", light_below=0.9, natural_saves=True))
    assert gm.world["options"] == book | {"light_below": 0.9, "natural_saves": True}
    assert kinds(change).count("option_set") == 2
    gm.ask(type="undo", seq=change["seq"])
    assert gm.world["options"] == before


def test_a_change_of_ruleset_with_options_is_one_entry_to_undo_and_redo(novus, join):
    gm, onlooker = novus, join()
    gm.command({"do": "settings", "approval": "none"}, add("hero", HERO), hit(16, who="hero"))
    gm.command({"do": "ruleset", "ruleset": "birthright"})
    gm.command(add("aldric", ALDRIC))

    def stands():
        assert (onlooker.catch_up().world, onlooker.creatures) == (gm.world, gm.creatures)
        assert join().creatures == gm.creatures
        return gm.world["ruleset"], {who: it["conditions"] for who, it in gm.creatures.items()}

    # At -6 with Constitution 10, a margin of 11 dies at -21, and one of 0 at -10.
    change = gm.command(play("novus", death_margin=0))
    assert gm.details["hero"]["status"]["death_at"] == -10
    assert stands() == ("novus", {"hero": ["dying", "helpless"]})
    assert gm.history()[0]["seq"] == change["seq"]

    for take_back in ("undo", "redo"):
        undo = gm.ask(type="undo", seq=change["seq"])
        assert stands() == ("birthright", {"aldric": []})
        assert [entry["undoable"] for entry in gm.history(limit=1)] == [True]
        gm.ask(type=take_back, seq=(undo if take_back == "undo" else change)["seq"])
        assert stands()[0] == "novus"
        assert gm.details["hero"]["status"]["death_at"] == -10

    gm.ask(type="undo", seq=change["seq"])
    gm.command({"do": "ruleset", "ruleset": "novus"})
    assert gm.world["options"]["death_margin"] == 11
    assert gm.details["hero"]["status"]["death_at"] == -21


def test_a_bad_option_does_not_change_the_ruleset(gm):
    with rejected("invalid", "Did you mean 'death_margin'"):
        gm.command(play("novus", death_margn=3))
    assert (gm.catch_up().world["ruleset"], gm.seq) == ("birthright", 0)


def test_a_frame_of_too_many_values_is_refused(gm):
    gm.send({"type": "ping", "id": "big", "padding": [[]] * limits.FRAME_VALUES})
    assert gm.receive()["code"] == "limit"


def test_the_party_is_tried_at_full_health_under_both_rules(join):
    gm = join(ruleset="fifth")
    gm.command(
        {"do": "settings", "approval": "none"},
        add(["ada", "fallen"], {"hp": 20, "temp_hp": 5}, player=True),
        add("bo", {"hp": 9, "medicine": 9}, player=True),
        add("shaman", {"hp": 9, "medicine": 12}),
        hit(12, who="ada"),
        hit(99, who="fallen"),
    )
    seq = gm.seq
    ada, bo = gm.ask(type="deadliness", ruleset="fifth", options={"death_save_dc": 2})["party"]
    assert (ada["who"], bo["who"], bo["now"]["healer"]) == ("ada", "bo", None)
    assert ada["now"] == pytest.approx(
        {"blow": 20, "alone": 0.595125, "healer": "bo", "with_healer": 1}
    )
    # Only a second 1 kills, before a 20 or three successes at 18 in 20.
    assert ada["proposed"]["alone"] == pytest.approx(1 - 0.05**2 * (1 + 2 * 0.9 + 3 * 0.9**2))
    with rejected("invalid", "Did you mean 'death_save_dc'"):
        gm.ask(type="deadliness", ruleset="fifth", options={"death_save_cd": 2})
    assert gm.catch_up().seq == seq


def test_another_ruleset_gets_the_sheet_that_is_read_kept_or_carried_over(novus):
    gm = novus
    gm.command(
        add("kept", {"hp": 30}, player=True), {"do": "settings", "options": {"death_margin": 3}}
    )
    gm.command({"do": "ruleset", "ruleset": "birthright"})
    gm.command(add(["kept", "read", "new"], {"hp": 8, "con": None}, player=True))
    gm.command(add("cleric", {"level": 2, "fixed_die": 6, "heal": 7}, player=True))
    other = gm.ask(type="ruleset", ruleset="novus")
    assert (other["manifest"]["name"], other["options"]["death_margin"]) == ("novus", 3)
    party = gm.ask(type="deadliness", ruleset="novus", options={}, sheets={"read": {"hp": 50}})
    assert [(it["proposed"]["blow"], it["proposed"]["healer"]) for it in party["party"]] == [
        (blow, "cleric") for blow in (31, 51, 9, 13)
    ]


def test_the_party_is_tried_without_the_exhaustion_that_it_came_with(gm):
    gm.command(play("fifth"))
    gm.command(add("weary", {"hp": 10, "exhaustion": 2}, player=True))
    (weary,) = gm.ask(type="deadliness", ruleset="fifth", options={})["party"]
    assert weary["now"]["alone"] == pytest.approx(0.595125)
    assert gm.creatures["weary"]["exhaustion"] == 2


def test_a_large_party_is_cut_short(novus):
    novus.command(add([f"hero {n}" for n in range(limits.PARTY + 2)], HERO, player=True))
    reply = novus.ask(type="deadliness", ruleset="novus", options={})
    assert (len(reply["party"]), reply["left_out"]) == (limits.PARTY, 2)


def read(content):
    file = content if isinstance(content, bytes) else content.encode()
    return house_rules.read(ReadHouseRules(type="read_house_rules", id="1", file=file))


def write(**rules):
    return house_rules.write(WriteHouseRules(type="write_house_rules", id="1", **rules)).text


FILE = """\
name: Hard roads
ruleset: birthright
options:
  stabilize_margin: 5
  penalties: [1, 2, 3]
  injuries:
    when: [down, big_hit]
    table:
      - name: No
        types: [Cold Iron]
      - name: Limp
        text: 007
        effects: {speed: 0.5, conditions: [abilityDrained]}
"""


def test_a_file_keeps_its_text_and_takes_the_rest_from_the_book():
    rules = read(FILE)
    injuries = rules.options.pop("injuries")
    changed = {"stabilize_margin": 5, "penalties": [1, 2, 3]}
    assert rules.options == RULESETS["birthright"].manifest.default_options | changed
    no, limp = injuries["table"]
    assert (rules.name, no["name"], no["types"]) == ("Hard roads", "No", ["Cold Iron"])
    assert (limp["text"], limp["effects"]["conditions"]) == ("007", ["abilityDrained"])
    assert read("ruleset: novus\noptions: {injuries: off}").options["injuries"] is None
    for starter in ("Starter", "{table: starter}"):
        named = read(f"ruleset: novus\noptions: {{injuries: {starter}}}").options["injuries"]
        assert len(named["table"]) == len(starter_injuries()["table"])


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("stabilize_margin: 5", "Stabilize Margin: '5'"),
        ("[1, 2, 3]", "1, 2, 3"),
        ("[down, big_hit]", "Down, Big hit"),
        ("[Cold Iron]", "Cold Iron"),
        ("Hard roads", "“Hard roads”"),
        ("text: 007", "text: 007\n        days:"),
        ("  ", "\t"),
        ("\n", " \r\n"),
        ("ruleset:", "creatures: {ada: {hp: 5}}\nsteps: [{do: advance}]\nruleset:"),
    ],
)
def test_a_file_as_people_type_it(clean, typed):
    assert clean in FILE
    for encoding in ("utf-8-sig", "utf-16"):
        assert read(FILE.replace(clean, typed).encode(encoding)) == read(FILE)


@pytest.mark.parametrize("level", ["  ", "    "])
def test_a_tab_among_spaces_is_one_level_or_is_named(level):
    lines = ["ruleset: fifth", "options:", "@minions: no", "@injuries:", "@@when: [down]"]
    clean = "\n".join([*lines, "@@table: starter"])
    for old, new in (("@m", "\tm"), ("@i", "\ti"), ("@@w", "@\tw"), ("@@t", "\t\tt")):
        typed = clean.replace(old, new) + "\nsteps:\n@- do: advance"
        assert read(typed.replace("@", level)) == read(clean.replace("@", level))
    with pytest.raises(InvalidInput, match="Line 5: This line is indented with a tab"):
        read(clean.replace("@@w", "\t w").replace("@", level))


@pytest.mark.parametrize(
    ("clean", "typed", "error"),
    [
        ("stabilize_", "stabilise_", "Line 4: .*Did you mean 'stabilize_margin'"),
        (": 5", ": 50", "Line 4: .*not 50. Try a number from 1 to 20, or leave it out for 10.$"),
        (", 3]", "]", "Line 5: penalties must be three numbers"),
        ("big_hit", "big_hti", "Line 7: .*Did you mean 'big_hit'"),
        ("text: 007", "wieght: 2", "Line 12: .*Did you mean 'weight'"),
        ("0.5", "50", "Line 13: .*speed.* Try a number from 0 to 10"),
        ("Limp", "NO", "Line 11: Entries 1 and 2"),
        ("007", "x" * 2001, "Line 12: .*2,000 characters"),
        ("Hard roads", "x" * 201, "Line 1: name in the file must have at most 200"),
        ("Hard roads", "[a]", "Line 1: name in the file must be text"),
        ("options", "optoins", "Line 3: A house-rules file has no 'optoins'. Did you mean"),
        ("options:", "minions: yes\noptions:", "Line 3: .*'minions'. Indent it under 'options:'"),
        ("ruleset: birthright", "", "Line 1: A house-rules file needs 'ruleset'"),
    ],
    ids=range(13),
)
def test_a_mistake_gets_its_line_and_a_suggestion(clean, typed, error):
    with pytest.raises(InvalidInput, match=error):
        read(FILE.replace(clean, typed))


def test_the_manuals_file_and_its_error():
    manual = (Path(__file__).parents[2] / "docs" / "house-rules.md").read_text(encoding="utf-8")
    (file,) = re.findall(r"```yaml\n(.*?)```", manual, re.DOTALL)
    assert read(file).options["death_save_dc"] == 12
    with pytest.raises(InvalidInput) as error:
        read(file.replace("save_dc", "save_cd"))
    assert f"\n{error.value}\n" in manual


AWKWARD = st.sampled_from(
    [*"\"'\\#:,-[]{}“”\t\n\r\x00\x7f\x85\xa0\u2028\ufeff\uffff🐉 ", "null", "no", "007", "\\u0041"]
)
TEXT = st.lists(AWKWARD | st.text(max_size=3), max_size=8).map("".join)


@settings(max_examples=80)
@given(text=TEXT, ruleset=st.sampled_from(list(RULESETS)))
def test_a_saved_file_loads_back_the_same(text, ruleset):
    word = f"{text}x"[-40:]
    entry = {"name": word, "text": text, "types": [word], "effects": {"conditions": [word]}}
    preset = RULESETS[ruleset].manifest.presets[-1].options
    options = RULESETS[ruleset].parse_options(preset | {"injuries": {"table": [entry]}})
    rules = {"ruleset": ruleset, "options": options, "name": text, "description": text}
    assert read(write(**rules)).model_dump(include=set(rules)) == rules


def test_a_saved_file_has_only_what_differs_from_the_book():
    options = {"death_at": 10, "minions": False, "injuries": {"when": []}}
    expected = "ruleset: third\noptions:\n  injuries: {}\n  death_at: 10\n"
    assert write(ruleset="third", options=options) == expected


def test_the_largest_table_goes_from_one_world_to_another(gm, shared_service):
    words = [f"{n:02}" + "𠮷" * 38 for n in range(20)]
    entry = {"text": "𠮷" * 2000, "types": words, "effects": {"conditions": words[:10]}}
    table = [entry | {"name": f"{n:03}" + "𠮷" * 197} for n in range(500)]
    rules = {"ruleset": "novus", "options": {"injuries": {"table": table}}}
    text = gm.ask(type="write_house_rules", **rules)["text"]
    saved, escaped = (
        gm.ask(type="read_house_rules", file=file.encode())["options"]
        for file in (text, json.dumps(rules))
    )
    gm.command(play("novus", **saved))
    assert saved == escaped == shared_service.connect(gm.world["id"]).world["options"]
    assert saved["injuries"]["table"][499]["text"] == entry["text"]
    with rejected("invalid", "at most 24 MiB"):
        gm.ask(type="read_house_rules", file=b"#" * ((24 << 20) + 1))


def test_a_preview_of_options_tells_whom_they_would_kill_and_changes_nothing(novus):
    everyone = ["hero", "ogre", "guard"]
    novus.command(add("hero", HERO, player=True), add(["ogre", "guard"], HERO))
    # With Constitution 10, a margin of 0 dies at -10.
    before = novus.command(hit(20, who=["hero", "ogre"]), hit(19, who="guard"))
    preview = novus.command(play("novus", death_margin=0), preview=True)
    dead = [who for who in everyone if "dead" in preview["creatures"][who]["conditions"]]
    assert (dead, preview["details"]["hero"]["prompt"]["kind"]) == (["ogre"], "death")
    assert novus.history()[0]["seq"] == before["seq"]
    assert novus.command(play("novus", death_margin=0))["creatures"] == preview["creatures"]
    with rejected("invalid", "cannot be previewed"):
        novus.command(hit(1, who="guard"), preview=True)
