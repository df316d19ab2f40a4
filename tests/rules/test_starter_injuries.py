"""The injury table that Bleedout ships."""

import pytest

from bleedout_rules import RULESETS, Game, ListedDice, starter_injuries

TABLE = starter_injuries()["table"]
NAMES_OF_ONE_TYPE = [
    ["bludgeoning", "B"],
    ["piercing", "P"],
    ["slashing", "S"],
    ["lightning", "electric", "electricity"],
    ["thunder", "sonic"],
    ["necrotic", "negative"],
    ["radiant", "positive", "divine"],
    *[[name] for name in ("fire", "cold", "acid", "poison", "psychic", "force")],
]


@pytest.mark.parametrize("names", NAMES_OF_ONE_TYPE, ids=lambda names: names[0])
def test_each_systems_name_for_a_type_has_the_same_injuries_of_its_own(names):
    first, *others = [
        [entry for entry in TABLE if name.lower() in entry.get("types", [])] for name in names
    ]

    assert len(first) >= 2
    assert others == [first] * len(others)
    lasting = sum(entry["weight"] for entry in first if "days" not in entry)
    assert lasting * 5 <= sum(entry["weight"] for entry in first)


@pytest.mark.parametrize("ruleset", list(RULESETS))
def test_the_word_starter_stands_for_the_whole_option_or_for_its_table(ruleset):
    whole = Game(ruleset, {"injuries": starter_injuries()}).options["injuries"]
    own = {"when": ["big_hit"], "table": "Starter"}

    assert Game(ruleset, {"injuries": "starter"}).options["injuries"] == whole
    assert Game(ruleset, {"injuries": own}).options["injuries"] == {
        "when": ["big_hit"],
        "save": None,
        "table": whole["table"],
    }


def test_a_critical_hit_and_a_failed_save_give_an_injury_of_the_blows_type():
    # Five entries fit any blow, with a weight of 9 in all, so the tenth face is the first for cold.
    game = Game("birthright", {"injuries": "starter"}, ListedDice([14, 10]))
    game.add("ann", {"hp": 20})

    game.play({"do": "damage", "who": "ann", "amount": 3, "critical": True, "type": "cold"})

    assert list(game.view("ann").injuries) == ["Frostnipped fingers"]
