"""Undo, redo, replaced rolls, and blows that become corrections."""

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.support.steps import (
    ALDRIC,
    TROLL,
    add,
    clock,
    combat,
    do,
    hit,
    pools,
    rejected,
    rolls,
)


def undo(client, result, **fields):
    return client.ask(type="undo", seq=result["seq"], **fields)


def redo(client, result):
    return client.ask(type="redo", seq=result["seq"])


def test_undo_replays_later_steps_and_leaves_other_creatures_alone(gm):
    gm.command(add(["aldric", "mira"]))
    slip = gm.command(hit(7))
    gm.command(hit(3, who=["aldric", "mira"]))
    result = undo(gm, slip, by="Dana", reason="wrong token")
    assert (pools(gm), list(result["creatures"])) == ((5, 14, 0), ["aldric"])
    latest, _, undone, _ = gm.history()
    assert (latest["kind"], latest["by"], latest["reason"]) == ("undo", "Dana", "wrong token")
    assert (undone["seq"], undone["undone"]) == (slip["seq"], True)


def test_a_roll_that_is_still_needed_keeps_its_faces(gm):
    crowd = [f"guard {number}" for number in range(20)]
    gm.command(add(crowd))
    scratch, blow = gm.command(hit(1, who=crowd)), gm.command(hit(17, who=crowd))
    assert undo(gm, scratch, preview=True)["new_rolls"] == []
    undo(gm, scratch)
    assert rolls(gm.history()[1]) == rolls(blow)


def test_a_preview_names_new_rolls_changes_nothing_and_comes_true(gm, join):
    gm.command(add(), hit(8))
    healing = gm.command(do("restore", amount=8))
    gm.command(hit(9))
    preview = undo(gm, healing, preview=True)
    assert (join().seq, pools(join())) == (3, (0, 13, 0))
    assert [event["roll"]["target"] for event in preview["new_rolls"]] == [18]
    assert undo(gm, healing)["creatures"] == preview["creatures"]
    assert rolls(gm.history()[1]) == [preview["new_rolls"][0]["roll"]]


def test_undoing_a_killing_blow_brings_back_first_aid_and_clocks(gm):
    gm.command(add(), hit(10), do("first_aid", heal=0, dice=[20]))
    before = gm.creatures["aldric"], gm.details["aldric"]
    killing = gm.command(hit(50, 1))
    assert gm.creatures["aldric"]["wound"] == "dead"
    undo(gm, killing)
    assert (gm.creatures["aldric"], gm.details["aldric"]) == before
    assert gm.creatures["aldric"]["treated"]


def test_undoing_an_undo_is_a_redo(gm):
    gm.command(add())
    blow = gm.command(hit(3))
    first = undo(gm, blow)
    with rejected("conflict", "undone already"):
        undo(gm, blow)
    second = undo(gm, first)
    assert pools(gm) == (5, 14, 0)
    with rejected("conflict", "not undone"):
        redo(gm, blow)
    undo(gm, second)
    assert pools(gm) == (8, 14, 0)


def test_an_entry_that_does_not_exist_is_named(gm):
    with rejected("invalid", "no entry 9"):
        gm.ask(type="undo", seq=9)


def test_undoing_a_first_hit_keeps_the_creature_that_it_tracked(gm):
    first = gm.command({"do": "track", "who": "aldric", "name": "A", "sheet": ALDRIC}, hit(10))
    undo(gm, first)
    assert pools(gm) == (8, 14, 0)


def test_undoing_an_add_takes_the_creature_away_until_it_is_redone(gm, join):
    added = gm.command(add())
    gm.command(hit(3))
    assert undo(gm, added)["removed"] == ["aldric"]
    assert join().creatures == {}
    redo(gm, added)
    assert pools(gm) == (5, 14, 0)


def test_time_that_passed_is_not_owed_again(novus):
    novus.command(add(sheet={"hp": 20}), hit(0, bleed=2), clock(0, combat(1, 0, "aldric")))
    undo(novus, novus.command(clock(0, combat(2, 0, "aldric"))))
    novus.command(clock(0, combat(2, 0, "aldric")), clock(0, combat(3, 0, "aldric")))
    assert novus.creatures["aldric"]["hp"] == 18


def test_rounds_that_the_gm_passed_are_replayed_on_a_wound_that_an_undo_reopens(novus):
    novus.command(add(sheet={"hp": 20}), hit(0, bleed=2))
    bandage = novus.command(do("stop_bleeding", skill=20, dice=[5, 5]))
    novus.command(do("advance", None, rounds=3))
    undo(novus, bandage)
    assert novus.creatures["aldric"]["hp"] == 20 - 3 * 2


def test_joined_commands_are_one_line_of_history_and_one_undo(gm):
    gm.command(add(["aldric", "mira", "bran"]))
    first = gm.command(hit(3), joins="fireball")
    gm.command(hit(1, who="bran"))
    last = gm.command(hit(3, who="mira"), joins="fireball")
    assert last["entry"]["action"] == first["seq"]
    assert [entry["who"] for entry in gm.history(limit=2)] == [["bran"], ["aldric", "mira"]]
    undo(gm, last)
    assert [view["hp"] for view in gm.creatures.values()] == [8, 8, 7]


def test_a_replaced_roll_changes_what_followed_and_can_be_taken_back(gm):
    gm.command(add())
    blow = gm.command(hit(23, 1, 2))
    gm.command(do("advance", rounds=2))
    assert gm.creatures["aldric"]["wound"] == "dead"
    survival = {"type": "replace_roll", "seq": 2, "who": "aldric", "roll": rolls(blow)[0]["key"]}
    with rejected("invalid", "d20"):
        gm.ask(**survival, faces=[21])
    replaced = gm.ask(**survival, faces=[20])
    assert gm.creatures["aldric"]["wound"] == "critical"
    assert [roll["source"] for roll in rolls(gm.history(before=3)[0])] == ["gm"]
    undo(gm, replaced)
    assert gm.creatures["aldric"]["wound"] == "dead"
    redo(gm, replaced)
    assert gm.creatures["aldric"]["wound"] == "critical"


def test_a_novus_roll_can_be_replaced_by_a_chain(novus):
    novus.command(add(sheet={"hp": 20}), hit(1, bleed=2))
    fumble = novus.command(do("stop_bleeding", skill=0, dice=[2, 3]))
    key = rolls(fumble)[0]["key"]
    novus.ask(type="replace_roll", seq=2, who="aldric", roll=key, faces=[10, 9, 2])
    assert novus.creatures["aldric"]["bleeds"] == []


def test_a_blow_becomes_a_correction_and_back(gm):
    gm.command(add())
    blow = gm.command(hit(10))
    assert gm.history()[0]["recast"] == "correction"
    gm.ask(type="recast", seq=blow["seq"], into="correction")
    assert (pools(gm), gm.creatures["aldric"]["conditions"]) == ((0, 14, 0), [])
    assert gm.history()[1]["recast"] == "blow"
    gm.ask(type="recast", seq=blow["seq"], into="blow")
    assert (pools(gm), gm.creatures["aldric"]["conditions"]) == ((0, 12, 0), ["stunned"])


def test_a_correction_at_no_hit_points_stays_in_history_to_be_made_a_blow(gm):
    gm.command(add(), hit(8))
    blow = gm.command(hit(2))
    gm.ask(type="recast", seq=blow["seq"], into="correction")
    assert (gm.history()[1]["seq"], gm.history()[1]["recast"]) == (blow["seq"], "blow")


def test_undoing_an_option_undoes_what_it_did(novus):
    novus.command(add(sheet={"hp": 10, "con": 10}), hit(30))
    harsher = novus.command({"do": "settings", "rolls": "players", "options": {"death_margin": 10}})
    novus.command(add("late", {"hp": 10, "con": 10}))
    assert novus.creatures["aldric"]["conditions"] == ["dead"]
    undo(novus, harsher)
    assert "dead" not in novus.creatures["aldric"]["conditions"]
    assert novus.details["late"]["status"]["death_at"] == -21
    assert novus.world["options"] == {"injuries": None, "death_margin": 11}
    assert novus.world["settings"]["rolls"] == "service"


def test_a_change_of_ruleset_can_be_undone_but_not_reached_across(gm):
    gm.command(add())
    blow = gm.command(hit(3))
    change = gm.command({"do": "ruleset", "ruleset": "novus"})
    with rejected("conflict", "birthright"):
        undo(gm, blow)
    undo(gm, change)
    assert pools(gm) == (5, 14, 0)


def test_an_undo_never_overwrites_a_later_choice_of_the_same_thing(gm):
    gm.command(add())
    blow = gm.command(hit(16, 20))
    save = {"seq": blow["seq"], "who": "aldric", "roll": rolls(blow)[0]["key"]}
    faces = [gm.ask(type="replace_roll", **save, faces=[face]) for face in (1, 19)]
    options = [gm.command({"do": "settings", "options": {"wp_per_size_step": n}}) for n in (3, 4)]
    for first, second in (options, faces):
        with rejected("conflict", "later entry"):
            undo(gm, first)
        undo(gm, second)
        undo(gm, first)
    assert gm.world["options"]["wp_per_size_step"] == 2
    assert rolls(gm.history(before=blow["seq"] + 1)[0]) == rolls(blow)


def test_an_option_of_the_other_ruleset_is_out_of_reach(gm):
    option = gm.command({"do": "settings", "options": {"natural_saves": True}})
    gm.command({"do": "ruleset", "ruleset": "novus"})
    assert [entry["undoable"] for entry in gm.history()] == [True, False]
    with rejected("conflict", "birthright"):
        undo(gm, option)


def test_history_pages_back_and_leaves_out_what_did_nothing(gm):
    gm.command(add(["aldric", "mira"], TROLL | {"hp": 100}))
    for turn in range(5):
        gm.command(hit(1, who="mira" if turn % 2 else "aldric"))
        gm.command(clock(turn * 6))
    page = gm.ask(type="history", limit=4)
    assert ([entry["seq"] for entry in page["entries"]], page["more"]) == ([10, 8, 6, 4], True)
    assert [entry["seq"] for entry in gm.history(before=4)] == [2, 1]
    assert [entry["seq"] for entry in gm.history(who="mira")] == [8, 4, 1]


def test_history_pages_miss_nothing_between_an_action_and_what_joined_it_late(gm):
    gm.command(add(sheet=TROLL | {"hp": 100}))
    for joins in ("first", "second", None, None, None, "first", "second"):
        gm.command(hit(1), joins=joins)
    for who in (None, "aldric"):
        assert [entry["seq"] for entry in gm.history(who=who, limit=2)] == [6, 5]


def test_a_turn_is_in_history_only_while_something_happens_in_it(novus):
    novus.command(add(["kara", "bran"], {"hp": 20}))
    cuts = [novus.command(hit(0, who=who, bleed=1)) for who in ("kara", "bran")]
    turn = novus.command(do("end_turn", ["kara", "bran"]))["seq"]
    listed = []
    for revise, cut in ((undo, cuts[0]), (undo, cuts[1]), (redo, cuts[0])):
        revise(novus, cut)
        listed.append(turn in [entry["seq"] for entry in novus.history()])
    assert listed == [True, False, True]


def test_a_round_that_the_gm_passes_is_in_history_though_it_only_moves_a_count(gm):
    gm.command(add(), hit(23, 1, 6))
    passed = gm.command(do("advance", None), origin="gm")
    latest = gm.history()[0]
    assert (latest["seq"], latest["events"], latest["undoable"]) == (passed["seq"], [], True)
    undo(gm, passed)
    assert gm.details["aldric"]["status"]["deadline"]["rounds"] == 6


STEPS = st.one_of(
    st.builds(hit, st.integers(1, 26)),
    st.builds(lambda rounds: do("advance", rounds=rounds), st.sampled_from([1, 3, 100])),
    st.builds(lambda amount: do("restore", amount=amount), st.integers(1, 8)),
    st.sampled_from([do("exert"), do("first_aid", heal=8), do("override", fate="revive")]),
)


@settings(
    max_examples=25,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
@given(steps=st.lists(STEPS, min_size=1, max_size=8), data=st.data())
def test_undoing_any_entries_and_redoing_them_in_any_order_changes_nothing(gm, steps, data):
    gm.command(add(), do("remove", forget=True), add())
    results = [gm.command(step) for step in steps]
    before = gm.creatures["aldric"], gm.details["aldric"]
    chosen = data.draw(st.lists(st.sampled_from(range(len(steps))), unique=True, min_size=1))
    for index in chosen:
        undo(gm, results[index])
    for index in data.draw(st.permutations(chosen)):
        redo(gm, results[index])
    assert (gm.creatures["aldric"], gm.details["aldric"]) == before
