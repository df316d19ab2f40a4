"""A token shows a ruleset that the module has never heard of."""

from tests.browser.table.support import Table, has_hp, sees
from tests.support.service import bleedout


def test_a_blow_brings_its_own_icon_and_an_undo_takes_it_off(
    foundry, new_service, with_grit, tmp_path
):
    bleedout("install-module", "--foundry-data", tmp_path, **with_grit)
    world = foundry("dnd5e", 13, module=tmp_path / "Data" / "modules" / "bleedout")
    table = Table(world, new_service(**with_grit).start(), "grit")
    anna = world.join("Anna")
    ada = table.gm.add("Ada", owner="Anna")

    anna.damage(ada, 12)

    table.holds(ada, hp=0, conditions=["fading"], strikes=0)
    sees(anna, ada, "Fading")
    (icon,) = anna.run("who => fromUuidSync(who).effects.map(({img}) => img)", ada)
    assert icon == "modules/bleedout/icons/grit/fading.svg"
    assert anna.run("async path => (await fetch(path)).ok", icon)

    table.undo_last()

    sees(anna, ada)
    has_hp(anna, ada, 8)
