"""A hit that the service fails on is kept until the GM tries it again or gives it up."""

import sqlite3
from contextlib import closing, contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.table.support import has_hp, pending
from tests.browser.ui.evening import button, tray
from tests.standin.foundry import eventually


@contextmanager
def unreadable_records(service):
    """The service reads a record from its file only for a creature that has been put away."""
    with closing(sqlite3.connect(service.data / "bleedout.sqlite3", isolation_level=None)) as file:
        sound = file.execute("SELECT record, rowid FROM timeline").fetchall()
        file.execute("UPDATE timeline SET record = '{}'")
        yield
        file.executemany("UPDATE timeline SET record = ? WHERE rowid = ?", sound)
    assert "A request failed" in service.log.read_text(encoding="utf-8")
    service.log.write_text("")


@pytest.mark.parametrize(("choice", "left"), [("Retry", 20 - 1 - 3 - 2), ("Discard", 20 - 1 - 2)])
def test_it_holds_up_its_own_creature_alone(table, service, choice, left):
    gm = table.gm
    goblin, orc = gm.add("Goblin", hp=20), gm.add("Orc")
    gm.damage([goblin, orc], 1)
    table.settle()
    service.kill()
    gm.damage(goblin, 3)
    gm.damage(goblin, 2)
    gm.damage(orc, 1)
    gm.close()
    service.start()
    table.rule("remove", goblin)

    with unreadable_records(service):
        gm.open()
        expect(tray(gm)).to_contain_text("Goblin")
        table.holds(orc, hp=6)
        eventually(lambda: pending(gm), 2)
    button(tray(gm), choice).click()

    table.holds(goblin, hp=left)
    has_hp(gm, goblin, left)
    expect(button(tray(gm), choice)).to_have_count(0)
