"""What only some releases of a system do."""

import pytest

from tests.browser.systems.worlds import DND5E_6, Table, within, world_name
from tests.standin.foundry import eventually

MAKE_EFFECT = """async uuid => {
    const data = [{ name: "Bless" }];
    const made = await fromUuidSync(uuid).createEmbeddedDocuments("ActiveEffect", data);
    return made.map(effect => effect.type);
}"""


@pytest.mark.parametrize("world", [DND5E_6], ids=world_name)
def test_dnd5e_6_makes_ordinary_effects_only_while_every_status_has_an_id(table):
    aldric = table.add()
    assert table.gm.run(MAKE_EFFECT, aldric) == ["base"]

    table.world.expect_fault("ActiveEffect validation errors")
    table.gm.run("void CONFIG.statusEffects.push({ id: 'plain', name: 'Plain' })")
    try:
        assert table.gm.run(MAKE_EFFECT, aldric) == []
    finally:
        table.gm.run("void CONFIG.statusEffects.pop()")


@within("dnd5e")
def test_dnd5e_adds_no_prone_to_our_unconscious_and_keeps_anyone_elses(novus):
    mira = novus.add("Mira")
    novus.gm.toggle_status(mira, "concentrating")

    novus.gm.damage(mira, 20)
    novus.expect(mira, conditions=["dying", "helpless", "unconscious"])
    novus.expect_icons(mira, "Concentrating", "Dying", "Helpless", "Unconscious")
    novus.world.catch_up()
    assert "prone" not in novus.gm.statuses(mira)

    novus.gm.run("async uuid => void await fromUuidSync(uuid).toggleStatusEffect('prone')", mira)
    assert "prone" in novus.gm.statuses(mira)


def test_dnd5e_6_0_0_still_loads_after_a_token_sheds_inherited_conditions(foundry, service):
    table = Table(
        foundry("dnd5e", 14, version="6.0.0", drawn_on_demand=True), service, "birthright"
    )
    base = table.gm.make_actor("Goblin", fort=40)
    table.gm.damage(base, 9)
    eventually(lambda: "stunned" in table.gm.statuses(base), True)
    goblin = table.gm.place(base)
    table.expect(goblin, hp=0, conditions=[])
    eventually(lambda: "stunned" in table.gm.statuses(goblin), False)

    table.anna.reload()

    assert table.world.take_faults() == []
    table.override(base, force={"stunned": False})
    eventually(lambda: "Stunned" in str(table.gm.source(goblin)["effects"]), False)


def test_d35e_before_3_1_has_its_damage_buttons_followed(foundry, service):
    table = Table(foundry("D35E", 13, version="3.0.2", drawn_on_demand=True), service, "birthright")
    aldric = table.add()

    table.anna.damage(aldric, 10)

    table.expect(aldric, hp=0, wp=12)
    assert table.blows(aldric) == [10]
