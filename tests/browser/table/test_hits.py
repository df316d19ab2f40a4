"""A hit on a token comes back as hit points, conditions and icons."""

from tests.browser.table.support import has_hp, pending, sampled_on, sees, send
from tests.standin.foundry import eventually


@sampled_on(14)
def test_a_players_hit_wounds_a_token_on_both_pages(open_table, generation):
    table = open_table(generation=generation)
    gm, anna = table.gm, table.world.join("Anna")
    aldric = gm.add("Aldric", owner="Anna")

    anna.damage(aldric, 10)

    for seat in (gm, anna):
        sees(seat, aldric, "Moderate wound", "Stunned")
        assert seat.hp(aldric) == 0
        assert seat.get(aldric, "system.abilities.str.value") == 10
        assert seat.get(aldric, "system.abilities.dex.value") == 8
    table.holds(aldric, hp=0, wp=12, max_wp=14)
    eventually(lambda: pending(gm), 0)
    assert [entry["by"] for entry in table.entries("damage")] == ["Anna"]


@sampled_on(14)
def test_a_hit_lands_on_what_the_sheet_holds_at_that_moment(open_table, generation):
    table = open_table(generation=generation)
    gm = table.gm
    ogre, aldric = gm.add("Ogre", hp=20, max=30), gm.add("Aldric", owner="Anna")
    brute = gm.add("Brute", hp=40, temp=10, fort=30)

    gm.damage(ogre, 4)
    table.holds(ogre, hp=16, max_hp=30)

    table.knows(aldric)
    gm.update(aldric, {"system.abilities.con.value": 18, "system.traits.size": "lg"})
    gm.damage(aldric, 10)
    table.holds(aldric, max_wp=18, wp=16)

    # Temporary hit points soften a blow, but it is still massive damage.
    gm.damage(brute, 26)
    table.holds(brute, hp=24, temp_hp=0)
    rolls = [event for event in table.entries("damage")[0]["events"] if event["roll"]]
    assert [(event["rule"], event["roll"]["target"]) for event in rolls] == [("B4", 15)]
    assert gm.pools(brute) == {"hp": 24, "temp": 0, "max": 40}


@sampled_on(13)
def test_a_buff_that_ends_is_no_blow(open_table, generation):
    table = open_table(generation=generation)
    gm = table.gm
    aldric = gm.add("Aldric", owner="Anna", hp=65)
    gm.start_combat(aldric)
    gm.damage(aldric, 10)
    table.holds(aldric, hp=55)
    table.rule("first_aid", aldric, heal=30)
    has_hp(gm, aldric, 56)

    gm.edit_sheet(aldric, hp=31, max=40)

    table.holds(aldric, hp=31, max_hp=40, treated=True, conditions=[])
    assert len(table.entries("damage")) == 1
    assert gm.hp(aldric) == 31


def test_a_typed_value_is_a_blow_only_in_combat_and_healing_takes_its_icon_off(table):
    gm = table.gm
    aldric, mira = gm.add("Aldric", owner="Anna"), gm.add("Mira", owner="Ben")
    gm.start_combat(mira)

    gm.edit_sheet(aldric, hp=2)
    gm.edit_sheet(mira, hp=2)

    table.holds(mira, hp=2, conditions=["staggered"])
    table.holds(aldric, hp=2, conditions=[])
    sees(gm, aldric, "Light wound")

    gm.heal(aldric, 6)

    sees(gm, aldric)
    table.holds(aldric, hp=8)


@sampled_on(14)
def test_an_answer_never_wipes_out_a_second_hit_on_its_way(open_table, generation):
    table = open_table(generation=generation)
    gm, anna = table.gm, table.world.join("Anna")
    aldric = gm.add("Aldric", owner="Anna", hp=30)
    table.settle()

    with gm.held("requests"):
        table.rule("correct", aldric, amount=2)
        anna.damage(aldric, 5)
        table.holds(aldric, hp=23)
        anna.damage(aldric, 7)

    table.holds(aldric, hp=16)
    eventually(lambda: pending(anna), 0)
    has_hp(anna, aldric, 16)


def test_a_fireball_is_one_action_and_one_undo(table):
    gm = table.gm
    base = gm.make_actor("Goblin", hp=20)
    goblins = [gm.place(base) for _ in range(8)]

    gm.damage(goblins, 6)
    eventually(lambda: pending(gm), 0)

    assert [set(entry["who"]) for entry in table.entries("damage")] == [set(goblins)]
    table.undo_last()
    for goblin in goblins:
        has_hp(gm, goblin, 20)
        sees(gm, goblin)


def test_two_hits_on_one_creature_are_two_actions(table):
    ogre = table.gm.add("Ogre", hp=30)

    table.gm.run("(ogre) => [3, 4].forEach((n) => fromUuidSync(ogre).applyDamage(n))", ogre)

    table.holds(ogre, hp=23)
    has_hp(table.gm, ogre, 23)
    assert len(table.entries("damage")) == 2


def test_a_players_action_and_an_attack_reach_the_wounded(table):
    gm, anna = table.gm, table.world.join("Anna")
    aldric, ogre = gm.add("Aldric", owner="Anna", fort=30), gm.add("Ogre")
    table.knows(aldric)
    table.rule("override", aldric, set={"hp": 0, "wp": 12})
    sees(anna, aldric, "Moderate wound", "Staggered")

    send(anna, aldric, do="exert")
    gm.attack(ogre, [aldric])

    eventually(lambda: [len(table.entries(do)) for do in ("exert", "attacked")], [1, 1])


def test_attacks_between_the_unhurt_write_nothing(table):
    ogre, troll = table.gm.add("Ogre"), table.gm.add("Troll")
    table.gm.start_combat(ogre, troll)
    table.knows(ogre, troll)

    table.gm.attack(ogre, [troll])
    table.gm.next_round()
    table.settle()

    assert table.writes_to(ogre) == table.writes_to(troll) == []
