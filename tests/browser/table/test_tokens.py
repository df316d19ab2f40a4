"""A creature's life follows its actor, or its unlinked token."""

from tests.browser.table.support import has_hp, pending, sampled_on, sees, send, shows
from tests.standin.foundry import eventually

HP = "system.attributes.hp.value"


@sampled_on(13)
def test_the_third_of_twelve_goblins_is_hurt_alone(open_table, generation):
    table = open_table(generation=generation)
    gm = table.gm
    base = gm.make_actor("Goblin")
    goblins = [gm.place(base, name=f"Goblin {number}") for number in range(1, 13)]
    gm.start_combat(*goblins)
    third = goblins.pop(2)

    gm.damage(third, 10)

    sees(gm, third, "Moderate wound", "Stunned")
    newcomer = gm.place(base)
    table.settle()
    for other in [*goblins, base, newcomer]:
        assert (gm.hp(other), gm.statuses(other), table.writes_to(other)) == (8, [], [])
    assert table.panel.details[third]["name"] == "Goblin 3"


@sampled_on(14)
def test_a_copied_token_has_the_hit_points_but_not_the_wounds(open_table, generation):
    table = open_table(generation=generation)
    goblin = table.gm.add("Goblin")
    table.gm.damage(goblin, 10)
    sees(table.gm, goblin, "Moderate wound", "Stunned")
    eventually(lambda: pending(table.gm), 0)

    copy = table.gm.copy_token(goblin)

    sees(table.gm, copy, "Light wound")
    table.holds(copy, hp=0, wp=14)
    sees(table.gm, goblin, "Moderate wound", "Stunned")


def test_a_waiting_hit_is_not_copied_with_its_token(table, service):
    goblin = table.gm.add("Goblin")
    service.kill()
    table.gm.damage(goblin, 3)
    copy = table.gm.copy_token(goblin)
    table.gm.damage(copy, 1)

    service.start()
    table.settle()

    assert (table.view(goblin, "hp"), table.view(copy, "hp")) == (5, 4)


@sampled_on(14)
def test_a_wounded_base_actor_does_not_stun_its_tokens(open_table, generation):
    table = open_table(generation=generation)
    gm = table.gm
    base = gm.make_actor("Goblin")
    goblin = gm.place(base)

    gm.damage(base, 10)

    table.holds(base, wp=12)
    table.holds(goblin, hp=0, wp=14)
    sees(gm, goblin, "Light wound")
    table.undo_last()
    has_hp(gm, base, 8)
    has_hp(gm, goblin, 8)
    sees(gm, goblin)


def test_a_base_actor_and_its_token_are_wounded_at_once(table):
    """The token inherits the base actor's effects, so Foundry would refuse a second of one id."""
    gm = table.gm
    base = gm.make_actor("Goblin", hp=20)
    goblin = gm.place(base)
    gm.start_combat(goblin, gm.place(base))
    gm.damage(base, 1)
    table.settle()
    table.rule("restore", [base, goblin], amount=1)
    table.settle()

    table.rule("damage", [base, goblin], amount=12)
    table.settle()

    sees(gm, goblin, "Light wound", "Staggered")
    assert gm.notifications() == []


@sampled_on(14)
def test_edits_that_pass_the_hooks_become_corrections_once(open_table, generation):
    table = open_table(generation=generation)
    gm = table.gm
    table.join_second_gm()
    base = gm.make_actor("Goblin", hp=20)
    first, second = gm.place(base), gm.place(base)
    gm.start_combat(first, second)
    table.knows(first, second)

    gm.update(gm.token_uuid(first), {f"delta.{HP}": 12})
    table.holds(first, hp=12)
    gm.update(base, {HP: 17})
    table.settle()

    assert [table.view(who, "hp") for who in (first, second)] == [12, 17]
    assert [gm.hp(who) for who in (first, second)] == [12, 17]
    assert table.entries("damage") == []


def test_such_an_edit_during_an_outage_is_not_overwritten(table, service):
    gm = table.gm
    goblin = gm.add("Goblin", hp=20)
    gm.damage(goblin, 2)
    table.settle()
    service.kill()
    shows(gm, "offline")

    gm.damage(goblin, 3)
    gm.update(gm.token_uuid(goblin), {f"delta.{HP}": 11})
    gm.damage(goblin, 1)
    service.start()
    table.settle()

    assert table.view(goblin, "hp") == gm.hp(goblin) == 10


@sampled_on(14)
def test_a_deleted_token_takes_its_creature_and_brings_it_back(open_table, generation):
    table = open_table(generation=generation)
    gm = table.gm
    goblin = gm.add("Goblin")
    gm.damage(goblin, 10)
    sees(gm, goblin, "Moderate wound", "Stunned")
    table.settle()
    token = gm.source(gm.token_uuid(goblin))

    gm.delete_token(goblin)
    eventually(lambda: goblin in table.panel.creatures, False)
    restore = "canvas.scene.createEmbeddedDocuments('Token', [token], {keepId: true})"
    gm.run(f"(token) => {restore}.then(() => null)", token)

    table.holds(goblin, hp=0, wp=12)
    table.rule("override", goblin, set={"hp": 5})
    has_hp(gm, goblin, 5)


def test_a_linked_creature_goes_only_with_its_actor(table):
    aldric = table.gm.add("Aldric", owner="Anna")
    table.rule("add", "a stranger", sheet={"hp": 5})
    table.knows(aldric)

    table.gm.delete_token(aldric)
    table.settle()
    assert aldric in table.panel.creatures
    table.gm.delete(aldric)

    eventually(lambda: aldric in table.panel.creatures, False)
    assert "a stranger" in table.panel.creatures


def test_names_and_maxima_follow_the_actor(table):
    goblin = table.gm.add("Goblin")
    table.gm.damage(goblin, 3)
    table.holds(goblin, hp=5)

    table.gm.update(table.gm.token_uuid(goblin), {"name": "Chief " + "x" * 300})
    table.gm.update(goblin, {"system.attributes.hp.max": 20})

    table.holds(goblin, hp=5, max_hp=20)
    has_hp(table.gm, goblin, 5)
    assert table.panel.details[goblin]["name"] == "Chief " + "x" * 194


def test_a_creature_left_out_is_wiped_and_left_alone(table):
    gm, anna = table.gm, table.world.join("Anna")
    aldric = gm.add("Aldric", owner="Anna")
    gm.damage(aldric, 5)
    sees(gm, aldric, "Light wound", "Staggered")

    table.rule("mark", aldric, tracked=False)
    sees(gm, aldric)
    table.settle()
    anna.damage(aldric, 2)
    table.settle()

    assert "bleedout" not in gm.source(aldric)["flags"]
    assert (gm.hp(aldric), table.view(aldric, "hp")) == (1, 3)


def test_a_creature_that_is_tracked_again_has_its_actors_hit_points(table):
    gm = table.gm
    aldric = gm.add("Aldric", owner="Anna")
    gm.damage(aldric, 8)
    table.holds(aldric, hp=0)
    table.rule("mark", aldric, tracked=False)
    sees(gm, aldric)
    table.settle()
    gm.heal(aldric, 7)

    table.rule("mark", aldric, tracked=True)

    table.holds(aldric, hp=7)
    table.settle()
    gm.damage(aldric, 1)
    table.holds(aldric, hp=6)
    sees(gm, aldric, "Minor wound")


ELSEWHERE = """async (base) => {
    const token = (await fromUuidSync(base).getTokenDocument()).toObject();
    const tokens = ["Idle", "Known", "Hurt"].map((name) => ({ ...token, name }));
    const scene = await CONFIG.Scene.documentClass.create({ name: "Caves", tokens });
    return scene.tokens.map(({ uuid }) => `${uuid}.${base}`);
}"""
BUILT = """() => game.scenes.getName("Caves").tokens
    .filter((token) => token._hasBuiltActor).map(({ name }) => name)"""


def test_foundry_is_not_made_to_build_the_actors_of_idle_tokens(table):
    gm, anna = table.gm, table.world.join("Anna")
    base = gm.make_actor("Goblin", hp=20)
    _idle, known, hurt = gm.run(ELSEWHERE, base)
    send(gm, known, do="correct", amount=0)
    send(gm, hurt, do="damage", amount=1)
    table.settle()

    for seat in (gm, anna):
        seat.reload()
    shows(gm, "online")
    table.settle()
    assert (gm.run(BUILT), anna.run(BUILT)) == (["Known", "Hurt"], ["Hurt"])

    gm.update(base, {HP: 17})
    table.settle()

    assert [table.view(who, "hp") for who in (known, hurt)] == [17, 19]
