"""A blow's type, and whether it was critical, as each game system says them."""

import json
import re

from tests.browser.systems.worlds import D20, each_release_of

FIRE_RESISTANCE = {
    "dnd5e": {"system.traits.dr.value": ["fire"]},
    "pf1": {"system.traits.eres.value": [{"amount": 5, "types": ["fire", ""]}]},
    "D35E": {"system.combinedResistances": [{"uid": "energy-fire", "value": 5}]},
}


def seen(table, who, amount, **options):
    """The type and the criticality of the blow that this damage saves on the actor."""
    table.world.writes.clear()
    table.anna.damage(who, amount, **options)
    by_anna = [vars(write) for write in table.world.writes if write.user == "Anna"]
    [blow] = map(json.loads, re.findall(r'\{"kind": "blow".*?\}', json.dumps(by_anna)))
    return blow.get("type"), blow.get("critical", False)


@each_release_of(*D20)
def test_a_blow_has_its_largest_parts_type_and_says_if_it_was_critical(table):
    aldric = table.add(hp=60, str=90, con=90, data=FIRE_RESISTANCE[table.system])

    assert seen(table, aldric, 3, type="bludgeoning", critical=False) == ("bludgeoning", False)
    cold_twice = [["slashing", 5], ["cold", 3], ["cold", 3]]
    assert seen(table, aldric, 11, parts=cold_twice) == ("cold", False)
    resisted = [["fire", 8], ["piercing", 5]]
    assert seen(table, aldric, 13, parts=resisted, critical=True) == ("piercing", True)

    table.gm.damage(aldric, table.anna.hp(aldric))
    table.expect(aldric, hp=0)
    assert seen(table, aldric, 2, type="acid", critical=True) == ("acid", True)


@each_release_of("pf1", "D35E")
def test_precision_damage_is_the_weapons_and_untyped_damage_has_no_type(table, world):
    aldric = table.add(hp=60)

    sneak = [["piercing", 2], ["cold", 4], ["precision", 6]]
    assert seen(table, aldric, 12, parts=sneak) == ("piercing", False)
    assert seen(table, aldric, 7, parts=[["untyped", 5], ["cold", 2]]) == (None, False)

    flaming = [["slashing", 2], ["fire", 6]]
    if table.system == "D35E":
        assert seen(table, aldric, 8, parts=flaming, roll=15, critroll=9) == ("fire", False)
        return
    doubled = {"parts": flaming, "extra": [["slashing", 2]], "critical": True}
    assert seen(table, aldric, 10, **doubled) == ("fire", True)
    if "10.8" not in world:
        reduced = {"parts": [["slashing", 8], ["fire", 4]], "reduction": 5}
        assert seen(table, aldric, 12, **reduced) == ("fire", False)
