from tests.browser.ui.evening import api, pair
from tests.standin.foundry import eventually


def test_a_foe_that_was_stored_with_no_importance_becomes_ordinary(foundry, service):
    world = foundry()
    gm = world.join_gm()
    pair(gm, service)
    goblin = gm.add("Goblin", hp=10)
    gm.damage(goblin, 1)
    eventually(lambda: (api(gm, "view", goblin) or {}).get("hp"), 9)
    panel = service.connect(world.world)
    stored = panel.welcome["details"][goblin]
    assert stored["sheet"]["important"] is False
    as_released = {"name": "Goblin", "player": False, "unread": stored["unread"]}
    sheet = stored["sheet"] | {"important": True}
    panel.command({"do": "track", "who": goblin, "sheet": sheet, **as_released})
    panel.command({"do": "options", "options": {"minions": True}})

    gm.reload()
    gm.damage(goblin, 9)

    eventually(lambda: (api(gm, "view", goblin) or {}).get("wound"), "dead")
