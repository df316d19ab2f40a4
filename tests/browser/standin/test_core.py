"""The stand-in is strict where Foundry is, so that a test of the module can fail."""

from http.client import HTTPConnection
from socket import create_connection

import pytest
from playwright.sync_api import Error

from tests.standin.foundry import Foundry, eventually

HP = "system.health.value"


@pytest.fixture
def lone_gm(foundry):
    def seat(generation=13, system="worldbuilding", **quirks):
        return foundry(system, generation, module=None, drawn_on_demand=True, **quirks).join_gm()

    return seat


@pytest.fixture
def seats(lone_gm):
    def seat(*arguments, **quirks):
        gm = lone_gm(*arguments, **quirks)
        return gm, gm.foundry.join("Anna")

    return seat


def listen(seat, *hooks):
    seat.run(
        """hooks => {
            window.heard = [];
            for (const hook of hooks) Hooks.on(hook, () => { heard.push(hook) });
        }""",
        hooks,
    )


@pytest.mark.parametrize(("options_travel", "mark"), [(True, "hers"), (False, None)])
def test_pre_hooks_run_on_the_initiator_and_change_the_update(seats, options_travel, mark):
    gm, anna = seats(options_travel=options_travel)
    aldric = gm.add("Aldric", owner="Anna")
    listen(gm, "preUpdateActor", "updateActor")
    gm.run("Hooks.on('updateActor', (_a, _c, options, by) => { window.told = [options.mark, by] })")
    anna.run("""Hooks.on('preUpdateActor', (_actor, changes, options) => {
        changes['flags.world.seen'] = true;
        options.mark = 'hers';
    })""")

    anna.update(aldric, {HP: 3})

    assert gm.run("[heard, told]") == [["updateActor"], [mark, anna.user_id]]
    assert (gm.hp(aldric), gm.get(aldric, "flags.world.seen")) == (3, True)


def test_an_update_that_changes_nothing_goes_nowhere(lone_gm):
    gm = lone_gm()
    aldric = gm.add("Aldric", hp=8)
    listen(gm, "preUpdateActor", "updateActor")
    gm.foundry.writes.clear()

    gm.update(aldric, {HP: 8})

    assert (gm.run("heard"), gm.foundry.writes) == (["preUpdateActor"], [])


def test_a_player_may_write_only_what_she_owns_and_end_only_her_turn(seats):
    gm, anna = seats()
    aldric, goblin = gm.add("Aldric", owner="Anna"), gm.add("Goblin")
    combat = gm.start_combat(aldric, goblin)
    gm.foundry.expect_fault("lacks permission")

    anna.next_turn()
    for forbidden in (
        anna.next_turn,
        lambda: anna.update(goblin, {HP: 1}),
        lambda: anna.toggle_status(goblin, "prone"),
        lambda: anna.advance_time(6),
    ):
        with pytest.raises(Error, match="Anna lacks permission"):
            forbidden()

    assert gm.get(combat, "combatant.name") == "Goblin"


def test_an_unlinked_token_keeps_its_own_changes_and_inherits_the_rest(seats):
    gm, anna = seats()
    base = gm.make_actor("Goblin", hp=7)
    hurt, whole = gm.place(base), gm.place(base)

    gm.damage(hurt, 3)
    gm.toggle_status(base, "prone")
    gm.toggle_status(whole, "prone")
    copy = gm.copy_token(hurt)
    gm.reload()

    for seat in (gm, anna):
        assert [seat.hp(each) for each in (base, hurt, whole, copy)] == [7, 4, 7, 4]
        assert [seat.icons(each) for each in (hurt, whole, copy)] == [["Prone"], [], ["Prone"]]


@pytest.mark.parametrize(("generation", "icons"), [(13, ["Hurt"]), (14, [])])
def test_each_version_has_its_own_rule_for_icons(lone_gm, generation, icons):
    gm = lone_gm(generation)
    effect = {"name": "Hurt", "img": "icons/svg/blood.svg", "statuses": ["hurt"]}

    assert gm.icons(gm.add("Goblin", data={"effects": [effect]})) == icons
    if generation == 14:
        assert gm.icons(gm.add("Orc", data={"effects": [effect | {"showIcon": 2}]})) == ["Hurt"]


@pytest.mark.parametrize(("generation", "strength"), [(13, 14), (14, 12)])
def test_only_version_14_reads_changes_under_system(lone_gm, generation, strength):
    gm = lone_gm(generation, "dnd5e")
    change = {"key": "system.abilities.str.value", "type": "add", "value": "-2"}

    orc = gm.add("Orc", data={"effects": [{"name": "Weak", "system": {"changes": [change]}}]})

    assert gm.get(orc, "system.abilities.str.value") == strength


@pytest.mark.parametrize("time_first", [False, True])
def test_a_new_round_moves_combat_and_time_in_either_order(seats, time_first):
    gm, anna = seats(system="dnd5e", time_first=time_first)
    gm.start_combat(gm.add("Goblin"))
    listen(anna, "combatRound", "updateCombat", "updateWorldTime")

    gm.next_turn()

    usual = ["updateCombat", "updateWorldTime"]
    assert (anna.run("heard"), anna.world_time()) == (usual[::-1] if time_first else usual, 6)


@pytest.mark.parametrize("quirk", [False, True])
def test_the_current_combatant_keeps_the_turn_when_the_order_changes(seats, quirk):
    gm, anna = seats(reorder_updates_combat=quirk)
    first, second = gm.add("Wolf"), gm.add("Orc")
    combat = gm.start_combat(first, second)

    gm.set_initiative(second, 99)

    eventually(lambda: (anna.get(combat, "turn"), anna.get(combat, "combatant.name")), (1, "Wolf"))


def test_a_whisper_is_cleaned_and_reaches_a_browser_that_does_not_show_it(seats):
    gm, anna = seats()

    gm.run("""async () => { await ChatMessage.create({
        content: '<b onclick="alert(1)">The baron</b>', whisper: [game.userId],
    }) }""")

    assert (gm.cards(), anna.cards()) == (["The baron"], [])
    assert "<b>The baron</b>" in anna.received()


def test_held_replies_arrive_in_order_when_released(seats):
    gm, anna = seats()
    aldric = gm.add("Aldric", owner="Anna", hp=8)

    with gm.held("replies"):
        anna.damage(aldric, 1)
        anna.damage(aldric, 2)
        assert gm.hp(aldric) == 8

    assert gm.hp(aldric) == 5


def test_a_user_is_present_until_the_last_tab_closes(seats):
    gm, anna = seats()
    second_tab = gm.new_tab()

    gm.close()
    assert anna.run("game.users.activeGM.name") == "Gamemaster"
    second_tab.close()

    eventually(lambda: anna.run("game.users.activeGM"), None)


def test_errors_in_hooks_and_deprecations_are_faults(lone_gm):
    gm = lone_gm(14)
    goblin = gm.add("Goblin", data={"flags.world.old": 1})
    gm.run("Hooks.on('updateActor', () => { throw new Error('clumsy') })")
    gm.foundry.expect_fault("Deprecated|clumsy")

    gm.update(goblin, {"flags.world.-=old": None})

    deprecation, error = gm.foundry.faults
    assert "Deprecated" in deprecation
    assert "clumsy" in error


def test_a_world_closes_while_a_browser_holds_a_connection_that_it_never_used():
    world = Foundry(browser=None, module=None)
    with create_connection(("127.0.0.1", world.server.port)) as spare:
        # Connections are accepted in order, so the spare one is in by the time that this is.
        page = HTTPConnection("127.0.0.1", world.server.port)
        page.request("GET", "/game")
        page.getresponse().read()

        assert world.close() == []
        assert spare.recv(1) == b""
