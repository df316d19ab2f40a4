"""Nothing is written to a token that is being deleted. Foundry's refusal would fail the test."""

import pytest

from tests.browser.table.support import sees
from tests.standin.foundry import eventually

systems = pytest.mark.parametrize(("system", "generation"), [("D35E", 14), ("dnd5e", 13)])


@pytest.fixture
def table(open_table, system, generation):
    table = open_table(system, generation)
    table.goblin = table.gm.add("Goblin")
    table.gm.start_combat(table.goblin)
    table.knows(table.goblin)
    table.rule("override", table.goblin, fate="kill")
    sees(table.gm, table.goblin, "Dead")
    table.settle()
    return table


def revive(table):
    """Returns once the GM's tab has heard of it."""
    table.gm.run("Hooks.once('bleedout.changed', () => { globalThis.revived = true; })")
    table.rule("override", table.goblin, fate="revive")
    table.gm.until("globalThis.revived")


def ends_quietly(table):
    eventually(lambda: table.goblin in table.panel.creatures, False)
    table.settle()
    assert table.gm.notifications() == []


@systems
def test_a_token_is_deleted_while_it_is_being_written_to(table):
    with table.gm.held("replies"):
        table.world.writes.clear()
        revive(table)
        eventually(lambda: any(write.parent == table.goblin for write in table.world.writes), True)
        table.gm.delete_token(table.goblin)

    ends_quietly(table)


@systems
def test_news_comes_while_a_token_is_being_deleted(table):
    with table.gm.held("replies"):
        table.gm.delete_token(table.goblin)
        revive(table)

    ends_quietly(table)


@pytest.mark.parametrize(("system", "generation"), [("dnd5e", 14)])
def test_news_comes_while_a_game_system_is_deleting_one_of_our_effects(table):
    with table.gm.held("replies"):
        delete = (
            "who => void fromUuidSync(who).effects.find(it => it.statuses.has('dead')).delete()"
        )
        table.gm.run(delete, table.goblin)
        revive(table)

    table.settle()
    assert ("dead" in table.gm.statuses(table.goblin), table.gm.notifications()) == (False, [])


@pytest.mark.parametrize(("system", "generation"), [("dnd5e", 14)])
def test_another_browsers_deletion_shows_no_error_and_hides_no_other(table):
    gm, other = table.gm, table.world.join_gm("Assistant")
    table.world.expect_fault("refused: .* does not exist")
    dead = "who => fromUuidSync(who).effects.find(it => it.statuses.has('dead')).uuid"
    with gm.held("requests"):
        revive(table)
        other.delete(other.run(dead, table.goblin))
        gm.run("void ui.notifications.error('Item \"another\" does not exist!')")
    table.settle()
    assert "dead" not in gm.statuses(table.goblin)
    assert gm.notifications() == ['Item "another" does not exist!']

    gm.run("ui.notifications.clear()")
    table.rule("override", table.goblin, fate="kill")
    sees(gm, table.goblin, "Dead")
    table.settle()
    with gm.held("requests"):
        gm.run("revived = false")
        revive(table)
        other.delete_token(table.goblin)
    ends_quietly(table)
    assert [fault for fault in table.world.faults if "ActiveEffect" in fault]
    assert [fault for fault in table.world.faults if "Token" in fault]
