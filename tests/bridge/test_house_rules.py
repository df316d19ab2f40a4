"""House rules as one entry, as a file, and before they are saved."""

from bleedout_bridge.protocol import limits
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
