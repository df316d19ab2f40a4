"""Icons and penalties. Aldric has 8 hit points, 14 wound points, Strength 14 and Dexterity 12."""

from tests.browser.systems.worlds import Table, sampled
from tests.standin.foundry import eventually

STRIP_STUN = """status => {
    window.stripped = 0;
    const strip = effect => {
        if (!effect.statuses.has(status)) return;
        window.stripped += 1;
        effect.delete();
    };
    Hooks.on("createActiveEffect", strip);
    window.stopMeddling = () => Hooks.off("createActiveEffect", strip);
}"""

REFUSE_STUN = """status => {
    window.stripped = 0;
    const [hook, refuses] = game.system.id === "D35E"
        ? ["preUpdateActor", (actor, { system }) => {
            if (!system?.attributes?.conditions?.stunned) return true;
            window.stripped += 1;
            system.attributes.conditions.stunned = false;
        }]
        : ["preCreateActiveEffect", effect => !(effect.statuses.has(status) && ++window.stripped)];
    Hooks.on(hook, refuses);
    window.stopMeddling = () => Hooks.off(hook, refuses);
}"""


def icon(table, condition):
    return "Bleed" if (table.system, condition) == ("pf1", "Bleeding") else condition


@sampled(
    "dnd5e-v13",
    "dnd5e-6.0.3-v14",
    "pf1-10.8-v13",
    "pf1-v14",
    "D35E-v13",
    "D35E-v14",
    "worldbuilding-v14",
    "custom-system-builder-v13",
)
def test_each_wound_level_shows_its_icons_and_lowers_the_rolls(table):
    aldric = table.add()

    table.gm.damage(aldric, 1)
    table.expect_icons(aldric, "Minor wound")
    assert table.modifiers(aldric) == [2, 1]

    table.gm.damage(aldric, 4)
    table.expect_icons(aldric, "Light wound", "Staggered")
    eventually(lambda: table.modifiers(aldric), [1, 0])

    table.gm.damage(aldric, 4)
    table.expect_icons(aldric, "Moderate wound", "Stunned")
    eventually(lambda: table.modifiers(aldric), [0, -1])

    table.gm.damage(aldric, 7)
    table.expect_icons(aldric, "Serious wound", "Stunned", icon(table, "Bleeding"))
    eventually(lambda: table.modifiers(aldric), [-2, -3])

    table.gm.damage(aldric, 7)
    down = ["Unconscious", "Helpless", "Prone", icon(table, "Bleeding")]
    table.expect_icons(aldric, "Critical wound", *down)
    table.expect(aldric, wp=0, lethal=1, max_wp=14)
    assert table.sheet(aldric)["str"] == 14

    table.override(aldric, set={"hp": 8, "wp": 14, "lethal": 0})
    table.expect_icons(aldric, "Prone", "Stunned")
    eventually(lambda: table.modifiers(aldric), [2, 1])


@sampled("dnd5e-v13", "pf1-v13", "D35E-v14", "custom-system-builder-v14")
def test_the_penalty_takes_no_score_below_1_and_never_shrinks_wound_points(table):
    imp = table.add("Imp", str=4, dex=6, con=10)

    table.gm.damage(imp, 12)
    table.expect(imp, wound="serious", wp=3, max_wp=7)
    eventually(lambda: table.modifiers(imp), [-5, -5])
    table.gm.update(imp, {"name": "Sickly imp"})

    eventually(lambda: table.service.catch_up().details[imp]["name"], "Sickly imp")
    table.expect(imp, wp=3, max_wp=7)
    if table.system == "dnd5e":
        assert table.gm.get(imp, "system.abilities.str.value") == 1
    if table.system in ("pf1", "D35E"):
        buff = "uuid => fromUuidSync(uuid).items.getName('Wound penalty').img"
        assert table.gm.run(buff, imp) == "modules/bleedout/icons/wound-serious.svg"


@sampled("dnd5e-6.0.3-v14", "pf1-10.8-v13", "D35E-v13")
def test_the_dead_stay_defeated_until_revived(table):
    goblin = table.add("Goblin", owner=None)
    table.gm.start_combat(goblin)
    table.override(goblin, fate="kill")
    eventually(lambda: "dead" in table.anna.statuses(goblin), True)

    table.gm.update(goblin, {"flags.world.looted": True})
    table.gm.damage(goblin, 2)
    table.expect(goblin, conditions=["dead"])
    assert table.anna.statuses(goblin) == ["dead"]

    table.override(goblin, fate="revive")
    eventually(lambda: table.anna.statuses(goblin), [])
    table.expect(goblin, conditions=[])
    assert table.kinds(goblin, "revived_by_gm") == ["revived_by_gm"]


def test_in_d35e_a_characters_icons_change_while_the_gm_is_on_another_scene(foundry, service):
    table = Table(foundry("D35E", 14, drawn_on_demand=True), service, "birthright")
    aldric = table.add()
    table.override(aldric, set={"hp": 0, "wp": 13})
    table.expect_icons(aldric, "Moderate wound", "Staggered")
    table.gm.view_scene(table.gm.make_scene("Cave"))

    table.override(aldric, set={"wp": 6})
    eventually(lambda: table.anna.icons(aldric), ["Bleeding", "Serious wound", "Stunned"])
    table.override(aldric, fate="kill")
    eventually(lambda: table.anna.statuses(aldric), ["dead"])
    table.override(aldric, set={"hp": 8, "wp": 14})
    eventually(lambda: table.anna.statuses(aldric), [])
    table.expect(aldric, conditions=[])
    assert table.gm.notifications() == []


@sampled("dnd5e-6.0.3-v14", "pf1-v13", "D35E-v14")
def test_the_gms_own_unconscious_is_neither_doubled_nor_removed(table):
    aldric = table.add()
    table.gm.toggle_status(aldric, "unconscious")
    eventually(lambda: "Unconscious" in table.gm.icons(aldric), True)

    table.gm.damage(aldric, 15)
    table.expect(aldric, hp=8, wp=0, lethal=1)
    eventually(lambda: {"Critical wound", "Prone"} <= set(table.gm.icons(aldric)), True)
    assert table.gm.icons(aldric).count("Unconscious") == 1

    table.override(aldric, set={"wp": 14, "lethal": 0})
    eventually(lambda: "Critical wound" in table.gm.icons(aldric), False)
    table.expect(aldric, wound="unhurt")
    assert table.gm.icons(aldric).count("Unconscious") == 1


@sampled("D35E-v13", "worldbuilding-v13")
def test_a_click_that_takes_our_condition_off_is_an_override(table):
    aldric = table.add()
    table.gm.damage(aldric, 9)
    table.expect_icons(aldric, "Moderate wound", "Stunned")

    table.gm.toggle_status(aldric, table.status("stunned"))

    eventually(lambda: table.kinds(aldric, "forced_off"), ["forced_off"])
    table.expect_icons(aldric, "Moderate wound", "Staggered")


def meddling_is_told_once_and_given_up_on(table, meddle, tries):
    name = f"Aldric {len(meddle)}"
    aldric = table.add(name)
    table.gm.run(meddle, table.status("stunned"))

    def warnings():
        return [text for text in table.gm.notifications() if f"{name} should show Stunned" in text]

    try:
        table.gm.damage(aldric, 9)
        eventually(lambda: len(warnings()), 1)
        table.gm.damage(aldric, 1)
        table.expect(aldric, wp=12, conditions=["stunned"])
        table.expect_icons(aldric, "Moderate wound")
        assert table.gm.run("window.stripped") == tries
        assert len(warnings()) == 1
        assert table.kinds(aldric, "forced_off") == []
    finally:
        table.gm.run("window.stopMeddling()")


@sampled("dnd5e-v13", "D35E-v14")
def test_a_condition_that_automation_keeps_removing_is_told_once_and_given_up_on(table):
    meddling_is_told_once_and_given_up_on(table, STRIP_STUN, tries=3)


@sampled("dnd5e-v13", "D35E-v13")
def test_a_condition_that_automation_refuses_is_told_once_and_never_fought(table):
    meddling_is_told_once_and_given_up_on(table, REFUSE_STUN, tries=1)


@sampled("dnd5e-6.0.3-v14", "pf1-10.8-v13", "pf1-v14", of=("dnd5e", "pf1"))
def test_an_immunity_to_a_condition_is_respected_and_told(table, world):
    immunity = {"system.traits.ci.value": ["stunned" if table.system == "dnd5e" else "stun"]}
    if world[:2] == ("pf1", None):
        immunity = {"system.traits.ci": ["stun"]}
    ooze = table.add("Ooze", data=immunity)

    table.gm.damage(ooze, 9)

    eventually(lambda: sum("Ooze" in text for text in table.gm.notifications()), 1)
    assert "stunned" not in table.gm.statuses(ooze)


@sampled("pf1-v14", of=["pf1"])
def test_a_stable_patient_keeps_their_dexterity(table):
    aldric = table.add()
    table.gm.damage(aldric, 16)
    table.expect(aldric, wound="serious")

    table.override(aldric, fate="stabilise")

    eventually(lambda: "Stable" in table.gm.icons(aldric), True)
    assert table.gm.get(aldric, "system.abilities.dex.total") == 12


@sampled("dnd5e-6.0.3-v14", "pf1-10.8-v13", "D35E-v14", "custom-system-builder-v13")
def test_an_actor_that_matches_already_is_not_written_to(table):
    goblin, witness = table.add("Goblin", owner=None), table.add("Witness")
    table.gm.damage(goblin, 9)
    table.expect(goblin, wp=13)
    table.expect_icons(goblin, "Moderate wound", "Stunned")
    eventually(lambda: table.modifiers(goblin), [0, -1])
    table.world.writes.clear()

    table.override(goblin, set={"wp": 12})
    table.override(witness, set={"hp": 7})

    table.expect_icons(witness, "Minor wound")
    token_id = table.gm.token_uuid(goblin).split(".")[-1]
    assert [write for write in table.world.writes if token_id in str(write)] == []
