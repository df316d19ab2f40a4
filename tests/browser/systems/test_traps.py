"""What only one system does."""

from tests.browser.systems.worlds import BY_PATHS, each_release_of, sampled, within
from tests.standin.foundry import eventually

CONDITIONS = "system.attributes.conditions"


@sampled("D35E-v13", of=["D35E"])
def test_d35e_never_gets_to_kill_at_minus_ten(table):
    aldric = table.add()

    table.anna.damage(aldric, 21)

    assert table.anna.hp(aldric) == 0
    table.expect(aldric, wp=1, wound="serious")
    conditions = table.gm.get(aldric, CONDITIONS)
    assert not any(conditions[name] for name in ("dead", "dying", "unconscious", "helpless"))


@each_release_of("D35E")
def test_d35e_counts_a_hit_and_not_a_miss(table):
    aldric = table.add(hp=20)

    table.anna.damage(aldric, 7, roll=3)
    table.anna.edit_sheet(aldric, hp=19)
    table.anna.damage(aldric, 5, roll=15)

    table.expect(aldric, hp=14)
    assert table.blows(aldric) == [5]


@sampled("D35E-v14", of=["D35E"])
def test_d35e_takes_a_signed_entry_on_the_sheet_as_a_change_even_at_zero(table):
    aldric = table.add()

    table.anna.edit_sheet(aldric, hp="-8")
    table.anna.edit_sheet(aldric, hp="-3")

    table.expect(aldric, hp=0, wp=11)
    assert table.blows(aldric) == [8, 3]


@sampled("D35E-v14", of=["D35E"])
def test_d35e_does_not_undo_a_hit_with_its_copy_of_the_actor(table):
    aldric = table.add(hp=20)
    table.expect(aldric, hp=20)
    table.anna.run(
        """uuid => {
            const actor = fromUuidSync(uuid);
            const copied = Promise.withResolvers();
            const released = Promise.withResolvers();
            actor._preUpdate = () => (copied.resolve(), delete actor._preUpdate, released.promise);
            const renamed = actor.update({ name: "Sir Aldric" });
            window.finish = async () => void (released.resolve(), await renamed);
            return copied.promise;
        }""",
        aldric,
    )
    table.gm.damage(aldric, 6)
    table.expect(aldric, hp=14)

    table.anna.run("finish()")

    assert (table.gm.get(aldric, "name"), table.gm.hp(aldric)) == ("Sir Aldric", 14)


@sampled("pf1-10.8-v13", "pf1-v14", "D35E-v13", of=("pf1", "D35E"))
def test_nonlethal_damage_is_left_to_the_system(table):
    aldric = table.add()

    table.anna.damage(aldric, 3, asNonlethal=True)
    table.anna.damage(aldric, 1)

    table.expect(aldric, hp=7)
    assert table.blows(aldric) == [1]
    assert table.gm.get(aldric, "system.attributes.hp.nonlethal") == 3


@sampled("dnd5e-v13", of=["dnd5e"])
def test_dnd5e_counts_what_is_left_after_its_own_reductions(table):
    aldric = table.add()

    table.anna.damage(aldric, 20, multiplier=0.5)

    table.expect(aldric, hp=0, wp=12)


@sampled("dnd5e-6.0.3-v14", of=["dnd5e"])
def test_dnd5e_death_saves_count_only_while_bleedout_is_paused(table):
    aldric = table.add()
    allowed = "uuid => Hooks.call('dnd5e.rollDeathSave', [], { subject: fromUuidSync(uuid) })"
    assert table.anna.run(allowed, aldric) is False

    table.service.command({"do": "settings", "paused": True})
    try:
        eventually(lambda: table.anna.run(allowed, aldric), True)
    finally:
        table.service.command({"do": "settings", "paused": False})
    eventually(lambda: table.anna.run(allowed, aldric), False)


@sampled("worldbuilding-v14", of=["worldbuilding"])
def test_a_value_typed_over_a_negative_total_is_the_new_total(novus):
    aldric = novus.add()
    novus.anna.damage(aldric, 12)
    eventually(lambda: novus.anna.hp(aldric), -4)

    novus.anna.edit_sheet(aldric, hp=2)

    novus.expect(aldric, hp=2, conditions=[])


@sampled(
    "dnd5e-v13",
    "D35E-v13",
    "D35E-v14",
    "custom-system-builder-v14",
    of=("dnd5e", "D35E", *BY_PATHS),
)
def test_an_update_that_replaces_the_sheet_keeps_other_modules_flags(table):
    aldric = table.add(hp=20)
    table.gm.update(aldric, {"flags.world.oath": "sworn"})
    table.expect(aldric, hp=20)
    system = table.gm.source(aldric)["system"]
    table.gm.damage(aldric, 5)
    table.expect(aldric, hp=15)

    table.gm.update(aldric, {"system": system}, recursive=False)

    table.expect(aldric, hp=20)
    assert table.gm.get(aldric, "flags.world.oath") == "sworn"


@within("D35E")
def test_d35e_keeps_a_dead_actors_sheet_when_its_flags_are_replaced(table):
    aldric = table.add()
    table.override(aldric, fate="kill")
    eventually(lambda: table.gm.get(aldric, f"{CONDITIONS}.dead"), True)
    flags = table.gm.source(aldric)["flags"] | {"world": {"oath": "sworn"}}

    table.gm.update(aldric, {"flags": flags}, recursive=False)

    assert table.gm.get(aldric, "system.abilities.con.value") == 14


@sampled("custom-system-builder-v14", of=["custom-system-builder"])
def test_a_sheet_that_sends_back_its_penalised_scores_does_not_lose_them(table):
    aldric = table.add()
    table.gm.damage(aldric, 5)
    eventually(lambda: table.modifiers(aldric), [1, 0])

    table.anna.edit_sheet(aldric, hp=8)

    table.expect(aldric, wound="unhurt")
    props = table.gm.source(aldric)["system"]["props"]
    assert (props["str"], props["dex"]) == ("14", "12")


@sampled("custom-system-builder-v13", of=["custom-system-builder"])
def test_the_penalty_lowers_a_computed_score_and_follows_a_typed_one(table):
    formula = {"name": "str", "value": "${con + 2}$"}
    aldric = table.add(data={"system.hidden": [formula]})
    table.gm.damage(aldric, 5)
    eventually(lambda: table.modifiers(aldric), [2, 0])

    table.anna.update(aldric, {"system.props.dex": "18"})

    eventually(lambda: table.modifiers(aldric), [2, 3])


@sampled("D35E-v14", of=["D35E"])
def test_d35e_on_two_clients_may_take_one_icon_off_twice(table):
    aldric = table.add("Osric")
    table.override(aldric, force={"stunned": True})
    table.expect_icons(aldric, "Stunned")
    table.world.expect_fault("ActiveEffect .* does not exist")

    with table.gm.held("replies"):
        table.service.command({"do": "override", "who": aldric, "release": ["stunned"]})
        table.anna.until(f"uuid => !fromUuidSync(uuid).{CONDITIONS}.stunned", aldric)
        table.anna.page.evaluate("async uuid => void await fromUuidSync(uuid).update({})", aldric)
    table.override(aldric, force={"prone": True})

    table.expect_icons(aldric, "Prone")
    assert [text for text in table.gm.notifications() if "Osric" in text] == []
