"""Every button that changes something acts once, whatever the second click lands on."""

import shutil

import msgpack
from playwright.sync_api import expect

from tests.browser.ui.evening import (
    ALWAYS_FAILS,
    ALWAYS_PASSES,
    api,
    button,
    cards,
    double_click,
    indicator,
    painted,
    pairing_window,
    palette,
    state,
    tray,
)
from tests.standin.foundry import eventually

ROUTINE = {"track", "clock"}


class Presses:
    """Double-clicks buttons, and checks that the journal gains just one entry for each."""

    def __init__(self, table):
        self.table = table
        self.expected = []
        self.start = table.journal.catch_up().seq

    def press(self, target, does):
        self.expected.append(does)
        double_click(target, between=self.check)

    def run(self, **step):
        self.expected.append(step["do"])
        api(self.table.gm, "run", step)

    def check(self):
        eventually(self._made, self.expected)
        self.table.world.catch_up()

    def finish(self):
        """Whatever the last click began would be in the journal before this."""
        self.table.world.catch_up()
        self.run(do="settings", share_odds=True)
        self.check()

    def _made(self):
        updates = self.table.journal.catch_up().updates
        entries = [update["entry"] for update in updates if update["seq"] > self.start]
        named = [entry["steps"] or [entry["kind"]] for entry in entries]
        return [name for names in named for name in names if name not in ROUTINE]


class HudPresses(Presses):
    def run(self, **step):
        super().run(**step)
        painted(self.table.gm)

    def check(self):
        super().check()
        painted(self.table.gm)


def test_a_cards_buttons(evening):
    table = evening()
    gm, presses = table.gm, Presses(table)
    presses.run(do="damage", who=table.aldric, amount=10)

    for label, does in [
        ("Undo", "undo"),
        ("Redo", "redo"),
        ("Make it a correction", "recast"),
        ("Make it a blow", "recast"),
    ]:
        presses.press(button(cards(gm), label), does)
    assert table.view(table.aldric, "hp", "wp") == (0, 12)

    # Undo on a card that is behind the journal does not redo, or complain.
    expect(button(cards(gm), "Make it a correction")).to_be_enabled()
    undo = button(cards(gm), "Undo")
    with gm.held("replies"):
        undo.click()
        eventually(lambda: table.view(table.aldric, "hp"), (8,))
        undo.click()
    presses.expected.append("undo")
    expect(button(cards(gm), "Redo")).to_be_visible()

    presses.finish()
    assert gm.notifications() == []


def test_a_ruling_on_one_death_leaves_the_next_one_waiting(evening):
    table = evening(fort=ALWAYS_FAILS)
    gm, presses = table.gm, Presses(table)
    others = [gm.add(name, owner="Anna", fort=ALWAYS_FAILS) for name in ("Bryn", "Cade", "Dara")]
    presses.run(do="damage", who=[table.aldric, *others], amount=50)
    deaths = tray(gm).locator(".bleedout-note", has_text="would die")

    # The tray grows upwards, so the notice above slides into the place of the one answered.
    for label, left in [("Confirm death", 3), ("Spare", 2)]:
        presses.press(button(deaths.last, label), "answer")
        expect(deaths).to_have_count(left)
    assert ["dead" in table.view(who, "conditions")[0] for who in others[1:]] == [False, True]
    expect(cards(gm).filter(has_text="Cade")).not_to_have_count(0)

    presses.finish()
    expect(deaths).to_contain_text(["Aldric", "Bryn"])


def test_the_trays_other_buttons(evening):
    table = evening(fort=ALWAYS_PASSES)
    gm, aldric, presses = table.gm, table.aldric, Presses(table)
    double_click(indicator(gm), between=lambda: expect(tray(gm)).to_be_visible())
    expect(tray(gm)).to_be_visible()

    presses.run(do="settings", approval="all")
    for label in ("Decline", "Approve"):
        gm.damage(aldric, 2)
        presses.expected.append("damage")
        presses.press(button(tray(gm), label), "answer")
    presses.run(do="settings", approval="deaths")
    gm.advance_time(86_400)
    presses.press(button(tray(gm), "No rest"), "held_time")
    presses.run(do="damage", who=aldric, amount=21)
    gm.advance_time(120)
    presses.press(button(tray(gm), "Skip it"), "held_time")
    gm.advance_time(120)
    presses.press(button(tray(gm), "Run it"), "held_time")
    presses.run(do="settings", rolls="players")
    presses.run(do="advance", who=aldric, rounds=20)
    for label in ("Roll for them", "Roll the rest"):
        presses.press(button(tray(gm), label), "answer")

    presses.finish()
    assert gm.notifications() == []


def test_retry_and_discard_of_hits_that_the_service_failed_on(evening, service):
    table = evening()
    gm, failing = table.gm, [True]
    everyone = [table.aldric, *(gm.add(name, owner="Anna") for name in ("Bryn", "Cade"))]

    def fail_on_hits(browser_end):
        service_end = browser_end.connect_to_server()

        def relay(frame):
            request = msgpack.unpackb(frame)
            if failing and any(step["do"] == "report" for step in request.get("steps", ())):
                error = {"type": "error", "code": "internal", "message": "A fault."}
                browser_end.send(msgpack.packb(error | {"id": request["id"]}))
            else:
                service_end.send(frame)

        browser_end.on_message(relay)

    gm.page.route_web_socket(service.socket_address, fail_on_hits)
    gm.reload()
    expect(state(gm)).to_have_text("Bleedout")
    gm.damage(everyone, 3)
    failed = tray(gm).locator(".bleedout-note", has_text="could not apply a hit")
    expect(failed).to_contain_text(["on Aldric. A fault.", "on Bryn.", "on Cade."])
    failing.clear()

    double_click(button(failed.last, "Retry"), lambda: expect(failed).to_have_count(2))
    double_click(button(failed.last, "Discard"), lambda: expect(failed).to_have_count(1))

    eventually(lambda: [gm.hp(who) for who in everyone], [5, 8, 5])
    eventually(lambda: [table.view(who, "hp") for who in everyone], [(8,), (8,), (5,)])
    expect(failed).to_contain_text("on Aldric.")


def test_a_prompts_buttons_in_chat_and_on_the_players_display(evening):
    table = evening(fort=ALWAYS_PASSES)
    gm, anna, aldric, presses = table.gm, table.anna, table.aldric, Presses(table)
    presses.run(do="damage", who=aldric, amount=23)
    presses.run(do="settings", rolls="players")

    def open_prompt(seat):
        return cards(seat).filter(has_text="Save to roll")

    # He passes by so much that his saves come once a minute.
    for place in (open_prompt(anna), anna.page.locator("#bleedout-dock")):
        presses.run(do="advance", who=aldric, rounds=20)
        for label in ("Roll", "Roll the rest"):
            settled = cards(anna).filter(has_text="Settled")
            count = settled.count()
            presses.press(button(place, label), "answer")
            expect(settled).to_have_count(count + 1)
    presses.run(do="advance", who=aldric, rounds=10)
    open_prompt(gm).get_by_label("Real d20").fill("12")
    presses.press(button(open_prompt(gm), "Use die"), "answer")

    presses.finish()
    assert gm.notifications() == anna.notifications() == []


def test_the_huds_buttons_under_birthright(evening):
    table = evening(fort=ALWAYS_PASSES)
    gm, aldric, presses = table.gm, table.aldric, HudPresses(table)
    hud = palette(gm, aldric)

    presses.run(do="override", who=aldric, set={"wp": 12})
    presses.press(button(hud, "Exert"), "exert")
    for amount, label, does in [("14", "Damage", "damage"), ("1", "Restore", "restore")]:
        hud.get_by_label("Amount").fill(amount)
        presses.press(button(hud, label), does)
    presses.press(button(hud, "Try a partial action"), "act")
    for spell in ("minor", "light", "moderate"):
        presses.press(button(hud, f"Cure {spell} wounds"), "cure")
    presses.run(do="damage", who=aldric, amount=8)
    presses.press(button(hud, "Declare stable"), "override")
    presses.press(button(hud, "Disturb"), "disturb")
    for label in ("Cure serious wounds", "Cure critical wounds", "Heal"):
        presses.press(button(hud, label), "cure")
    presses.run(do="override", who=aldric, set={"wp": 12})
    presses.run(do="advance", who=aldric, rounds=100)
    presses.press(button(hud, "Stand up"), "stand")
    presses.press(button(hud, "Level 1"), "ritual")
    assert table.view(aldric, "wp") == (13,)
    for label, hp in (("With 1 hit point", 1), ("Whole", 8)):
        presses.run(do="override", who=aldric, fate="kill")
        presses.press(button(hud, label), "raise_dead")
        assert table.view(aldric, "hp") == (hp,)

    presses.finish()
    assert gm.notifications() == []


def test_the_pairing_window(foundry, service):
    world = foundry()
    gm = world.join_gm()
    window = pairing_window(gm)
    window.get_by_label("Pairing string").fill(service.pairing)
    expect(window.get_by_role("radio").first).to_be_checked()

    double_click(button(window, "Pair"), between=lambda: expect(window).to_contain_text("Paired."))
    expect(state(gm)).to_have_text("Bleedout")
    expect(window).to_contain_text("Paired.")

    checked = gm.page.get_by_text("The temporary actor is gone")
    double_click(
        button(window, "Check this world"), between=lambda: expect(checked).to_be_visible()
    )
    world.catch_up()
    assert [write.action for write in world.writes if write.kind == "Actor"].count("create") == 1


def test_the_differences_window(evening, service, tmp_path):
    table = evening()
    gm = table.gm
    everyone = [table.aldric, *(gm.add(name, owner="Anna") for name in ("Bryn", "Cade", "Dara"))]
    window = gm.page.locator("#bleedout-differences")
    rows = window.get_by_role("rowheader")
    table.strike_apart(everyone, 1)
    service.stop()
    shutil.copytree(service.data, tmp_path / "backup")
    service.start()

    def hurt_then_restore_the_data():
        expect(state(gm)).to_have_text("Bleedout")
        api(gm, "run", {"do": "override", "who": everyone, "set": {"hp": 5}})
        eventually(lambda: [gm.hp(who) for who in everyone], [5] * 4)
        service.stop()
        shutil.rmtree(service.data)
        shutil.copytree(tmp_path / "backup", service.data)
        service.start()
        button(tray(gm), "Compare").click()
        expect(rows).to_have_count(4)

    def press(label, left):
        double_click(button(window, label), between=lambda: expect(rows).to_have_count(left))

    hurt_then_restore_the_data()
    # This side has no condition, and so no badge beside its numbers.
    expect(window.get_by_text("5 / 8 HP").first).to_be_visible()
    press("Keep the sheet of Aldric", left=3)
    press("Keep the record of Bryn", left=2)
    press("Keep all records", left=0)
    eventually(lambda: [gm.hp(who) for who in everyone], [5, 7, 7, 7])

    hurt_then_restore_the_data()
    press("Keep all sheets", left=0)
    eventually(lambda: [table.view(who, "hp") for who in everyone], [(5,)] * 4)
    assert len(table.actions("override")) == 4
