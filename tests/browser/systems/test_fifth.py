"""Fifth at the table: dnd5e's boxes, exhaustion, death saves and rests, and other sheets."""

from contextlib import contextmanager

from tests.browser.systems.worlds import BY_PATHS, Table, once_in, sampled, within
from tests.browser.table.support import pending
from tests.standin.foundry import eventually

SUCCESS, FAILURE = (f"system.attributes.death.{box}" for box in ("success", "failure"))
EXHAUSTION = "system.attributes.exhaustion"
DYING = ["dying", "prone", "unconscious"]
SAVES = ("save_passed", "save_failed", "save_natural_1", "save_natural_20")


def on_sheet(seat, who):
    return tuple(seat.get(who, path) for path in (SUCCESS, FAILURE, EXHAUSTION))


def agree(table, who, successes, failures, exhaustion=0, **view):
    table.expect(who, successes=successes, failures=failures, exhaustion=exhaustion, **view)
    eventually(lambda: on_sheet(table.anna, who), (successes, failures, exhaustion))


def fallen(table, **sheet):
    who = table.add(hp=20, **sheet)
    table.anna.damage(who, 20)
    table.expect(who, conditions=DYING)
    return who


def undo_last(table):
    table.service.ask(type="undo", seq=table.service.history()[0]["seq"])


@contextmanager
def playing(table, **changes):
    """With these of the world's settings, once the table has heard of them."""

    def change(**values):
        table.service.command({"do": "settings", **values})
        rules = table.service.world["system_rules"]
        read = "game.settings.get('bleedout', 'world').systemRules"
        eventually(lambda: table.anna.run(read), rules)

    world = table.service.catch_up().world
    before = {name: (world["settings"] | world)[name] for name in changes}
    change(**changes)
    try:
        yield
    finally:
        change(**before)


@within("dnd5e")
def test_the_boxes_follow_blows_saves_clicks_and_undo(fifth):
    aldric = fallen(fifth)
    fifth.expect_icons(aldric, "Bloodied", "Dying", "Prone", "Unconscious")

    fifth.anna.damage(aldric, 3, critical=True)
    agree(fifth, aldric, 0, 2)
    fifth.anna.update(aldric, {FAILURE: 1})
    agree(fifth, aldric, 0, 1)
    fifth.anna.roll_death_save(aldric, 10)
    agree(fifth, aldric, 1, 1)
    fifth.anna.roll_death_save(aldric, 1)
    agree(fifth, aldric, 1, 3, conditions=["dead"])
    fifth.expect_icons(aldric, "Bloodied", "Dead")
    undo_last(fifth)
    agree(fifth, aldric, 1, 1, conditions=DYING)

    fifth.anna.roll_death_save(aldric, 20)
    agree(fifth, aldric, 0, 0, hp=1, conditions=["prone"])
    assert fifth.kinds(aldric, "restored", "pool_set") == ["pool_set"]
    undo_last(fifth)
    agree(fifth, aldric, 1, 1, hp=0)
    eventually(lambda: fifth.anna.hp(aldric), 0)

    fifth.anna.roll_death_save(aldric, 12)
    fifth.anna.roll_death_save(aldric, 12)
    agree(fifth, aldric, 0, 0, conditions=["prone", "stable", "unconscious"])
    fifth.anna.roll_death_save(aldric, 2)
    agree(fifth, aldric, 0, 0)
    assert not [card for card in fifth.anna.cards() if "Outcome" in str(card)]


@once_in("dnd5e")
def test_a_round_of_combat_has_one_save_whoever_rolls_it(fifth):
    aldric, ogre = fifth.add(hp=20), fifth.add("Ogre", owner=None)
    fifth.gm.start_combat(aldric, ogre)
    fifth.anna.damage(aldric, 20)
    fifth.expect(aldric, conditions=DYING)
    fifth.service.command({"do": "start_turn", "who": aldric, "dice": [9]}, origin="gm")
    agree(fifth, aldric, 0, 1)

    fifth.anna.roll_death_save(aldric, 20)
    agree(fifth, aldric, 0, 1, hp=0)
    eventually(lambda: fifth.anna.hp(aldric), 0)

    fifth.gm.next_turn()
    fifth.anna.roll_death_save(aldric, 10)
    fifth.gm.next_turn()
    fifth.anna.roll_death_save(aldric, 10)
    agree(fifth, aldric, 1, 1)

    def prompt():
        return (fifth.service.catch_up().details[aldric]["prompt"] or {}).get("purpose")

    with playing(fifth, rolls="players"):
        fifth.gm.next_round()
        eventually(prompt, "death_save")
        fifth.anna.roll_death_save(aldric, 10)
        agree(fifth, aldric, 2, 1)
        assert prompt() is None
        undo_last(fifth)
        agree(fifth, aldric, 1, 1)
        assert prompt() == "death_save"
        fifth.anna.roll_death_save(aldric, 20)
        agree(fifth, aldric, 0, 0, hp=1)


@within("dnd5e")
def test_exhaustion_is_one_number_by_every_route(fifth):
    ogre = fifth.add("Ogre", owner=None, hp=20)
    fifth.gm.update(ogre, {EXHAUSTION: 2})
    agree(fifth, ogre, 0, 0, 2)
    aldric = fifth.add(hp=20)

    fifth.anna.toggle_status(aldric, "exhaustion")
    agree(fifth, aldric, 0, 0, 1)
    for _ in range(3):
        fifth.service.command({"do": "exhaust", "who": aldric, "levels": 1}, origin="gm")
    agree(fifth, aldric, 0, 0, 4)
    # Version 6 adds a level, and version 5's sheet takes the condition off.
    fifth.anna.toggle_status(aldric, "exhaustion")
    level = 5 if fifth.gm.run("game.system.version").startswith("6") else 0
    agree(fifth, aldric, 0, 0, level)

    fifth.anna.update(aldric, {EXHAUSTION: 6})
    agree(fifth, aldric, 0, 0, 6, conditions=["dead"])
    undo_last(fifth)
    agree(fifth, aldric, 0, 0, level, conditions=[])
    eventually(lambda: "dead" in fifth.gm.statuses(aldric), False)


@sampled("dnd5e-v13", of=["dnd5e"])
def test_rests_count_once(fifth):
    aldric = fifth.add(hp=20, temp=2)
    fifth.anna.update(aldric, {EXHAUSTION: 4})
    fifth.anna.damage(aldric, 17)
    fifth.anna.rest(aldric, long=False)
    agree(fifth, aldric, 0, 0, 4, hp=5)

    fifth.anna.rest(aldric)
    agree(fifth, aldric, 0, 0, 3, hp=20)
    fifth.expect_icons(aldric, "Exhaustion")
    undo_last(fifth)
    agree(fifth, aldric, 0, 0, 4, hp=5)

    fifth.anna.toggle_status(aldric, "malnutrition")
    fifth.anna.update(aldric, {"system.attributes.hp.tempmax": -5})
    fifth.anna.rest(aldric)
    agree(fifth, aldric, 0, 0, 4, hp=20, max_hp=20)

    fifth.anna.toggle_status(aldric, "malnutrition")
    fifth.anna.damage(aldric, 20)
    fifth.anna.rest(aldric)
    agree(fifth, aldric, 0, 0, 4, hp=0, conditions=DYING)
    eventually(lambda: fifth.anna.hp(aldric), 0)


@once_in("dnd5e")
def test_house_rules_hold_against_the_systems_own(fifth):
    gritty = {"exhaustion_on_drop": 1, "failures_last": "until_rest", "long_rest_heals": False}
    with playing(fifth, options=gritty | {"death_save_dc": 15}):
        aldric = fallen(fifth)
        agree(fifth, aldric, 0, 0, 1)
        fifth.anna.roll_death_save(aldric, 16)
        agree(fifth, aldric, 0, 1, 1)
        latest = "game.messages.filter(it => it.rolls[0]?.options.target).at(-1).rolls[0]"
        assert fifth.anna.run(f"{latest}.options.target") == 15
        fifth.anna.heal(aldric, 2)
        agree(fifth, aldric, 0, 1, 1, hp=2)
        fifth.anna.damage(aldric, 2)
        agree(fifth, aldric, 0, 1, 2)
        fifth.service.command({"do": "restore", "who": aldric, "amount": 3}, origin="gm")
        eventually(lambda: fifth.anna.hp(aldric), 3)
        agree(fifth, aldric, 0, 1, 2)

        fifth.anna.rest(aldric)
        assert fifth.anna.hp(aldric) == 3
        agree(fifth, aldric, 0, 0, 1, hp=3)


@once_in("dnd5e")
def test_the_counts_carry_into_a_shape_and_back(fifth):
    gm, wolf = fifth.gm, fifth.gm.make_actor("Wolf", hp=11)

    def shows(actor, *counts):
        eventually(lambda: on_sheet(gm, actor), counts)
        eventually(lambda: pending(gm), 0)
        assert fifth.view(druid, "successes", "failures", "exhaustion") == counts

    with playing(fifth, options={"failures_last": "until_rest", "minions": False}):
        for linked in (True, False):
            druid = fallen(fifth, npc=not linked)
            gm.damage(druid, 1)
            gm.heal(druid, 5)
            gm.update(druid, {EXHAUSTION: 1})
            agree(fifth, druid, 0, 1, 1, hp=5)

            shape = gm.transform(druid, wolf, "polymorph")
            fifth.expect(druid, temp_hp=11)
            shows(shape, 0, 1, 1)
            gm.update(shape, {EXHAUSTION: 2})
            gm.damage(shape, 11 + 5)
            gm.roll_death_save(shape, 19)
            gm.roll_death_save(shape, 2)
            shows(shape, 1, 2, 2)

            back = gm.revert(shape)
            shows(back, 1, 2, 2)
            assert (gm.hp(back), *fifth.view(druid, "conditions")) == (0, DYING)


@within("dnd5e")
def test_the_sheet_comes_from_the_actor_and_a_roll_keeps_its_own_bonus(fifth):
    own, shared = (
        ("system.attributes.death.roll.bonus", "system.rolls.ability.save.bonus")
        if fifth.gm.run("game.system.version").startswith("6")
        else ("system.attributes.death.bonuses.save", "system.bonuses.abilities.save")
    )
    data = {own: "1 + @attributes.prof", shared: "1", "flags.dnd5e.diamondSoul": True}
    aldric = fallen(fifth, heal=4, fort=3, data=data)
    sheet = fifth.sheet(aldric)
    assert (sheet["death_save"], sheet["medicine"], sheet["fort"]) == (3 + 1 + 2, 4, 3 + 1)

    fifth.anna.update(aldric, {shared: "1d4"})
    fifth.anna.roll_death_save(aldric, 2, 3)
    agree(fifth, aldric, 1, 0)
    (save,) = fifth.events(aldric, *SAVES)
    assert (save["roll"]["faces"], save["roll"]["total"]) == ([2], 2 + 3 + 3 + 2)
    assert fifth.sheet(aldric)["death_save"] == 3 + 2


def test_with_no_gm_online_the_sheet_works_and_everything_counts_later(foundry, service):
    world = foundry("dnd5e", 14, version="6.0.3", drawn_on_demand=True)
    gm = world.join_gm()
    gm.set_setting("dnd5e.autoApplyDowned", "all")
    mira = gm.add("Mira", owner="Anna", hp=20)
    ogre = gm.add("Ogre", hp=20, data={"system.traits.important": True})
    for who in (mira, ogre):
        gm.update(who, {EXHAUSTION: 2})
    table = Table(world, service, "fifth", gm=gm)
    agree(table, mira, 0, 0, 2)
    gm.damage(ogre, 1)
    agree(table, ogre, 0, 0, 2, hp=19)

    gm.start_combat(mira)
    gm.close()
    table.anna.damage(mira, 20)
    table.anna.next_round()
    table.anna.roll_death_save(mira, 13)
    assert on_sheet(table.anna, mira) == (0, 1, 2)
    assert "unconscious" not in table.anna.statuses(mira)
    table.anna.heal(mira, 1)
    table.anna.rest(mira)
    assert table.anna.hp(mira) == 20
    eventually(lambda: on_sheet(table.anna, mira), (0, 0, 1))

    gm.open()
    agree(table, mira, 0, 0, 1, hp=20, conditions=[])
    assert [it["roll"]["source"] for it in table.events(mira, "save_failed")] == ["player"]
    assert table.kinds(mira, *SAVES) == ["save_failed"]


def test_what_changed_on_the_sheet_while_the_rules_were_not_watching_stands(foundry, service):
    table = Table(foundry("dnd5e", 13, drawn_on_demand=True), service, "fifth")
    aldric = table.add(hp=20)
    table.anna.update(aldric, {EXHAUSTION: 3})
    agree(table, aldric, 0, 0, 3)

    table.service.command({"do": "ruleset", "ruleset": "birthright"})
    eventually(
        lambda: table.anna.run("game.settings.get('bleedout', 'manifest').name"), "birthright"
    )
    table.anna.update(aldric, {EXHAUSTION: 4})
    table.service.command({"do": "ruleset", "ruleset": "fifth"})
    agree(table, aldric, 0, 0, 4)

    for level, hp in ((0, 20), (2, 9)):
        table.service.command({"do": "mark", "who": aldric, "tracked": False}, origin="gm")
        eventually(lambda: table.anna.get(aldric, "flags.bleedout"), None)
        table.anna.until("game.settings.get('bleedout', 'world').leftOut.length > 0")
        table.anna.update(aldric, {EXHAUSTION: level, "system.attributes.hp.value": hp})
        table.service.command({"do": "mark", "who": aldric, "tracked": True}, origin="gm")
        agree(table, aldric, 0, 0, level, hp=hp)

    table.service.command({"do": "downtime", "days": 1, "plans": {aldric: {}}}, origin="gm")
    agree(table, aldric, 0, 0, 1)
    # The downtime has counted this night already.
    table.anna.rest(aldric)
    agree(table, aldric, 0, 0, 1)


@sampled("custom-system-builder-v14", of=BY_PATHS)
def test_a_sheet_of_ones_own_keeps_the_counts_that_it_has(fifth):
    aldric = fallen(fifth, death_save=2, death_failures=0, exhaustion=1)
    failures, exhaustion = fifth.field("death_failures"), fifth.field("exhaustion")
    fifth.expect(aldric, exhaustion=1)
    assert fifth.sheet(aldric)["death_save"] == 2

    fifth.anna.type_on_bar(aldric, "-3")
    fifth.expect(aldric, failures=1)
    eventually(lambda: int(fifth.anna.get(aldric, failures)), 1)
    fifth.anna.update(aldric, {exhaustion: 3})
    fifth.service.command({"do": "start_turn", "who": aldric, "dice": [19]}, origin="gm")
    fifth.expect(aldric, successes=1, failures=1, exhaustion=3)
    assert fifth.anna.get(aldric, fifth.field("death_successes")) is None
